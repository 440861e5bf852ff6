package io.skillopt.internal.harvest;

import io.skillopt.api.source.SessionDigest;

/**
 * A whole, redacted session with something new in it.
 *
 * @param firstNewTurn the first turn that is new, or that has since got an answer or feedback
 */
public record Fresh(String source, SessionDigest session, int firstNewTurn) {}
