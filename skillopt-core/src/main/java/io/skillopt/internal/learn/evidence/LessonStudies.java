package io.skillopt.internal.learn.evidence;

import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.mine.Gist;
import io.skillopt.support.text.TermSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses a lesson's tasks, before any score is known. The sessions that gave it its wording train,
 * and are never its evidence. Evidence is taken oldest first, so it is much the same on every
 * night.
 */
final class LessonStudies {
  private static final int TRAIN = 6;
  private static final int TEST = 8;
  private static final int EXAMPLES = 4;

  /** Without a model, a request is evidence from this likeness on. */
  private static final double ALIKE = 0.3;

  /**
   * The most tasks of a study.
   *
   * @param byWords whether words may choose the evidence, because no model does
   */
  record Size(int heldOut, int unrelated, boolean byWords) {}

  private final List<PastRequest> requests;
  private final List<PastRequest> unseen;
  private final Map<String, List<PastRequest>> eligible = new HashMap<>();
  private final Map<String, ToDoubleFunction<PastRequest>> likenesses = new HashMap<>();
  private final Map<PastRequest, TermSet> words = new HashMap<>();

  LessonStudies(List<PastRequest> requests) {
    this.requests =
        requests.stream()
            .sorted(Comparator.comparing(PastRequest::time).thenComparing(PastRequest::id))
            .toList();
    Set<String> trained = new HashSet<>();
    requests.stream()
        .filter(request -> request.isShown() || (request.isGiven() && request.side() == Side.TRAIN))
        .forEach(request -> trained.add(request.session()));
    unseen =
        this.requests.stream()
            .filter(
                request ->
                    request.origin() != PastRequest.Origin.DREAM && !isFrom(request, trained))
            .toList();
  }

  static boolean trains(PastRequest request) {
    return request.side() == Side.TRAIN || request.isShown();
  }

  private static boolean isFrom(PastRequest request, Set<String> sessions) {
    return sessions.contains(request.session())
        || !Collections.disjoint(sessions, request.sessions());
  }

  /**
   * Returns the requests that could be evidence. In a session where it was said, only the corrected
   * one can: another may hold the lesson itself. One that trains another lesson is left to that.
   */
  private List<PastRequest> eligible(Lesson lesson) {
    return eligible.computeIfAbsent(lesson.id(), id -> findEligible(lesson));
  }

  private List<PastRequest> findEligible(Lesson lesson) {
    Set<String> quoted = lesson.quotes().stream().map(Quote::sessionId).collect(Collectors.toSet());
    Set<String> wording = new HashSet<>(lesson.wordedFrom());
    requests.stream()
        .filter(
            request ->
                request
                    .correctionFor(lesson.id())
                    .filter(said -> lesson.wordedFrom().contains(said.session()))
                    .isPresent())
        .forEach(request -> wording.add(request.session()));
    return unseen.stream()
        .filter(request -> !isFrom(request, wording))
        .filter(
            request ->
                request.correctionFor(lesson.id()).isPresent()
                    || !(isFrom(request, quoted) || (request.teaches() && trains(request))))
        .toList();
  }

