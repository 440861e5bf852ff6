package io.skillopt;

import java.time.Instant;
import java.util.List;

/**
 * Something that the nights so far believe the agent should know.
 *
 * @param id outlives a rewording
 * @param rule the wish, as one instruction
 * @param basis why it is believed
 * @param quotes its evidence, oldest first
 */
public record Lesson(String id, String rule, Basis basis, List<Quote> quotes) {
  /** Why a lesson is believed. */
  public enum Basis {
    /** The user stated it. */
    SAID,
    /** The user keeps asking for it. */
    REPEATED,
    /** The agent keeps making the same wrong call. */
    FAILURE
  }

  /**
   * The user's own words or, for a failure, the error's. They are redacted.
   *
   * @param session the session's id, or a hash if that looks like a secret
   * @param time when its turn began
   * @param text the words
   */
  public record Quote(String session, Instant time, String text) {}
}
