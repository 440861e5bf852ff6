package io.skillopt.backend.openai;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.testkit.BackendContract;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class ChatContractTest extends BackendContract {
  @TempDir Path home;
  private final FakeServer server = new FakeServer();

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  protected Backend backend() {
    return new OpenAiProvider()
        .create(Context.builder(home, home).setting("base_url", server.address()).build());
  }

  @Override
  protected Optional<Backend> failingBackend() {
    server.answers(FakeServer.status(500, "broken"));
    return Optional.of(backend());
  }

  @Override
  protected Optional<Backend> silentBackend() {
    server.answers(FakeServer.never());
    return Optional.of(backend());
  }
}
