package io.skillopt.internal.domain;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * All that one night found. Every text in it is redacted.
 *
 * @param lessonsFound how many lessons are new or were said again
 * @param dropped edits that never reached the held-out tasks
 * @param noEditsReason why there is no trial, or empty text
 * @param skippedSkills the user's own skills that fan-out passed over, each with the reason
 * @param trend earlier nights, oldest first
 * @param failure why the backend stopped the night, or empty text
 * @param capped whether a cap on tokens, calls or minutes stopped it
 */
public record NightReport(
    int night,
    Instant time,
    Path project,
    String backend,
    String model,
    boolean simulated,
    boolean gateNoRegression,
    int sessions,
    int tasks,
    int lessonsFound,
    List<Trial> trials,
    List<Dropped> dropped,
    String noEditsReason,
    Map<String, String> skippedSkills,
    List<String> notes,
    List<Spend> spend,
    List<NightSummary> trend,
    String failure,
    boolean capped) {

  /** An edit that was not tried, and why. */
  public record Dropped(Patch patch, String reason) {}

  /** What one stage cost. {@code estimated} says that some usage was not reported. */
  public record Spend(
      String stage,
      int calls,
      int cached,
      int failed,
      long inputTokens,
      long outputTokens,
      boolean estimated) {}

  public long tokens() {
    return spend.stream().mapToLong(stage -> stage.inputTokens() + stage.outputTokens()).sum();
  }

  public boolean isAccepted() {
    return trials.stream().anyMatch(Trial::isKept);
  }

  /** Averages over the tasks of the kept trials, or of all trials if none was kept. */
  public double mean(ToDoubleFunction<Trial.Gain> side) {
    List<Trial.Gain> gains =
        trials.stream().filter(trial -> !isAccepted() || trial.isKept()).map(Trial::gain).toList();
    int count = gains.stream().mapToInt(Trial.Gain::tasks).sum();
    return gains.stream().mapToDouble(gain -> side.applyAsDouble(gain) * gain.tasks()).sum()
        / Math.max(1, count);
  }

  /** Returns its line in the project's history. */
  public NightSummary summary(String staging) {
    return new NightSummary(
        night,
        time,
        isAccepted(),
        simulated,
        mean(Trial.Gain::baseline),
        mean(Trial.Gain::candidate),
        tasks,
        tokens(),
        staging,
        failure,
        backend);
  }
}
