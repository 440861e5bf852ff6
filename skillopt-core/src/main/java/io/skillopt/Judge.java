package io.skillopt;

/**
 * An embedder's own way to score an answer, such as running the tests. It takes the place of every
 * built-in judge, and is called one answer at a time unless {@code workers} is set.
 */
@FunctionalInterface
public interface Judge {
  /**
   * Scores an answer.
   *
   * @throws Exception if it could not; the answer then has no score, and is judged again on a later
   *     night. If it scores nothing, the night fails with this as the cause.
   */
  Mark judge(Submission submission) throws Exception;

  /**
   * Returns what tells this judge from any other, such as its version. Verdicts are reused while
   * this stays the same. With none, no verdict is reused by another {@link Skillopt}.
   */
  default String identity() {
    return "";
  }
}
