package io.skillopt;

import java.time.LocalDate;
import java.util.Map;

/**
 * How a rule that the agent loads has fared.
 *
 * @param id what {@link Skillopt#reject} takes, if it was learned
 * @param text the rule
 * @param learned false for a hand-written line
 * @param verdict what the counts since it was written say
 * @param before the counts until then
 * @param after the counts since
 * @param weeks the counts by each week's Monday, in order
 */
public record AuditedRule(
    String id,
    String text,
    boolean learned,
    Verdict verdict,
    Counts before,
    Counts after,
    Map<LocalDate, Counts> weeks) {
  /** What the counts say. It claims no cause. */
  public enum Verdict {
    BROKEN,
    KEPT,
    NO_CHANCE_YET
  }

  /**
   * Counts over some time.
   *
   * @param said how often the user said it
   * @param chances the steps that could have broken its check
   * @param violations those that did
   */
  public record Counts(int said, int chances, int violations) {}
}
