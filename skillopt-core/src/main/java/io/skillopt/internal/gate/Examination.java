package io.skillopt.internal.gate;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.gate.Verdict;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Quote;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Study.HeldOut;
import io.skillopt.internal.model.Study.Role;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
import io.skillopt.internal.replay.Comparison;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Replays a study's held-out tasks in rounds of 1, 2, 4 and 8 repeats, until the gate decides. */
public final class Examination {
  private static final int[] REPEATS = {1, 2, 4, 8};
  private static final int MAX_EXAMPLE = 2_000;

  private final Host host;
  private final Replay replay;
  private final Study study;
  private final Comparison comparison;
  private Verdict verdict = Verdict.undecided("not tried yet");
  private boolean blockedByRegression;
  private double errorSpent;

  public Examination(
      Host host, Replay replay, Study study, Documents baseline, Documents candidate) {
    this.host = host;
    this.replay = replay;
    this.study = study;
    comparison = new Comparison(replay, "gate", baseline, candidate);
  }

  /**
   * Gathers evidence until there is a verdict. After a {@link Halt}, what was gathered still
   * stands.
   *
   * @param spentBefore the error rate that earlier nights spent on this candidate
   */
  public void run(double spentBefore) throws InterruptedException {
    List<Task> aimedAt = tasks(role -> role != Role.UNRELATED);
    List<Task> unrelated = aimedAt.isEmpty() ? List.of() : tasks(role -> role == Role.UNRELATED);
    List<Task> all = Stream.concat(aimedAt.stream(), unrelated.stream()).toList();
    Evidence.Builder evidence = Evidence.builder().errorSpent(spentBefore);
    int rounds = replay.roundsAreDear() ? 1 : REPEATS.length;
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
      verdict = host.gate().decide(evidence.build());
      errorSpent = Math.max(errorSpent, verdict.errorSpent());
      if (verdict.isAccepted() && host.context().get(Keys.GATE_NO_REGRESSION)) {
        blockRegression(all, remaining);
      }
      host.progress("gate, round " + (round + 1) + ": " + verdict);
      if (verdict.isAccepted()
          || verdict.isRejected()
          || verdict.tasksNeeded() > 0
          || remaining == 0) {
        return;
      }
    }
  }

  /** Returns the error rate that this examination has spent. */
  public double errorSpent() {
    return errorSpent;
  }

  /** Returns the result so far. */
  public Trial trial(int night, List<Edit> edits, List<String> warnings) {
    Outcome outcome =
        verdict.isAccepted()
            ? Outcome.ACCEPTED
            : verdict.isRejected() ? Outcome.REJECTED : Outcome.UNDECIDED;
    long sessions = study.quotes().stream().map(Quote::sessionId).distinct().count();
    String said =
        sessions == 0
            ? ""
            : "you said this in " + sessions + (sessions == 1 ? " session; " : " sessions; ");
    List<Pair> test = comparison.pairs(study.test());
    return new Trial(
        study.id(),
        night,
        edits,
        outcome,
        said + verdict.reason(),
        study.quotes(),
        study.heldOut().stream().flatMap(held -> score(held).stream()).toList(),
        Tally.gain(comparison.pairs(tasks(role -> role != Role.UNRELATED))),
        test.isEmpty() ? null : Tally.gain(test),
        verdict.tasksNeeded(),
        blockedByRegression,
        example().orElse(null),
        warnings);
  }

  private void blockRegression(List<Task> tasks, int remaining) {
    long worse =
        comparison.pairs(tasks).stream().filter(pair -> Tally.difference(pair) < 0).count();
    if (worse > 0) {
      String reason = verdict.reason() + "; gate_no_regression allows no task to get worse";
      blockedByRegression = remaining == 0;
      verdict = blockedByRegression ? Verdict.reject(reason) : Verdict.undecided(reason);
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
    return host.context().redactor().redact(text).cut(MAX_EXAMPLE).text();
  }
}