  /** Returns the requests that nobody has ruled on for a lesson, the likeliest first. */
  List<PastRequest> undecided(Lesson lesson) {
    ToDoubleFunction<PastRequest> likeness = likeness(lesson);
    return eligible(lesson).stream()
        .filter(
            request ->
                !request.verdicts().containsKey(lesson.id())
                    && request.correctionFor(lesson.id()).isEmpty())
        .map(request -> Map.entry(request, likeness.applyAsDouble(request)))
        .sorted(Map.Entry.<PastRequest, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns how many requests a lesson is known to bear on. */
  int known(Lesson lesson) {
    return (int) eligible(lesson).stream().filter(bears(lesson, false)).count();
  }

  /** Tells whether a lesson bears on a request. Comparing words is slow, so streams ask it last. */
  private Predicate<PastRequest> bears(Lesson lesson, boolean byWords) {
    ToDoubleFunction<PastRequest> likeness = likeness(lesson);
    return request ->
        request
            .verdicts()
            .getOrDefault(
                lesson.id(),
                request.correctionFor(lesson.id()).isPresent()
                    || (byWords && likeness.applyAsDouble(request) >= ALIKE));
  }

  /** Returns a study of at most {@code room} tasks. */
  Study of(Demand demand, Size size, int room) {
    Lesson lesson = demand.lesson();
    List<Task> train =
        demand.draft().isEmpty()
            ? training(lesson).limit(Math.min(TRAIN, Math.max(1, room / 4))).toList()
            : List.of();
    Predicate<PastRequest> bears = bears(lesson, size.byWords());
    List<PastRequest> correctedFirst =
        eligible(lesson).stream()
            .sorted(Comparator.comparing(request -> request.correctionFor(lesson.id()).isEmpty()))
            .toList();
    Criterion criterion = Criterion.rubric(lesson.rule());
    int left = Math.max(0, room - train.size());
    List<Study.HeldOut> unrelated =
        unrelated(lesson, bears).limit(Math.min(size.unrelated(), left / 4)).toList();
    List<Study.HeldOut> heldOut =
        correctedFirst.stream()
            .filter(request -> request.side() != Side.TEST && bears.test(request))
            .limit(Math.min(size.heldOut(), left - unrelated.size()))
            .map(
                request ->
                    new Study.HeldOut(
                        request.task().judgedBy(criterion),
                        request.correctionFor(lesson.id()).isPresent()
                            ? Study.Role.DIRECT
                            : Study.Role.APPLIES))
            .collect(Collectors.toCollection(ArrayList::new));
    // With nothing to show a gain, a check for harm would only cost calls.
    if (!heldOut.isEmpty()) {
      heldOut.addAll(unrelated);
    }
    List<Task> test =
        correctedFirst.stream()
            .filter(request -> request.side() == Side.TEST && bears.test(request))
            .limit(Math.min(TEST, left - heldOut.size()))
            .map(request -> request.task().judgedBy(criterion))
            .toList();
    return new Study(
        lesson.id(),
        lesson.rule(),
        lesson.scope().reach() == Lesson.Reach.WORKFLOW,
        lesson.quotes(),
        "",
        train,
        heldOut,
        test,
        demand.draft());
  }

  /** Returns the requests that were corrected in the sessions that gave a lesson its wording. */
  Stream<Task> training(Lesson lesson) {
    return requests.stream()
        .flatMap(
            request ->
                request
                    .correctionFor(lesson.id())
                    .filter(said -> lesson.wordedFrom().contains(said.session()))
                    .map(said -> request.task().judgedBy(Criterion.rubric(said.instruction())))
                    .stream());
  }

  /** Returns checks for harm, those with a criterion of their own first. */
  private Stream<Study.HeldOut> unrelated(Lesson lesson, Predicate<PastRequest> bears) {
    ToDoubleFunction<PastRequest> likeness = likeness(lesson);
    return eligible(lesson).stream()
        .sorted(Comparator.comparing(request -> !request.hasOwnCriterion()))
        .filter(
            request ->
                request.side() != Side.TEST
                    && !bears.test(request)
                    && likeness.applyAsDouble(request) < ALIKE)
        .map(request -> new Study.HeldOut(request.task(), Study.Role.UNRELATED));
  }

  /**
   * An exchange is like a lesson if it has a telling word of the rule, or resembles one that was
   * corrected.
   */
  private ToDoubleFunction<PastRequest> likeness(Lesson lesson) {
    return likenesses.computeIfAbsent(lesson.id(), id -> measure(lesson));
  }

  private ToDoubleFunction<PastRequest> measure(Lesson lesson) {
    Set<String> telling = Gist.of(lesson.rule());
    telling.removeIf(TermSet::isCommon);
    TermSet rule = TermSet.of(telling);
    List<TermSet> examples =
        requests.stream()
            .filter(request -> request.correctionFor(lesson.id()).isPresent())
            .limit(EXAMPLES)
            .map(this::words)
            .toList();
    Map<PastRequest, Double> known = new HashMap<>();
    return request ->
        known.computeIfAbsent(
            request,
            each -> {
              double named = rule.cosine(words(each));
              double likeness = named > 0 ? ALIKE + named : 0;
              for (TermSet example : examples) {
                likeness = Math.max(likeness, words(each).cosine(example));
              }
              return likeness;
            });
  }

  private TermSet words(PastRequest request) {
    return words.computeIfAbsent(
        request, each -> TermSet.of(each.task().intent() + "\n" + each.task().attempted()));
  }
}
