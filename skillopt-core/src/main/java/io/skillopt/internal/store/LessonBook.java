package io.skillopt.internal.store;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The lessons of a project, or of a user. Nothing is written before {@link #save()}. */
public final class LessonBook {
  /** Bounds what the cue miner is still unsure of, and what is no longer believed. */
  private static final int MOST_INACTIVE = 500;

  private final @Nullable StoredFile file;
  private final Map<String, Lesson> lessons = new LinkedHashMap<>();
  private boolean changed;

  private LessonBook(@Nullable StoredFile file) {
    this.file = file;
  }

  /** Supplies the lessons of a folder that has no book yet. */
  @FunctionalInterface
  public interface Earlier {
    List<Lesson> lessons() throws IOException;
  }

  public static LessonBook open(StateFolder state, Earlier earlier) throws IOException {
    StoredFile file = state.preciousFile("lessons.json", "skillopt.lessons", 1);
    Optional<List<Lesson>> stored = file.read(root -> root.get("lessons").items(LessonBook::read));
    LessonBook book = new LessonBook(file);
    (stored.isPresent() ? stored.get() : earlier.lessons()).forEach(book::put);
    book.changed &= stored.isEmpty();
    return book;
  }

  /** Returns an empty book that is never written. */
  public static LessonBook inMemory() {
    return new LessonBook(null);
  }

  /** Returns every lesson, believed or not, oldest first. */
  public List<Lesson> all() {
    return List.copyOf(lessons.values());
  }

  /** Returns the lessons that are believed, best first. */
  public List<Lesson> active() {
    return lessons.values().stream().filter(Lesson::isActive).sorted(Lesson.BEST_FIRST).toList();
  }

  public Optional<Lesson> find(String id) {
    return Optional.ofNullable(lessons.get(id));
  }

  /** Adds a lesson, or replaces the one with its id. */
  public void put(Lesson lesson) {
    changed |= !Objects.equals(lessons.put(lesson.id(), lesson), lesson);
  }

  public void remove(String id) {
    changed |= lessons.remove(id) != null;
  }

  public void save() throws IOException {
    if (file != null && changed) {
      all().stream()
          .filter(lesson -> !lesson.isActive() && lesson.state() != Lesson.State.REPLACED)
          .sorted(Comparator.comparing(Lesson::lastSaid).reversed())
          .skip(MOST_INACTIVE)
          .forEach(lesson -> lessons.remove(lesson.id()));
      file.write(Map.of("lessons", all().stream().map(LessonBook::write).toList()));
      changed = false;
    }
  }

  private static Map<String, @Nullable Object> write(Lesson lesson) {
    return Json.object(
        "id",
        lesson.id(),
        "rule",
        lesson.rule(),
        "basis",
        lesson.basis(),
        "reach",
        lesson.scope().reach(),
        "name",
        lesson.scope().name(),
        "occasion",
        lesson.scope().occasion(),
        "quotes",
        lesson.quotes().stream().map(TrialJson::quoteJson).toList(),
        "worded_from",
        lesson.wordedFrom(),
        "line",
        lesson
            .line()
            .map(
                line ->
                    Json.object(
                        "path",
                        line.file(),
                        "text",
                        line.text(),
                        "contradicted",
                        line.contradicted()))
            .orElse(null),
        "replaces",
        lesson.replaces(),
        "author",
        lesson.author(),
        "state",
        lesson.state(),
        "agent",
        lesson.agent());
  }

  private static Lesson read(Node node) {
    return new Lesson(
        node.get("id").text(),
        node.get("rule").text(),
        node.get("basis").word(Lesson.Basis.class),
        new Lesson.Scope(
            node.get("reach").word(Lesson.Reach.class),
            node.get("name").text(),
            node.get("occasion").text()),
        node.get("quotes").items(TrialJson::readQuote),
        new TreeSet<>(node.get("worded_from").items(Node::text)),
        Optional.of(node.get("line"))
            .filter(Node::isPresent)
            .map(
                line ->
                    new Lesson.Line(
                        line.get("path").path(),
                        line.get("text").text(),
                        line.get("contradicted").flag())),
        node.get("replaces").text(),
        node.get("author").word(Lesson.Author.class),
        node.get("state").word(Lesson.State.class),
        node.get("agent").text());
  }
}
