package io.skillopt.internal.domain;

import java.time.Instant;

/**
 * The user's own words, redacted.
 *
 * @param time when their turn began
 * @param request the request that they answered, or empty text
 */
public record Quote(String sessionId, Instant time, String request, String words) {
  public boolean isOfSameTurn(Quote other) {
    return sessionId.equals(other.sessionId) && time.equals(other.time);
  }
}
