package io.skillopt.internal.domain;

import io.skillopt.api.source.Step;
import java.time.Instant;
import java.util.List;

/**
 * A session's steps, cleaned and redacted. They are read anew each time, and never stored.
 *
 * @param time when the session was last active
 */
public record SessionSteps(String source, String id, Instant time, List<Step> steps) {
  /** How much of a step a lesson, a report or a prompt may quote. */
  public static final int LONGEST_QUOTE = 500;
}
