package com.example.langchain4j;

import io.skillopt.api.backend.Backend;
import io.skillopt.testkit.BackendContract;
import io.skillopt.testkit.LoopbackModel;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;

class ChatModelBackendTest extends BackendContract {
  private LoopbackModel server;

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  protected Backend backend() throws IOException {
    server = LoopbackModel.answering(prompt -> "Done.");
    return new ChatModelBackend(AssistantTest.chatModel(server));
  }

  @Override
  protected Optional<Backend> failingBackend() throws IOException {
    server =
        LoopbackModel.answering(
            prompt -> {
              throw new IllegalStateException("overloaded");
            });
    return Optional.of(new ChatModelBackend(AssistantTest.chatModel(server)));
  }
}
