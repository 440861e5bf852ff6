package io.skillopt.internal.learn.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.mine.Gist;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.support.text.Neighbours;
import io.skillopt.support.text.Similarity;
import io.skillopt.support.text.TermSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Plans what a night studies: lessons first, then the tasks that bring their own criteria. A lesson
 * takes tasks only if it has enough for the gate to decide. All studies together use at most {@code
 * max_tasks} different tasks, apart from recalled ones.
 */
public final class Studies {
  private static final int MOST_LESSONS = 100;

  private static final int MOST_TRAINING = 6;
  private static final int MOST_HELD_OUT = 20;

  private final LearningOptions options;
  private final List<PastRequest> entries;
  private final List<Study> planned = new ArrayList<>();
  private final Set<String> used = new HashSet<>();
  private boolean crowded;

  public Studies(LearningOptions options, List<PastRequest> entries) {
    this.options = options;
    this.entries = entries;
  }

  /**
   * Plans the lessons that can be tried tonight.
   *
   * @param chooser picks the evidence; without one, words do
   * @param byHand whether a person answers every call, so that one small trial is enough for a
   *     night
   */
  public Studies lessons(List<Demand> wanted, Optional<RequestChooser> chooser, boolean byHand)
      throws InterruptedException {
    List<Demand> demands =
        onTarget(
                wanted,
                demand ->
                    demand.lesson().rule()
                        + " "
                        + demand.lesson().quotes().stream()
                            .map(Quote::request)
                            .collect(Collectors.joining(" ")))
            .stream()
            .limit(MOST_LESSONS)
            .toList();
    LessonStudies maker = new LessonStudies(entries);
    if (chooser.isPresent()) {
      chooser.get().ask(demands, maker);
    }
    for (Demand demand : demands) {
      LessonStudies.Size size =
          new LessonStudies.Size(
              byHand ? Math.max(8, demand.heldOut()) : MOST_HELD_OUT,
              byHand ? 2 : 4,
              chooser.isEmpty());
      Study full = maker.of(demand, size, options.maxTasks());
      boolean ready = full.aimedAt() >= demand.heldOut();
      if (!ready && !demand.evenWithout()) {
        continue;
      }
      Study study = used.isEmpty() ? full : maker.of(demand, size, room());
      boolean fits =
          ready
              && study.aimedAt() >= demand.heldOut()
              && !(byHand && planned.stream().anyMatch(other -> other.aimedAt() > 0));
      if ((fits || demand.evenWithout())
          && (!study.draft().isEmpty() || (room() > 0 && !study.train().isEmpty()))) {
        add(
            fits ? study : study.withoutEvidence(),
            maker.training(demand.lesson()).map(Task::skillHint).distinct().toList());
      }
      crowded |= (ready && !fits) || room() <= 0;
    }
    return this;
  }

  /** Plans the archived tasks with criteria of their own, as far as there is room. */
  public Studies archivedTasks() {
    OwnStudies.of(withOwnCriteria(), options.fanOut()).stream()
        .filter(own -> !own.train().isEmpty())
        .forEach(planned::add);
    return this;
  }

  /**
   * Plans the requests that got a bare thumbs-down, which only an embedder's own judge can score.
   * Half of them train, and the requests most like them are held out with the rest.
   */
  public Studies thumbsDown() {
    List<PastRequest> down = entries.stream().filter(PastRequest::hasBareThumbsDown).toList();
    List<PastRequest> train =
        down.stream()
            .sorted(Comparator.comparing(entry -> !entry.isShown()))
            .limit(Math.min(MOST_TRAINING, Math.min(room(), (down.size() + 1) / 2)))
            .toList();
    Set<String> sessions =
        train.stream().flatMap(entry -> entry.sessions().stream()).collect(Collectors.toSet());
    List<Study.HeldOut> heldOut =
        entries.stream()
            .filter(
                entry ->
                    !train.isEmpty()
                        && !entry.isShown()
                        && !entry.hasOwnCriterion()
                        && Collections.disjoint(sessions, entry.sessions()))
            .sorted(
                Comparator.comparing((PastRequest entry) -> !down.contains(entry))
                    .thenComparingDouble(
                        entry ->
                            -train.stream()
                                .mapToDouble(each -> each.identity().cosine(entry.identity()))
                                .max()
                                .orElse(0)))
            .limit(Math.max(0, Math.min(MOST_HELD_OUT, room() - train.size())))
            .map(
                entry ->
                    new Study.HeldOut(
                        entry.task(),
                        down.contains(entry) ? Study.Role.DIRECT : Study.Role.APPLIES))
            .toList();
    if (!train.isEmpty()) {
      add(
          new Study(
              Study.THUMBS_DOWN,
              "",
              false,
              List.of(),
              "",
              train.stream().map(PastRequest::task).toList(),
              heldOut,
              List.of(),
              List.of()),
          List.of());
    }
    return this;
  }

