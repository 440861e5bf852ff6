package io.skillopt.internal.learn;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.gate.Verdict;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Study.HeldOut;
import io.skillopt.internal.domain.Study.Role;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Comparison;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.learn.gate.Tally;
import io.skillopt.internal.llm.NightStopped;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Replays a study's held-out tasks in rounds of 1, 2, 4 and 8 repeats, until the gate decides. */
final class Examination {
  private static final int[] REPEATS = {1, 2, 4, 8};
  private static final int MAX_EXAMPLE = 2_000;

  private final Workspace workspace;
  private final Gate gate;
  private final boolean noRegression;
  private final Replay replay;
  private final Study study;
  private final Comparison comparison;
  private Verdict verdict = Verdict.undecided("not tried yet");
  private boolean blockedByRegression;
  private double errorSpent;

  Examination(
      Workspace workspace,
      Gate gate,
      boolean noRegression,
      Replay replay,
      Study study,
      Documents baseline,
      Documents candidate) {
    this.workspace = workspace;
    this.gate = gate;
    this.noRegression = noRegression;
    this.replay = replay;
    this.study = study;
    comparison = new Comparison(replay, "gate", baseline, candidate);
  }

  /**
   * Gathers evidence until there is a verdict. After a {@link NightStopped}, what was gathered
   * still stands.
   *
   * @param spentBefore the error rate that earlier nights spent on this candidate
   */
  void run(double spentBefore) throws InterruptedException {
    List<Task> aimedAt = tasks(role -> role != Role.UNRELATED);
    List<Task> unrelated = aimedAt.isEmpty() ? List.of() : tasks(role -> role == Role.UNRELATED);
    List<Task> all = Stream.concat(aimedAt.stream(), unrelated.stream()).toList();
    Evidence.Builder evidence = Evidence.builder().errorSpent(spentBefore);
    int rounds = replay.isDeferred() ? 1 : REPEATS.length;
    for (int round = 0; round < rounds; round++) {
      // A task with no score in two tries is one that the criterion does not apply to.
      List<Task> asked =
          round > 1 ? all.stream().filter(task -> comparison.pair(task).isPresent()).toList() : all;
      List<Task> reported = round == 0 ? study.test() : List.of();
      comparison.sample(
          Stream.concat(asked.stream(), reported.stream()).toList(),
          round == 0 ? 0 : REPEATS[round - 1],
          REPEATS[round]);
      int remaining = comparison.isRepeating() ? 0 : rounds - 1 - round;
      evidence
          .round(comparison.pairs(aimedAt))
          .unrelated(comparison.pairs(unrelated))
          .remaining(remaining);
      verdict = gate.decide(evidence.build());
      errorSpent = Math.max(errorSpent, verdict.errorSpent());
      if (verdict.isAccepted() && noRegression) {
        blockRegression(all, remaining);
      }
      workspace.progress("gate, round " + (round + 1) + ": " + verdict);
      if (verdict.isAccepted()
          || verdict.isRejected()
          || verdict.tasksNeeded() > 0
          || remaining == 0) {
        return;
      }
    }
  }

  /** Returns the error rate that this examination has spent. */
  double errorSpent() {
    return errorSpent;
  }

  /** Returns the result so far. */
  Trial trial(int night, List<Patch> patches, List<String> warnings) {
    Outcome outcome =
        verdict.isAccepted()
            ? Outcome.ACCEPTED
            : verdict.isRejected() ? Outcome.REJECTED : Outcome.UNDECIDED;

    List<Pair> test = comparison.pairs(study.test());
    return new Trial(
        study.id(),
        night,
        patches,
        outcome,
        Trial.said(study.quotes()) + verdict.reason(),
        study.quotes(),
        study.heldOut().stream().flatMap(held -> score(held).stream()).toList(),
        Tally.gain(comparison.pairs(tasks(role -> role != Role.UNRELATED))),
        test.isEmpty() ? null : Tally.gain(test),
        verdict.tasksNeeded(),
        blockedByRegression,
        verdict.isHarmful(),
        example().orElse(null),
        warnings);
  }

  private void blockRegression(List<Task> tasks, int remaining) {
    long worse =
        comparison.pairs(tasks).stream().filter(pair -> Tally.difference(pair) < 0).count();
    if (worse > 0) {
      String reason = verdict.reason() + "; gate_no_regression allows no task to get worse";
      blockedByRegression = remaining == 0;
      verdict = blockedByRegression ? Verdict.harmful(reason) : Verdict.undecided(reason);
    }
  }

  private List<Task> tasks(Predicate<Role> wanted) {
    return study.heldOut().stream()
        .filter(held -> wanted.test(held.role()))
        .map(HeldOut::task)
        .toList();
  }

  private Optional<Trial.Score> score(HeldOut held) {
    Task task = held.task();
    return comparison
        .pair(task)
        .map(
            pair ->
                new Trial.Score(
                    task.id(),
                    cut(task.intent()),
                    task.tags(),
                    held.role(),
                    pair.baseline(),
                    pair.candidate(),
                    pair.baselineScores().size()));
  }

  /** Picks the repeat that shows the verdict best: the largest loss if rejected, else gain. */
  private Optional<Trial.Example> example() {
    double sign = verdict.isRejected() ? -1 : 1;
    return tasks(role -> role != Role.UNRELATED).stream()
        .flatMap(task -> comparison.repeats(task).stream())
        .max(Comparator.comparingDouble(repeat -> sign * repeat.difference()))
        .map(
            repeat ->
                new Trial.Example(
                    cut(repeat.baseline().task().intent()),
                    cut(repeat.baseline().answer()),
                    cut(repeat.candidate().answer())));
  }

  private String cut(String text) {
    return workspace.cut(text, MAX_EXAMPLE);
  }
}
