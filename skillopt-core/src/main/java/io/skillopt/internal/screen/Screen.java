package io.skillopt.internal.screen;

import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.replay.Comparison;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import io.skillopt.internal.replay.Replay.Job;
import io.skillopt.internal.replay.Rollout;
import io.skillopt.internal.replay.Training;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps the edits that help on the failed training tasks, so that junk cannot ride along with a
 * good rule and the held-out tasks are asked one question.
 *
 * <p>The edit that does best alone is kept; the gate will test it. Each other edit has to show that
 * it adds something, on fresh samples: the tasks were picked for failing once, so any edit looks
 * good against that first answer.
 */
public final class Screen {
  private static final String STAGE = "screen";
  private static final int MAX_TASKS = 10;
  private static final int RUN_OFFS = 4;

  /** Sample numbers that training has not used. */
  private static final int FRESH = 1_000;

  /** An added edit must lead by this many wins in so many paired samples; half come first. */
  private static final int LEAD = 5;

  private static final int PAIRS = 8;

  private final Replay replay;
  private final Documents live;
  private final List<Rollout> failures;
  private final List<Task> trained;

  /** For each edit alone, each task's scores. */
  private final Map<Edit, Map<Task, List<Double>>> alone = new LinkedHashMap<>();

  private Screen(Replay replay, Documents live, List<Rollout> rollouts) {
    this.replay = replay;
    this.live = live;
    failures = Training.failed(rollouts).stream().limit(MAX_TASKS).toList();
    trained = rollouts.stream().map(Rollout::task).distinct().toList();
  }

  /** Returns the edits worth a trial together, in the order given. */
  public static List<Edit> select(
      Replay replay, Documents live, List<Edit> edits, List<Rollout> rollouts)
      throws InterruptedException {
    if (edits.size() < 2) {
      return edits;
    }
    List<Edit> kept = new Screen(replay, live, rollouts).select(edits);
    return edits.stream().filter(kept::contains).toList();
  }

  private List<Edit> select(List<Edit> edits) throws InterruptedException {
    List<Edit> ranked = rank(edits);
    if (total(ranked.get(0)) <= failures.stream().mapToDouble(Rollout::value).sum()) {
      return replay.roundsAreDear() ? edits : thoseNeededTogether(edits);
    }
    List<Edit> kept = new ArrayList<>(ranked.subList(0, 1));
    for (Edit edit : ranked.subList(1, ranked.size())) {
      List<Task> hopes =
          failures.stream()
              .filter(
                  failure ->
                      score(edit, failure) > failure.value()
                          && kept.stream().allMatch(other -> score(other, failure) < 1))
              .map(Rollout::task)
              .limit(PAIRS / 2)
              .toList();
      if (!hopes.isEmpty() && (replay.roundsAreDear() || adds(kept, edit, hopes))) {
        kept.add(edit);
      }
    }
    return kept;
  }

  /** Scores each edit alone, and samples again among those too close to the best to tell apart. */
  private List<Edit> rank(List<Edit> edits) throws InterruptedException {
    List<Edit> contenders = edits;
    for (int round = 1;
        round <= (replay.roundsAreDear() ? 1 : RUN_OFFS) && contenders.size() > 1;
        round++) {
      sampleAlone(contenders, FRESH + round);
      double best = contenders.stream().mapToDouble(this::total).max().orElse(0);
      double margin = Math.sqrt((double) failures.size() / round);
      boolean repeating =
          round > 1
              && alone.values().stream()
                  .flatMap(byTask -> byTask.values().stream())
                  .allMatch(scores -> Set.copyOf(scores).size() == 1);
      contenders =
          contenders.stream().filter(edit -> !repeating && total(edit) > best - margin).toList();
    }
    return edits.stream().sorted(Comparator.comparingDouble(this::total).reversed()).toList();
  }

  private void sampleAlone(List<Edit> edits, int sample) throws InterruptedException {
    List<Job> jobs = new ArrayList<>();
    for (Edit edit : edits) {
      Documents edited = live.with(List.of(edit));
      failures.forEach(failure -> jobs.add(new Job(edited, failure.task(), sample)));
    }
    List<Optional<Rollout>> rollouts = replay.run(STAGE, jobs);
    for (int i = 0; i < jobs.size(); i++) {
      Map<Task, List<Double>> byTask =
          alone.computeIfAbsent(edits.get(i / failures.size()), edit -> new HashMap<>());
      rollouts
          .get(i)
          .ifPresent(
              rollout ->
                  byTask
                      .computeIfAbsent(rollout.task(), task -> new ArrayList<>())
                      .add(rollout.value()));
    }
  }

  private double score(Edit edit, Rollout failure) {
    return alone.getOrDefault(edit, Map.of()).getOrDefault(failure.task(), List.of()).stream()
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(failure.value());
  }

  private double total(Edit edit) {
    return failures.stream().mapToDouble(failure -> score(edit, failure)).sum();
  }

  private boolean adds(List<Edit> kept, Edit edit, List<Task> hopes) throws InterruptedException {
    Documents without = live.with(kept);
    Comparison added = new Comparison(replay, STAGE, without, without.with(List.of(edit)));
    int half = (PAIRS / 2 + hopes.size() - 1) / hopes.size();
    int from = 2 * FRESH;
    if (lead(added.sample(hopes, from, from + half)) < 2
        || lead(added.sample(hopes, from + half, from + 2 * half)) < LEAD) {
      return false;
    }
    // At temperature 0 any change of wording flips some tasks for good, and as many each way.
    List<Task> others = trained.stream().filter(task -> !hopes.contains(task)).toList();
    added.sample(others, from, from + 1);
    List<Task> moved = others.stream().filter(task -> lead(added, task) != 0).toList();
    added.sample(moved, from + 1, from + 3);
    long lost = moved.stream().filter(task -> lead(added, task) == -3).count();
    long won = trained.stream().filter(task -> lead(added, task) >= 2).count();
    return won > 3 * lost;
  }

  /** When no edit helps alone, tries them all, and then leaves out each one that is not missed. */
  private List<Edit> thoseNeededTogether(List<Edit> edits) throws InterruptedException {
    double gain = gain(edits);
    List<Edit> kept = gain > 0 ? edits : List.of();
    for (Edit edit : List.copyOf(kept)) {
      List<Edit> rest = kept.stream().filter(other -> !other.equals(edit)).toList();
      if (rest.size() > 1 && gain(rest) >= gain) {
        kept = rest;
      }
    }
    return kept;
  }

  private double gain(List<Edit> edits) throws InterruptedException {
    List<Task> tasks = failures.stream().map(Rollout::task).toList();
    return new Comparison(replay, STAGE, live, live.with(edits))
        .sample(tasks, FRESH, FRESH + 1)
        .repeats()
        .mapToDouble(Comparison.Repeat::difference)
        .sum();
  }

  private static double lead(Comparison comparison) {
    return comparison.repeats().mapToDouble(repeat -> Math.signum(repeat.difference())).sum();
  }

  private static int lead(Comparison comparison, Task task) {
    return comparison.repeats(task).stream()
        .mapToInt(repeat -> (int) Math.signum(repeat.difference()))
        .sum();
  }
}
