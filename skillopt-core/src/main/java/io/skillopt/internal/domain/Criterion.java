package io.skillopt.internal.domain;

import java.util.List;

/**
 * What an answer is judged by. It never reaches an attempt.
 *
 * @param reference the exact answer or the rubric's text
 */
public record Criterion(Kind kind, String reference, List<Check> checks) {
  /** The peer's {@code reference_kind}. */
  public enum Kind {
    EXACT,
    RUBRIC,
    RULE,
    NONE
  }

  public static Criterion none() {
    return new Criterion(Kind.NONE, "", List.of());
  }

  public static Criterion exact(String answer) {
    return new Criterion(Kind.EXACT, answer, List.of());
  }

  public static Criterion rubric(String text) {
    return new Criterion(Kind.RUBRIC, text, List.of());
  }

  public static Criterion rule(List<Check> checks) {
    return new Criterion(Kind.RULE, "", List.copyOf(checks));
  }
}
