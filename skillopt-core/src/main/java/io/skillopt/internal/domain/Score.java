package io.skillopt.internal.domain;

import java.util.List;

/**
 * One answer's score.
 *
 * @param hard 1 if it meets the criterion, else 0
 * @param soft how nearly, from 0 to 1
 * @param unmet the rule checks that it failed
 */
public record Score(double hard, double soft, String reason, List<Check> unmet) {
  private static final double PASS_MARK = 0.8;

  /** Returns the score for a judge's mark from 0 to 1. */
  public static Score marked(double mark, String reason) {
    return new Score(mark >= PASS_MARK ? 1 : 0, mark, reason, List.of());
  }

  public boolean passed() {
    return hard == 1;
  }
}
