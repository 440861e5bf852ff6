package io.skillopt.internal.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own. */
public abstract class InProject {
  protected Project project;

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    project = new Project(scratch);
  }

  @AfterEach
  void close() {
    project.close();
  }

  protected static void assertRefused(Result result, String error, String message) {
    assertThat(result.data()).containsEntry("ok", false).containsEntry("error", error);
    assertThat(result.text()).contains(message);
    assertThat(result.exitCode())
        .isEqualTo(
            Set.of(
                        "no_staging",
                        "invalid_staging",
                        "adoption_failed",
                        "already_running",
                        "staging_refused")
                    .contains(error)
                ? 1
                : 2);
  }
}
