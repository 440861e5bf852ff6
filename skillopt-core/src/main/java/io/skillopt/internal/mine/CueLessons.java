package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.store.LessonBook;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes lessons of the corrections that requests carry: the cue miner's, or a tasks file's. */
public final class CueLessons {
  private static final int LONGEST_RULE = 200;

  private record Statement(PastRequest request, Correction correction) {
    /** Pasted text may have stood between the lines, so only one of them is a true quote. */
    Quote quote() {
      List<String> lines = correction.words().lines().toList();
      String line =
          lines.stream()
              .filter(each -> lines.size() > 1 && CueMessage.of(each).directs())
              .findFirst()
              .orElse(lines.isEmpty() ? "" : lines.get(0));
      return new Quote(
          correction.session(),
          correction.time(),
          request.task().intent(),
          line.replaceFirst("…$", ""));
    }

    boolean trains() {
      return request.side() == Side.TRAIN || request.isShown();
    }
  }

  private CueLessons() {}

  /** Returns every lesson, sure or not, each worded by its first training statement. */
  public static List<Lesson> in(List<PastRequest> requests) {
    return statements(requests).values().stream()
        .map(CueLessons::lesson)
        .sorted(Lesson.BEST_FIRST)
        .toList();
  }

  /**
   * Brings the book in line with the archive, and returns the ids of the believed lessons that
   * changed.
   */
  static Set<String> update(LessonBook book, List<PastRequest> requests) {
    Set<String> changed = new HashSet<>();
    for (List<Statement> statements : statements(requests).values()) {
      Lesson found = lesson(statements);
      Optional<Lesson> known = book.find(found.id());
      Lesson lesson =
          known
              .map(it -> it.quoting(found.quotes()).reworded(it.rule(), training(statements)))
              .orElse(found.with(Lesson.State.TENTATIVE));
      if (lesson.state() == Lesson.State.TENTATIVE && isSure(statements)) {
        lesson = lesson.with(Lesson.State.ACTIVE);
      }
      if (lesson.isActive() && !known.equals(Optional.of(lesson))) {
        changed.add(lesson.id());
      }
      book.put(lesson);
    }
    return changed;
  }

  /**
   * Cue phrases mostly mark passing remarks, so a lesson needs a second session or a plain
   * convention.
   */
  private static boolean isSure(List<Statement> statements) {
    Correction first = statements.get(0).correction();
    if (first.instruction().length() > LONGEST_RULE && first.kind() != Correction.Kind.PROCEDURE) {
      return false;
    }
    long sessions =
        statements.stream()
            .map(Statement::correction)
            .filter(said -> CueMessage.of(said.words()).directs())
            .map(Correction::session)
            .distinct()
            .limit(2)
            .count();
    return sessions > 1
        || (CueMessage.of(first.words()).laysDownARule()
            && CueMessage.of(first.instruction()).directs());
  }

  private static Lesson lesson(List<Statement> statements) {
    Correction first =
        statements.stream()
            .filter(Statement::trains)
            .findFirst()
            .orElse(statements.get(0))
            .correction();
    Lesson.Reach reach =
        first.kind() == Correction.Kind.PROCEDURE ? Lesson.Reach.WORKFLOW : Lesson.Reach.PROJECT;
    return Lesson.of(
            first.lesson(),
            first.instruction(),
            Lesson.Basis.SAID,
            Lesson.Scope.of(reach),
            training(statements),
            Lesson.Author.CUES)
        .quoting(statements.stream().map(Statement::quote).toList());
  }

  private static List<Quote> training(List<Statement> statements) {
    List<Quote> quotes =
        statements.stream().filter(Statement::trains).map(Statement::quote).toList();
    return quotes.isEmpty() ? List.of(statements.get(0).quote()) : quotes;
  }

  private static Map<String, List<Statement>> statements(List<PastRequest> requests) {
    return requests.stream()
        .flatMap(
            request ->
                request.corrections().stream()
                    .filter(Correction::isStanding)
                    .map(said -> new Statement(request, said)))
        .sorted(
            Comparator.comparing((Statement said) -> said.correction().time())
                .thenComparing(said -> said.request().id()))
        .collect(
            Collectors.groupingBy(
                said -> said.correction().lesson(), LinkedHashMap::new, Collectors.toList()));
  }
}
