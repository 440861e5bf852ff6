package io.skillopt.internal.store;

import io.skillopt.internal.domain.Lesson;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lessons of a project, or of a user. Nothing is written before {@link #save()}. */
public final class LessonBook {
  /** Bounds what the cue miner is still unsure of, and what is no longer believed. */
  private static final int MOST_INACTIVE = 500;

  private static final Binding<Lesson> LESSON =
      new Binding<>(Lesson.class)
          .flat("scope", new Binding<>(Lesson.Scope.class))
          .nested("quotes", TrialJson.QUOTE)
          .nested("line", new Binding<>(Lesson.Line.class).key("file", "path"));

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
    Optional<List<Lesson>> stored = file.read(root -> root.get("lessons").items(LESSON::read));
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
      file.write(Map.of("lessons", LESSON.write(all())));
      changed = false;
    }
  }
}
