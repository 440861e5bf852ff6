package io.skillopt.internal.split;

import io.skillopt.internal.archive.Correction;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.archive.Side;
import io.skillopt.internal.model.Criterion;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a lesson's study. Only corrected requests train, so every other request stays unseen and
 * can be evidence, whichever side its session is on, unless that session also gave a training task.
 * Evidence is taken surest first and then oldest first, so it is much the same on every night.
 */
final class LessonStudies {
  private static final int TRAIN = 6;
  private static final int HELD_OUT = 20;
  private static final int UNRELATED = 4;
  private static final int TEST = 8;

  private record Candidate(Entry entry, double relevance) {}

  private final Map<Entry, Relevance.Words> words = new HashMap<>();
  private final Set<Entry> unseen = new LinkedHashSet<>();

  LessonStudies(List<Entry> entries) {
    Set<String> trained = new HashSet<>();
    for (Entry entry : entries) {
      if (trains(entry) && (entry.teaches() || entry.isShown() || entry.isGiven())) {
        trained.add(entry.session());
        entry.corrections().forEach(correction -> trained.add(correction.session()));
      }
    }
    entries.stream()
        .filter(
            entry ->
                !trained.contains(entry.session())
                    && Collections.disjoint(trained, entry.sessions()))
        .sorted(Comparator.comparing(Entry::time).thenComparing(Entry::id))
        .forEach(unseen::add);
  }

  static boolean trains(Entry entry) {
    return entry.side() == Side.TRAIN || entry.isShown();
  }

  /** Lets a model choose among the requests that words alone leave in doubt. */
  void consult(Chooser chooser, Lesson lesson, Study study) throws InterruptedException {
    List<Candidate> candidates = candidates(lesson);
    long sure =
        candidates.stream()
            .filter(c -> c.entry().verdicts().getOrDefault(lesson.id(), c.relevance() >= 1))
            .count();
    if (sure < HELD_OUT) {
      chooser.ask(
          study,
          candidates.stream()
              .filter(candidate -> candidate.relevance() < 1)
              .sorted(Comparator.comparingDouble(Candidate::relevance).reversed())
              .map(Candidate::entry)
              .toList());
    }
  }

  /** Returns a study of at most {@code room} tasks, or nothing if no task can train. */
  Optional<Study> of(Lesson lesson, int room) {
    List<Lesson.Statement> training = lesson.on(LessonStudies::trains);
    if (training.isEmpty()) {
      return Optional.empty();
    }
    Correction first = training.get(0).correction();
    Criterion criterion = Criterion.rubric(first.instruction());
    List<Study.HeldOut> heldOut = new ArrayList<>();
    List<Task> test = new ArrayList<>();
    for (Lesson.Statement statement : lesson.on(e -> unseen.contains(e) && !trains(e))) {
      if (statement.entry().side() == Side.TEST) {
        test.add(statement.task());
      } else {
        heldOut.add(new Study.HeldOut(statement.task(), Study.Role.DIRECT));
      }
    }
    List<Candidate> candidates = candidates(lesson);
    for (Entry entry : applicable(lesson, candidates)) {
      Task task = entry.task().judgedBy(criterion);
      if (entry.side() == Side.TEST) {
        test.add(task);
      } else {
        heldOut.add(new Study.HeldOut(task, Study.Role.APPLIES));
      }
    }
    List<Task> train =
        first(training, Math.min(TRAIN, Math.max(1, room / 4))).stream()
            .map(Lesson.Statement::task)
            .toList();
    int left = room - train.size();
    List<Study.HeldOut> unrelated =
        first(unrelated(lesson, candidates), Math.min(UNRELATED, left / 4));
    List<Study.HeldOut> chosen = first(heldOut, Math.min(HELD_OUT, left - unrelated.size()));
    // With nothing to show a gain, a check for harm would only cost calls.
    if (!chosen.isEmpty()) {
      chosen.addAll(unrelated);
    }
    return Optional.of(
        new Study(
            lesson.id(),
            first.instruction(),
            first.kind() == Correction.Kind.PROCEDURE,
            lesson.quotes(),
            "",
            train,
            chosen,
            first(test, Math.min(TEST, left - chosen.size()))));
  }

  private List<Candidate> candidates(Lesson lesson) {
    Relevance relevance =
        new Relevance(
            lesson, entry -> words.computeIfAbsent(entry, e -> Relevance.Words.of(e.task())));
    Set<Entry> corrected = new HashSet<>();
    lesson.statements().forEach(statement -> corrected.add(statement.entry()));
    List<Candidate> candidates = new ArrayList<>();
    for (Entry entry : unseen) {
      if (!corrected.contains(entry)) {
        candidates.add(new Candidate(entry, relevance.to(entry)));
      }
    }
    return candidates;
  }

  /** A small model picks generously, so its picks take only the room that words leave. */
  private static List<Entry> applicable(Lesson lesson, List<Candidate> candidates) {
    List<Entry> sure = new ArrayList<>();
    List<Entry> chosen = new ArrayList<>();
    List<Entry> likely = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Boolean verdict = candidate.entry().verdicts().get(lesson.id());
      if (candidate.relevance() >= Relevance.CERTAIN) {
        sure.add(candidate.entry());
      } else if (Boolean.TRUE.equals(verdict)) {
        chosen.add(candidate.entry());
      } else if (verdict == null && candidate.relevance() >= Relevance.LIKELY) {
        likely.add(candidate.entry());
      }
    }
    sure.addAll(chosen);
    sure.addAll(likely);
    return sure;
  }

  /** Returns checks for harm, those with a criterion of their own first. */
  private static List<Study.HeldOut> unrelated(Lesson lesson, List<Candidate> candidates) {
    return candidates.stream()
        .filter(candidate -> candidate.relevance() < Relevance.UNRELATED)
        .map(Candidate::entry)
        .filter(e -> e.side() != Side.TEST && !e.verdicts().getOrDefault(lesson.id(), false))
        .sorted(Comparator.comparing(entry -> !entry.hasOwnCriterion()))
        .limit(UNRELATED)
        .map(entry -> new Study.HeldOut(entry.task(), Study.Role.UNRELATED))
        .toList();
  }

  private static <T> List<T> first(List<T> items, int count) {
    return new ArrayList<>(items.subList(0, Math.min(items.size(), count)));
  }
}
