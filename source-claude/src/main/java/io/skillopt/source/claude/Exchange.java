package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A turn while its records are being read. Its answer is the last visible text, but only once the
 * agent has stopped there: text before a tool call is commentary, so a turn that was cut,
 * interrupted or failed has none.
 */
final class Exchange {
  private final String id;
  private final Instant time;
  private final Turn.Builder turn;
  private final Set<String> skills = new LinkedHashSet<>();
  private JsonValue lastActive = JsonValue.of(null);
  private String text = "";
  private String ending = Turn.UNKNOWN;

  Exchange(String id, Instant time) {
    this.id = id;
    this.time = time;
    turn = Turn.builder(time);
  }

  String id() {
    return id;
  }

  Instant time() {
    return time;
  }

  void typed(Typed typed) {
    turn.prompt(typed.text());
    usedSkill(typed.skill());
  }

  void said(String visible, boolean goesOn) {
    text = visible;
    ending = goesOn ? Turn.UNKNOWN : Turn.COMPLETED;
  }

  void called(String tool) {
    if (!tool.isEmpty()) {
      turn.tool(tool);
    }
    ending = Turn.UNKNOWN;
  }

  void usedSkill(String skill) {
    if (!skill.isEmpty()) {
      skills.add(skill);
    }
  }

  void broke(String how) {
    ending = how;
  }

  void stopped() {
    ending = ending.equals(Turn.UNKNOWN) ? Turn.COMPLETED : ending;
  }

  /** Only the last timestamp of a turn is ever parsed. */
  void activeAt(JsonValue timestamp) {
    lastActive = timestamp.isPresent() ? timestamp : lastActive;
  }

  void addTo(SessionDigest.Builder session) {
    turn.ending(ending).answer(ending.equals(Turn.COMPLETED) ? text : "");
    session.turn(turn.build()).activeAt(lastActive.time().orElse(time));
    for (String skill : skills) {
      session.skill(skill);
    }
  }
}
