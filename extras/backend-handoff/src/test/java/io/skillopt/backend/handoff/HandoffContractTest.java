package io.skillopt.backend.handoff;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Request;
import io.skillopt.testkit.BackendContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** The contract, with someone who has answered each prompt by the time it is asked. */
class HandoffContractTest extends BackendContract {
  @TempDir Path project;

  @Override
  protected Backend backend() {
    return new HandoffProvider().create(Context.builder(project, project).build());
  }

  @Override
  protected Request request(String prompt) {
    Request request = super.request(prompt);
    try {
      Path answers = Files.createDirectories(project.resolve(".skillopt-sleep-handoff/answers"));
      Files.writeString(answers.resolve(Prompt.of(request).id() + ".md"), "An answer.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return request;
  }
}
