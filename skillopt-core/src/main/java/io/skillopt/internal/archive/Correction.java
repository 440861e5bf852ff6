package io.skillopt.internal.archive;

import java.time.Instant;

/**
 * One time that the user corrected the agent.
 *
 * @param words what they said
 * @param instruction the same as a criterion that stands by itself; empty when they only objected
 * @param lesson the id that it shares with the corrections that say the same; empty for a one-off
 * @param procedure whether it has several steps or is bound to an occasion
 */
public record Correction(
    String session,
    Instant time,
    String words,
    String instruction,
    String lesson,
    boolean procedure) {

  public boolean isStanding() {
    return !lesson.isEmpty();
  }

  public Correction inLesson(String id) {
    return new Correction(session, time, words, instruction, id, procedure);
  }

  public Correction saying(String other) {
    return new Correction(session, time, words, other, lesson, procedure);
  }
}
