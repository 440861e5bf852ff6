package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SessionSourceContractTest {
  @Test
  void passesASoundSource() {
    assertThat(Suites.failures(Sound.class)).isEmpty();
  }

  @Test
  void failsASourceWhoseIdsChange() {
    assertThat(Suites.failures(FreshIds.class)).contains("readsTheSameEveryTime");
  }

  @Test
  void failsASourceThatWrites() {
    assertThat(Suites.failures(Writing.class)).contains("neverWritesToTheHistory");
  }

  @Test
  void failsASourceThatQuotesADamagedFile() {
    assertThat(Suites.failures(Quoting.class))
        .containsExactly("aDamagedFileIsSkippedAndNeverQuoted");
  }

  static class Sound extends SessionSourceContract {
    @Override
    protected void writeHistory(Path home) throws IOException {
      Files.writeString(home.resolve("a.txt"), "> Fix the build.");
      Files.writeString(home.resolve("b.txt"), "> Write the notes.");
    }

    @Override
    protected SessionSource source(Path home) {
      return harvest -> harvest.readFiles(harvest.list(home), file -> read(file, harvest));
    }

    List<SessionDigest> read(Path file, Harvest harvest) throws IOException {
      Turn turn =
          Turn.builder(Instant.parse("2026-01-01T00:00:00Z"))
              .prompt(Files.readString(file))
              .build();
      return List.of(SessionDigest.builder(id(file), "/shop").turn(turn).build());
    }

    String id(Path file) {
      return file.getFileName().toString();
    }
  }

  static class FreshIds extends Sound {
    @Override
    String id(Path file) {
      return UUID.randomUUID().toString();
    }
  }

  static class Writing extends Sound {
    @Override
    List<SessionDigest> read(Path file, Harvest harvest) throws IOException {
      Files.writeString(file, "\nseen", StandardOpenOption.APPEND);
      return super.read(file, harvest);
    }
  }

  static class Quoting extends Sound {
    @Override
    List<SessionDigest> read(Path file, Harvest harvest) throws IOException {
      if (!Files.readString(file).startsWith(">")) {
        harvest.warn(Warning.of("text.malformed", file, Files.readString(file)));
      }
      return super.read(file, harvest);
    }
  }
}
