package io.skillopt;

/**
 * An embedder's real agent loop, so that the gate measures it and not a bare model. It is called
 * from several threads at once, many times a night: give it nothing that it could damage.
 */
@FunctionalInterface
public interface Agent {
  /**
   * Carries out a task and returns what the user would see.
   *
   * @throws Exception if it could not run; that is a failed call and never a wrong answer
   */
  String attempt(Attempt attempt) throws Exception;

  /**
   * Returns what tells this agent from any other, such as its version. Its answers, and the
   * verdicts that rest on them, are reused while this stays the same. With none, nothing is reused
   * by another {@link Skillopt}.
   */
  default String identity() {
    return "";
  }
}
