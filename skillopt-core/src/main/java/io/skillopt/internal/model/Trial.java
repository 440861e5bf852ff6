package io.skillopt.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What held-out tasks showed about one candidate.
 *
 * @param night the night it was measured; an undecided trial is carried over until there is more
 * @param reason the whole verdict for a person, such as "you said this in 3 sessions; better on 2
 *     of 2 held-out tasks, worse on none; needs about 4 more"
 * @param gain over the scores that are not {@code UNRELATED}
 * @param test the same on the test split, which chose nothing; null without one
 * @param warnings such as a contradiction with hand-written text
 */
public record Trial(
    String studyId,
    int night,
    List<Edit> edits,
    Outcome outcome,
    String reason,
    List<Quote> quotes,
    List<Score> scores,
    Gain gain,
    @Nullable Gain test,
    int tasksNeeded,
    boolean blockedByRegression,
    @Nullable Example example,
    List<String> warnings) {

  /** How it ended. */
  public enum Outcome {
    ACCEPTED,
    UNDECIDED,
    REJECTED,
    /** Kept without being scored, because {@code gate_mode} is off. */
    UNGATED
  }

  /** One held-out task's mean scores, from 0 to 1, over its repeats. */
  public record Score(
      String taskId,
      String intent,
      List<String> tags,
      Study.Role role,
      double baseline,
      double candidate,
      int repeats) {}

  /** Mean scores over tasks, and a 95% interval for their difference. */
  public record Gain(int tasks, double baseline, double candidate, double low, double high) {}

  /** One held-out request, answered without and with the candidate. */
  public record Example(String intent, String before, String after) {}
}
