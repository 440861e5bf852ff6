package io.skillopt.internal.evaluate;

import io.skillopt.api.gate.Pair;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.evaluate.Replay.Job;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Attempts at the same tasks without and with a candidate. A repeat counts only if both sides have
 * a score, so a failed call favours neither. But a candidate under which the answer runs to the
 * output limit has failed that repeat.
 */
public final class Comparison {
  /** One repeat of one task, on both sides. */
  public record Repeat(Rollout baseline, Rollout candidate) {
    public double difference() {
      return candidate.value() - baseline.value();
    }
  }

  private final Replay replay;
  private final String stage;
  private final Documents baseline;
  private final Documents candidate;
  private final Map<Task, List<Repeat>> repeats = new LinkedHashMap<>();

  public Comparison(Replay replay, String stage, Documents baseline, Documents candidate) {
    this.replay = replay;
    this.stage = stage;
    this.baseline = baseline;
    this.candidate = candidate;
  }

  /** Attempts each task with the sample numbers from {@code from} up to {@code to}. */
  public Comparison sample(List<Task> tasks, int from, int to) throws InterruptedException {
    List<Job> jobs = new ArrayList<>();
    for (Task task : tasks) {
      for (int sample = from; sample < to; sample++) {
        jobs.add(new Job(baseline, task, sample));
        jobs.add(new Job(candidate, task, sample));
      }
    }
    List<Optional<Rollout>> rollouts = replay.run(stage, jobs);
    for (int i = 0; i < jobs.size(); i += 2) {
      Optional<Rollout> before = rollouts.get(i);
      Optional<Rollout> after = rollouts.get(i + 1);
      if (before.isPresent() && after.isEmpty() && replay.isHopeless(jobs.get(i + 1))) {
        after =
            Optional.of(
                new Rollout(
                    before.get().task(),
                    "",
                    Score.marked(0, "it ran to the output limit, or was refused"),
                    0));
      }
      if (before.isPresent() && after.isPresent()) {
        repeats
            .computeIfAbsent(jobs.get(i).task(), task -> new ArrayList<>())
            .add(new Repeat(before.get(), after.get()));
      }
    }
    return this;
  }

  public List<Repeat> repeats(Task task) {
    return repeats.getOrDefault(task, List.of());
  }

  public Stream<Repeat> repeats() {
    return repeats.values().stream().flatMap(List::stream);
  }

  public Optional<Pair> pair(Task task) {
    List<Repeat> all = repeats(task);
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Pair.of(
                task.id(),
                all.stream().map(repeat -> repeat.baseline().value()).toList(),
                all.stream().map(repeat -> repeat.candidate().value()).toList()));
  }

  /** Returns the pairs of those tasks that have a score. */
  public List<Pair> pairs(List<Task> tasks) {
    return tasks.stream().flatMap(task -> pair(task).stream()).toList();
  }

  /** Returns whether repeats have been made and each scored as the first, as at temperature 0. */
  public boolean isRepeating() {
    List<Pair> repeated =
        pairs(List.copyOf(repeats.keySet())).stream()
            .filter(pair -> pair.baselineScores().size() > 1)
            .toList();
    return !repeated.isEmpty()
        && repeated.stream()
            .allMatch(
                pair ->
                    Set.copyOf(pair.baselineScores()).size() == 1
                        && Set.copyOf(pair.candidateScores()).size() == 1);
  }
}
