package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.evaluate.Replay.Job;
import io.skillopt.internal.evaluate.Rollout;
import io.skillopt.internal.settings.LearningOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays a study's training tasks until reflection has enough failures to learn from. */
public final class Training {
  private static final int FIRST_BATCH = 16;
  private static final int ENOUGH_FAILURES = 6;

  /** With no more tasks than this, one lucky answer would hide the mistake, so each gets two. */
  private static final int FEW_TASKS = 3;

  private static final List<String> REWORDINGS =
      List.of(
          "When you have a moment: %s",
          "%s\n\nKeep it short, I am in a hurry.",
          "Next on my list is this. %s",
          "%s\n\nA colleague will review the result.",
          "Picking this up again from yesterday: %s");

  private Training() {}

  public static List<Rollout> replay(
      LearningOptions options, Replay replay, Study study, Documents documents)
      throws InterruptedException {
    List<Task> tasks = study.train();
    int samples =
        Math.max(
            options.dreamRollouts(), tasks.size() <= FEW_TASKS && !replay.isDeferred() ? 2 : 1);
    int copies = options.dreamFactor();
    boolean allAtOnce =
        replay.isDeferred() || copies > 0 || options.dreamRollouts() > 1 || options.recall() > 0;
    int batch = allAtOnce ? tasks.size() : FIRST_BATCH;
    List<Rollout> rollouts = new ArrayList<>();
    for (int from = 0;
        from < tasks.size() && failed(rollouts).size() < ENOUGH_FAILURES;
        from += batch) {
      List<Job> jobs =
          tasks.stream()
              .skip(from)
              .limit(batch)
              .flatMap(task -> withCopies(task, copies))
              .flatMap(
                  task ->
                      IntStream.range(0, samples)
                          .mapToObj(sample -> new Job(documents, task, sample)))
              .toList();
      replay.run("replay", jobs).forEach(rollout -> rollout.ifPresent(rollouts::add));
    }
    return rollouts;
  }

  /** Returns the worst rollout of each task that failed at least once, real tasks before copies. */
  public static List<Rollout> failed(List<Rollout> rollouts) {
    Map<Task, Rollout> worst = new LinkedHashMap<>();
    rollouts.stream()
        .filter(rollout -> !rollout.score().passed())
        .forEach(
            rollout ->
                worst.merge(rollout.task(), rollout, (a, b) -> b.value() < a.value() ? b : a));
    return worst.values().stream()
        .sorted(Comparator.comparing(rollout -> rollout.task().tags().contains("dream")))
        .toList();
  }

  private static Stream<Task> withCopies(Task task, int copies) {
    Stream<Task> dreams =
        IntStream.range(0, copies)
            .mapToObj(
                k ->
                    new Task(
                        task.id() + "_dream" + k,
                        REWORDINGS.get(k % REWORDINGS.size()).formatted(task.intent()),
                        task.context(),
                        task.system(),
                        "",
                        task.criterion(),
                        List.of("dream"),
                        task.skillHint()));
    return Stream.concat(Stream.of(task), dreams);
  }
}
