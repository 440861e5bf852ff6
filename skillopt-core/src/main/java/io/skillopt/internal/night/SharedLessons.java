package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.FileLocks;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user's own lesson book, which is all that the nights of different projects share. It holds
 * the wording of each lesson that could hold in another project, the line that was adopted for it
 * in a personal file, and no quote.
 *
 * @param folder empty for an embedded instance, which shares nothing
 */
public record SharedLessons(Optional<StateFolder> folder) {
  /** Returns the lessons for a model to recognise, from all projects. */
  List<Lesson> read() throws IOException {
    return all().stream()
        .filter(lesson -> lesson.state() != Lesson.State.REPLACED)
        .map(lesson -> lesson.with(Optional.empty()))
        .toList();
  }

  private List<Lesson> all() throws IOException {
    return folder.isEmpty() ? List.of() : LessonBook.open(folder.get(), List::of).all();
  }

  /**
   * Returns a project's lessons as they stand for the user: personal if said in two projects, and
   * gone if refused or reversed as such in one, or deleted by hand after another adopted it.
   */
  List<Lesson> apply(List<Lesson> lessons, Set<String> saidTonight, RuleBook rules)
      throws IOException {
    List<Lesson> shared = all();
    Set<String> deleted =
        shared.stream()
            .filter(lesson -> lesson.line().filter(SharedLessons::isGone).isPresent())
            .map(Lesson::id)
            .filter(
                id -> personalRules(rules, id).noneMatch(rule -> rule.state() == Rule.State.LIVE))
            .collect(Collectors.toSet());
    Map<String, Lesson> personal = new HashMap<>();
    shared.stream()
        .filter(lesson -> lesson.scope().reach() == Lesson.Reach.USER)
        .filter(
            lesson -> lesson.state() != Lesson.State.REPLACED || !saidTonight.contains(lesson.id()))
        .forEach(lesson -> personal.put(lesson.id(), lesson));
    return lessons.stream()
        .filter(lesson -> !deleted.contains(lesson.id()))
        .filter(lesson -> personal.getOrDefault(lesson.id(), lesson).isActive())
        .map(
            lesson ->
                personal.containsKey(lesson.id())
                    ? lesson.with(Lesson.Scope.of(Lesson.Reach.USER))
                    : lesson)
        .toList();
  }

  /** Enters a project's general and personal lessons, and what it decided on the personal ones. */
  public void publish(List<Lesson> lessons, RuleBook rules) throws IOException {
    publish(lessons, rules, Set.of());
  }

  /** A personal wish that another project reversed stays so, unless it was said again tonight. */
  void publish(List<Lesson> lessons, RuleBook rules, Set<String> saidTonight) throws IOException {
    List<Lesson> shareable =
        lessons.stream()
            .filter(
                lesson ->
                    Set.of(Lesson.Reach.GENERAL, Lesson.Reach.USER)
                        .contains(lesson.scope().reach()))
            .toList();
    if (folder.isEmpty() || shareable.isEmpty()) {
      return;
    }
    FileLocks.holding(
        folder.get().path().resolve("lessons.lock"),
        "already_running",
        () -> {
          LessonBook book = LessonBook.open(folder.get(), List::of);
          for (Lesson lesson : shareable) {
            Optional<Lesson> known = book.find(lesson.id());
            boolean refused =
                personalRules(rules, lesson.id())
                    .anyMatch(rule -> rule.state() == Rule.State.REFUSED);
            Lesson.Scope scope =
                known
                    .map(Lesson::scope)
                    .filter(it -> it.reach() == Lesson.Reach.USER)
                    .orElse(lesson.scope());
            Lesson.State state =
                refused || known.filter(it -> it.state() == Lesson.State.DISMISSED).isPresent()
                    ? Lesson.State.DISMISSED
                    : known
                        .filter(
                            it ->
                                it.scope().reach() == Lesson.Reach.USER
                                    && !saidTonight.contains(it.id()))
                        .map(Lesson::state)
                        .filter(Lesson.State.REPLACED::equals)
                        .orElse(lesson.state());
            book.put(
                Lesson.of(
                        lesson.id(),
                        lesson.rule(),
                        lesson.basis(),
                        scope,
                        List.of(),
                        lesson.author())
                    .with(state)
                    .with(
                        state == Lesson.State.REPLACED
                            ? Optional.empty()
                            : adoptedLine(rules, lesson.id(), known.flatMap(Lesson::line))));
          }
          book.all().stream()
              .filter(lesson -> lesson.line().filter(line -> gaveWay(line, rules)).isPresent())
              .forEach(lesson -> book.put(lesson.with(Optional.empty())));
          book.save();
          return true;
        });
  }

  /** Returns the line that this project has adopted, or else the known one unless rolled back. */
  private static Optional<Lesson.Line> adoptedLine(
      RuleBook rules, String lesson, Optional<Lesson.Line> known) {
    boolean rolledBack =
        personalRules(rules, lesson).anyMatch(rule -> rules.isRolledBack(rule.id()));
    return personalRules(rules, lesson)
        .filter(rule -> rule.state() == Rule.State.LIVE && !rule.patch().removes())
        .map(rule -> new Lesson.Line(rule.target().path(), rule.patch().content(), false))
        .filter(line -> !isGone(line))
        .findFirst()
        .or(() -> known.filter(any -> !rolledBack));
  }

  /** Returns whether this project replaced or pruned a line, which so was not deleted by hand. */
  private static boolean gaveWay(Lesson.Line line, RuleBook rules) {
    return rules.in(Rule.State.LIVE).stream()
            .filter(rule -> rule.target().path().equals(line.file()))
            .anyMatch(rule -> rule.patch().anchor().equals(line.text()))
        && isGone(line);
  }

  private static Stream<Rule> personalRules(RuleBook rules, String lesson) {
    return rules.ofLesson(lesson).stream()
        .filter(rule -> rule.target().kind() == Target.Kind.PERSONAL);
  }

  private static boolean isGone(Lesson.Line line) {
    try {
      return !Document.read(Target.instructions(Target.Kind.PERSONAL, line.file()))
          .says(line.text());
    } catch (SkilloptException e) {
      return false; // It may be another agent's file, which must not stop this night.
    }
  }
}