  /** Plans all of a file's tasks that are more than evidence for its lessons. */
  public Studies givenTasks(Consumer<String> warn) {
    List<PastRequest> own =
        entries.stream()
            .filter(entry -> entry.origin() != PastRequest.Origin.MINED || entry.hasOwnCriterion())
            .toList();
    planned.addAll(OwnStudies.of(OwnStudies.withoutRepeats(own, warn), options.fanOut()));
    return this;
  }

  /** Returns whether a lesson that could be tried must wait for a later night. */
  public boolean isCrowded() {
    return crowded;
  }

  /** Returns the studies, with the training tasks that {@code recall_k} adds from these. */
  public List<Study> recalling(List<PastRequest> archived) {
    return planned.stream()
        .map(
            study ->
                options.recall() == 0 || !study.draft().isEmpty()
                    ? study
                    : Recall.into(study, archived, options.recall(), planned))
        .toList();
  }

  private int room() {
    return options.maxTasks() - used.size();
  }

  /** With fan-out, a lesson taught only while one skill was in use is tried on that skill too. */
  private void add(Study study, List<String> skills) {
    study.train().forEach(task -> used.add(task.id()));
    study.unseen().forEach(task -> used.add(task.id()));
    planned.add(study);
    if (options.fanOut() && skills.size() == 1 && !skills.get(0).isEmpty()) {
      planned.add(
          new Study(
              study.id() + "@" + skills.get(0),
              study.lesson(),
              study.procedure(),
              study.quotes(),
              skills.get(0),
              study.train(),
              study.heldOut(),
              study.test(),
              study.draft()));
    }
  }

  /**
   * Returns the archived tasks with criteria of their own that fit in the night. A mined one counts
   * only if it recurs, and no session that is evidence for a lesson may train.
   */
  private List<PastRequest> withOwnCriteria() {
    Set<String> evidence = new HashSet<>();
    planned.forEach(study -> study.unseen().forEach(task -> evidence.add(task.id())));
    Set<String> spared = new HashSet<>();
    entries.stream().filter(e -> evidence.contains(e.id())).forEach(e -> spared.add(e.session()));
    if (entries.stream().noneMatch(PastRequest::hasOwnCriterion)) {
      return List.of();
    }
    Ranking ranking = new Ranking(entries);
    List<PastRequest> own =
        entries.stream()
            .filter(e -> e.isGiven() || (e.hasOwnCriterion() && ranking.recurrence(e) > 1))
            .filter(e -> !(LessonStudies.trains(e) && spared.contains(e.session())))
            .toList();
    own = onTarget(ranking.sorted(own, List.of()), entry -> entry.task().intent());
    List<PastRequest> chosen = new ArrayList<>();
    Neighbours<PastRequest> twins = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    int heldOut = (int) own.stream().filter(entry -> !LessonStudies.trains(entry)).count();
    own.stream()
        .filter(LessonStudies::trains)
        .limit(Math.max(0, room() - Math.min(heldOut, room() / 2)))
        .forEach(chosen::add);
    own.stream().filter(LessonStudies::trains).forEach(entry -> twins.add(entry.identity(), entry));
    for (PastRequest entry : own) {
      if (chosen.size() < room()
          && !LessonStudies.trains(entry)
          && twins.nearest(entry.identity()).isEmpty()) {
        twins.add(entry.identity(), entry);
        chosen.add(entry);
      }
    }
    return chosen;
  }

  /** Keeps what shares a word with the target skill, or everything if nothing does. */
  private <T> List<T> onTarget(List<T> items, Function<T, String> text) {
    Optional<Path> skill = options.skillPath().filter(Files::isRegularFile);
    if (items.isEmpty() || skill.isEmpty() || !options.onlySkillsTasks()) {
      return items;
    }
    TermSet words;
    try {
      words = TermSet.of(Gist.of(new String(Files.readAllBytes(skill.get()), UTF_8)));
    } catch (IOException e) {
      throw SkilloptException.failed("unreadable_document", "cannot read " + skill.get(), e);
    }
    List<T> kept =
        items.stream()
            .filter(item -> words.sharedWeight(TermSet.of(text.apply(item))) > 0)
            .toList();
    return kept.isEmpty() ? items : kept;
  }
}
