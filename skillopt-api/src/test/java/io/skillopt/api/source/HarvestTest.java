package io.skillopt.api.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarvestTest {
  @TempDir Path folder;
  private final List<SessionDigest> sessions = new CopyOnWriteArrayList<>();
  private final List<Warning> warnings = new CopyOnWriteArrayList<>();
  private final Harvest.Builder builder = Harvest.builder(sessions::add, warnings::add);

  @Test
  void readsNewestFirstAndNeverOpensOldFiles() throws IOException {
    List<Path> files = List.of(file("old", 1), file("middle", 20), file("new", 30));

    builder.since(day(10)).build().readFiles(files, HarvestTest::named);

    assertThat(sessions).extracting(SessionDigest::id).containsExactly("new", "middle");
  }

  @Test
  void aChangeElsewhereMakesAFileRecent() throws IOException {
    builder
        .since(day(10))
        .build()
        .readFiles(List.of(file("old", 1)), file -> day(11), HarvestTest::named);

    assertThat(sessions).hasSize(1);
  }

  @Test
  void aFailingFileCostsOnlyItselfAndIsNotQuoted() throws IOException {
    builder
        .build()
        .readFiles(
            List.of(file("bad", 2), file("good", 1), folder.resolve("gone"), folder),
            file -> {
              if (file.endsWith("bad")) {
                throw new IllegalStateException("private words");
              }
              return named(file);
            });

    assertThat(sessions).extracting(SessionDigest::id).containsExactly("good");
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("harvest.unreadable")
        .doesNotContain("private");
  }

  @Test
  void anExecutorThatNeverRunsAnythingDoesNotBlock() throws IOException {
    builder
        .executor(task -> {})
        .build()
        .readFiles(List.of(file("a", 1), file("b", 2)), HarvestTest::named);

    assertThat(sessions).hasSize(2);
  }

  @Test
  void anInterruptionStopsTheReading() throws IOException {
    List<Path> files = List.of(file("a", 1), file("b", 2));
    Harvest.SessionReader interrupting =
        file -> {
          Thread.currentThread().interrupt();
          return named(file);
        };

    assertThatThrownBy(() -> builder.build().readFiles(files, interrupting))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(sessions).hasSize(1);
  }

  @Test
  void aFilePastTheLimitIsRefusedUnread() throws IOException {
    Path huge = file("huge", 1);
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(JsonLines.MAX_FILE_BYTES + 1);
    }

    assertThatThrownBy(() -> builder.build().lines(huge, JsonFields.all()))
        .hasMessageContaining("2 GiB");
  }

  private Path file(String name, int day) throws IOException {
    return Files.setLastModifiedTime(
        Files.createFile(folder.resolve(name)), FileTime.from(day(day)));
  }

  private static Instant day(int day) {
    return Instant.EPOCH.plus(Duration.ofDays(day));
  }

  private static List<SessionDigest> named(Path file) {
    return List.of(SessionDigest.builder(file.getFileName().toString(), "").build());
  }
}
