package io.skillopt.internal.mine;

import io.skillopt.internal.domain.NewSession;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * What mining has done so far. It is filled in as the work goes on, and so outlasts a night that
 * stops.
 *
 * @param lessons the ids of the lessons that are new or were said again
 */
public record Mined(Map<NewSession, Integer> turns, Set<String> lessons, Set<String> notes) {
  public static Mined nothing() {
    return new Mined(new IdentityHashMap<>(), new HashSet<>(), new LinkedHashSet<>());
  }

  /** Returns how many of a session's turns are done with. */
  public int turnsRead(NewSession session) {
    return turns.getOrDefault(session, session.firstNewTurn());
  }
}
