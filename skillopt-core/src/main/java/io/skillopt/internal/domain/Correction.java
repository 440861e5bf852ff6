package io.skillopt.internal.domain;

import java.time.Instant;

/**
 * One time that the user corrected the agent.
 *
 * @param words what they said
 * @param instruction the same as a criterion that stands by itself; empty when they only objected
 * @param lesson the id that it shares with the corrections that say the same; empty for a one-off
 */
public record Correction(
    String session, Instant time, String words, String instruction, Kind kind, String lesson) {

  /** How far beyond its own request a correction reaches. */
  public enum Kind {
    /** It is about that request alone, or says only that something was wrong. */
    ONE_OFF,
    /** It may hold for other requests. */
    REMARK,
    /** The user gave it as a convention, or had said it before. */
    RULE,
    /** It has several steps. */
    PROCEDURE
  }

  public boolean isStanding() {
    return !lesson.isEmpty();
  }

  public Correction inLesson(String id) {
    return new Correction(session, time, words, instruction, kind, id);
  }

  public Correction saying(String other) {
    return new Correction(session, time, words, other, kind, lesson);
  }
}
