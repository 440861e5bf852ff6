package io.skillopt;

import java.util.List;

/**
 * A rule that waits for a decision.
 *
 * @param id what {@link Skillopt#adopt(String)} and {@link Skillopt#reject} take
 * @param text the rule; empty if the offer only removes one
 * @param replaces the text that it takes the place of, or empty text
 * @param file where it would go, from the project's root; the first, if it changes several
 * @param verdict what the gate found
 * @param evidence what was said and measured, in words
 * @param simulated whether a mock had a part in that
 * @param quotes oldest first
 * @param diff the change to every file, as a unified diff
 */
public record Offer(
    String id,
    String text,
    String replaces,
    String file,
    Verdict verdict,
    String evidence,
    boolean simulated,
    List<Lesson.Quote> quotes,
    String diff) {
  /** What the gate found. */
  public enum Verdict {
    /** It helps on held-out tasks, so {@link Skillopt#adopt()} takes it. */
    PROVEN,
    /** The gate is off, so {@link Skillopt#adopt()} takes it unmeasured. */
    UNSCORED,
    /** It rests on its quotes alone. */
    UNPROVEN,
    /** It made answers worse. */
    HARMFUL
  }
}
