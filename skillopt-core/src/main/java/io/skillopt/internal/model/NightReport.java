package io.skillopt.internal.model;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * All that one night found. Every text in it is redacted.
 *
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
  public record Dropped(Edit edit, String reason) {}

  /** What one stage cost. {@code estimated} says that some usage was not reported. */
  public record Spend(
      String stage,
      int calls,
      int cached,
      int failed,
      long inputTokens,
      long outputTokens,
      boolean estimated) {}
}
