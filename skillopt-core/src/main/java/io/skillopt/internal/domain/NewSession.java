package io.skillopt.internal.domain;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.util.stream.IntStream;

/**
 * A whole, redacted session with something new in it.
 *
 * @param firstNewTurn the first turn that is new, or that has since got an answer or feedback
 */
public record NewSession(String source, SessionDigest session, int firstNewTurn) {

  /** Returns whether the user rated one of its new turns, or refused a tool call in one. */
  public boolean isMarked() {
    for (Turn turn : session.turns().subList(firstNewTurn, session.turns().size())) {
      if (!turn.feedback().isEmpty()
          || IntStream.range(0, turn.prompts().size()).anyMatch(turn::isRefusal)) {
        return true;
      }
    }
    return false;
  }
}
