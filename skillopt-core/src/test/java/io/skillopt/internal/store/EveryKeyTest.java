package io.skillopt.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each book writes back every key that it has read. A failure means that a stored key has changed,
 * as it does when a record's component is renamed: give the component its old key.
 */
class EveryKeyTest {
  @ParameterizedTest
  @ValueSource(strings = {"ledger", "lessons", "trials", "nights", "checks"})
  void aBookIsWrittenAsItWasRead(String book, @TempDir Path folder) throws IOException {
    Path file = folder.resolve(book + ".json");
    try (InputStream sample = getClass().getResourceAsStream("every-key/" + book + ".json")) {
      Files.copy(sample, file);
    }
    Object stored = Json.parse(Files.readAllBytes(file)).value();

    saveAgain(book, new StateFolder(folder, warning -> fail(warning)), file);

    assertThat(Json.parse(Files.readAllBytes(file)).value()).isEqualTo(stored);
  }

  @Test
  void aQuoteWithNothingInItIsDamage(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("lessons.json");
    try (InputStream sample = getClass().getResourceAsStream("every-key/lessons.json")) {
      Files.copy(sample, folder.resolve("lessons.json.spare"));
    }
    String whole = Files.readString(folder.resolve("lessons.json.spare"));
    Files.writeString(file, whole.replaceFirst("\"quotes\": ?\\[", "$0{},"));

    LessonBook.open(new StateFolder(folder, warning -> {}), List::of);

    assertThat(file).hasContent(whole);
  }

  /** The file is deleted once it is read, so that a book which saves nothing fails. */
  private static void saveAgain(String name, StateFolder state, Path file) throws IOException {
    switch (name) {
      case "ledger" -> {
        RuleBook book = RuleBook.open(state);
        Files.delete(file);
        book.save();
      }
      case "lessons" -> {
        LessonBook book = LessonBook.open(state, List::of);
        Files.delete(file);
        Lesson last = book.all().get(1);
        book.remove(last.id());
        book.put(last);
        book.save();
      }
      case "trials" -> {
        TrialBook book = TrialBook.open(state);
        Files.delete(file);
        book.rest("lesson_2", "b2", 3);
        book.save(state);
      }
      case "nights" -> {
        NightLog log = NightLog.open(state, () -> new NightLog.Earlier(0, List.of()));
        Files.delete(file);
        log.waitWith(log.waiting().orElseThrow());
      }
      default -> {
        CheckBook book = CheckBook.open(state, Instant.EPOCH);
        Files.delete(file);
        book.file("r2", "r1");
        book.save();
      }
    }
  }
}
