package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the host expects of every {@link SessionSource}. Extend it in a test class. */
public abstract class SessionSourceContract {
  private static final String PRIVATE_WORDS = "zebraquartz";

  /** For subclasses. */
  protected SessionSourceContract() {}

  /** Returns the source, reading the history that is, or would be, under this home folder. */
  protected abstract SessionSource source(Path home) throws Exception;

  /** Writes a history under this empty folder: at least one session, better two, with prompts. */
  protected abstract void writeHistory(Path home) throws Exception;

  @Test
  void findsSessionsWithIdsPromptsAndTimes(@TempDir Path home) throws Exception {
    writeHistory(home);
    List<SessionDigest> sessions = Reading.of(source(home)).sessions();

    assertThat(sessions).as("sessions").isNotEmpty();
    assertThat(sessions)
        .extracting(SessionDigest::id)
        .doesNotHaveDuplicates()
        .noneMatch(String::isBlank);
    assertThat(sessions)
        .as("time of last activity")
        .allMatch(s -> s.updated().isAfter(Instant.EPOCH));
    assertThat(sessions.stream().flatMap(session -> session.turns().stream()))
        .as("turns")
        .anyMatch(turn -> !turn.prompts().isEmpty());
  }

  @Test
  void readsTheSameEveryTime(@TempDir Path home) throws Exception {
    writeHistory(home);
    SessionSource source = source(home);
    List<String> first = Reading.of(source).described();

    assertThat(Reading.of(source).described()).isEqualTo(first);
    assertThat(Reading.of(source(home)).described()).isEqualTo(first);
  }

  @Test
  void neverWritesToTheHistory(@TempDir Path home) throws Exception {
    writeHistory(home);
    Map<Path, String> before = contents(home);
    Reading.of(source(home));

    assertThat(contents(home)).isEqualTo(before);
  }

  @Test
  void aMissingHistoryIsEmpty(@TempDir Path home) throws Exception {
    assertThat(Reading.of(source(home)).sessions()).isEmpty();
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void hintsLoseNoSessionThatIsWanted(@TempDir Path home) throws Exception {
    writeHistory(home);
    for (SessionDigest wanted : Reading.of(source(home)).sessions()) {
      Instant since = Collections.min(List.of(wanted.updated(), Instant.now())).minusSeconds(60);
      Reading reading =
          Reading.of(
              source(home), harvest -> harvest.since(since).projects(wanted.project()::equals));

      assertThat(reading.described()).as("the whole session").contains(Reading.describe(wanted));
    }
  }

  @Test
  void aDamagedFileIsSkippedAndNeverQuoted(@TempDir Path home) throws Exception {
    writeHistory(home);
    List<Path> fatal = new ArrayList<>();
    for (Path file : contents(home).keySet()) {
      byte[] whole = Files.readAllBytes(file);
      byte[] garbage = (PRIVATE_WORDS + "\n[1]\n{\"" + PRIVATE_WORDS + "\":\0").getBytes(UTF_8);
      for (byte[] damaged : List.of(garbage, Arrays.copyOf(whole, whole.length / 2), new byte[0])) {
        Files.write(file, damaged);
        try {
          assertThat(Reading.of(source(home)).warnings().toString()).doesNotContain(PRIVATE_WORDS);
        } catch (IOException e) {
          assertThat(e.toString()).doesNotContain(PRIVATE_WORDS);
          fatal.add(file);
        }
      }
      Files.write(file, whole);
    }

    assertThat(Set.copyOf(fatal))
        .as("files whose damage ends the harvest: only a store as a whole may")
        .hasSizeLessThan(2);
  }

  @Test
  void saysWhereItsAgentReadsRules(@TempDir Path home, @TempDir Path project) throws Exception {
    AgentLayout layout = source(home).layout(project);

    assertThat(layout.instructionFiles().get(0)).startsWithRaw(project);
    assertThat(layout.skillRoots()).allMatch(Path::isAbsolute);
    assertThat(project).isEmptyDirectory();
  }

  private static Map<Path, String> contents(Path home) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.size(file) + ":" + Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return contents;
  }
}
