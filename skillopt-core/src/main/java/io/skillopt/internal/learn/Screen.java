package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.evaluate.Comparison;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.evaluate.Replay.Job;
import io.skillopt.internal.evaluate.Rollout;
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
  private final Map<Patch, Map<Task, List<Double>>> alone = new LinkedHashMap<>();

  private Screen(Replay replay, Documents live, List<Rollout> rollouts) {
    this.replay = replay;
    this.live = live;
    failures = Training.failed(rollouts).stream().limit(MAX_TASKS).toList();
    trained = rollouts.stream().map(Rollout::task).distinct().toList();
  }

  /** Returns the edits worth a trial together, in the order given. */
  public static List<Patch> select(
      Replay replay, Documents live, List<Patch> patches, List<Rollout> rollouts)
      throws InterruptedException {
    if (patches.size() < 2) {
      return patches;
    }
    List<Patch> kept = new Screen(replay, live, rollouts).select(patches);
    return patches.stream().filter(kept::contains).toList();
  }

  private List<Patch> select(List<Patch> patches) throws InterruptedException {
    List<Patch> ranked = rank(patches);
    if (total(ranked.get(0)) <= failures.stream().mapToDouble(Rollout::value).sum()) {
      return replay.isDeferred() ? patches : thoseNeededTogether(patches);
    }
    List<Patch> kept = new ArrayList<>(ranked.subList(0, 1));
    for (Patch patch : ranked.subList(1, ranked.size())) {
      List<Task> hopes =
          failures.stream()
              .filter(
                  failure ->
                      score(patch, failure) > failure.value()
                          && kept.stream().allMatch(other -> score(other, failure) < 1))
              .map(Rollout::task)
              .limit(PAIRS / 2)
              .toList();
      if (!hopes.isEmpty() && (replay.isDeferred() || adds(kept, patch, hopes))) {
        kept.add(patch);
      }
    }
    return kept;
  }

  /** Scores each edit alone, and samples again among those too close to the best to tell apart. */
  private List<Patch> rank(List<Patch> patches) throws InterruptedException {
    List<Patch> contenders = patches;
    for (int round = 1;
        round <= (replay.isDeferred() ? 1 : RUN_OFFS) && contenders.size() > 1;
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
          contenders.stream().filter(patch -> !repeating && total(patch) > best - margin).toList();
    }
    return patches.stream().sorted(Comparator.comparingDouble(this::total).reversed()).toList();
  }

  private void sampleAlone(List<Patch> patches, int sample) throws InterruptedException {
    List<Job> jobs = new ArrayList<>();
    for (Patch patch : patches) {
      Documents edited = live.with(List.of(patch));
      failures.forEach(failure -> jobs.add(new Job(edited, failure.task(), sample)));
    }
    List<Optional<Rollout>> rollouts = replay.run(STAGE, jobs);
    for (int i = 0; i < jobs.size(); i++) {
      Map<Task, List<Double>> byTask =
          alone.computeIfAbsent(patches.get(i / failures.size()), patch -> new HashMap<>());
      rollouts
          .get(i)
          .ifPresent(
              rollout ->
                  byTask
                      .computeIfAbsent(rollout.task(), task -> new ArrayList<>())
                      .add(rollout.value()));
    }
  }

  private double score(Patch patch, Rollout failure) {
    return alone.getOrDefault(patch, Map.of()).getOrDefault(failure.task(), List.of()).stream()
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(failure.value());
  }

  private double total(Patch patch) {
    return failures.stream().mapToDouble(failure -> score(patch, failure)).sum();
  }

  private boolean adds(List<Patch> kept, Patch patch, List<Task> hopes)
      throws InterruptedException {
    Documents without = live.with(kept);
    Comparison added = new Comparison(replay, STAGE, without, without.with(List.of(patch)));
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
  private List<Patch> thoseNeededTogether(List<Patch> patches) throws InterruptedException {
    double gain = gain(patches);
    List<Patch> kept = gain > 0 ? patches : List.of();
    for (Patch patch : List.copyOf(kept)) {
      List<Patch> rest = kept.stream().filter(other -> !other.equals(patch)).toList();
      if (rest.size() > 1 && gain(rest) >= gain) {
        kept = rest;
      }
    }
    return kept;
  }

  private double gain(List<Patch> patches) throws InterruptedException {
    List<Task> tasks = failures.stream().map(Rollout::task).toList();
    return new Comparison(replay, STAGE, live, live.with(patches))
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
