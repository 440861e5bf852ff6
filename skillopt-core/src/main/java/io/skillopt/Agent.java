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
}
