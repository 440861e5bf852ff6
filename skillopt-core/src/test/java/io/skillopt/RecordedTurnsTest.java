package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.SessionIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** How long recorded turns are kept. */
class RecordedTurnsTest extends WithRecordedTurns {
  private static Path aged(Path file, int days) throws IOException {
    return Files.setLastModifiedTime(
        file, FileTime.from(Instant.now().minus(Duration.ofDays(days))));
  }

  @Test
  void aNightDeletesTheOldOnesThoughNoSessionIsNew() throws Exception {
    say("old", "Install zod");
    say("recent", "Install vite");
    Path folder =
        Path.of((String) run("status").data().get("state_path")).resolveSibling("recorded");
    Path old = aged(folder.resolve(SessionIds.hash("old") + ".jsonl"), 91);
    Path recent = aged(folder.resolve(SessionIds.hash("recent") + ".jsonl"), 89);
    aged(folder.resolve("tidied"), 2);

    run("dry_run");
    assertThat(old).exists();

    night();
    assertThat(old).doesNotExist();
    assertThat(recent).exists();
  }
}
