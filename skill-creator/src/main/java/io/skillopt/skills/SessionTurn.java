package io.skillopt.skills;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One turn of a session.
 *
 * @param commands its {@link WorkedCommands}; none unless steps are read
 */
record SessionTurn(Turn turn, List<String> commands) {
  private static final Pattern ASKS_FOR_A_SKILL =
      Texts.pattern(
          "skill_new|\\b(?:into|as|make|create|write)(?: it| this)? an? (?:new |reusable )?skill\\b",
          "[成为个] ?(?:技能|skill)");

  /** Returns a session's turns, but for those that were only about making the skill. */
  static List<SessionTurn> of(SessionDigest session, List<Step> steps) {
    List<Turn> turns = session.turns();
    List<SessionTurn> kept = new ArrayList<>();
    for (int i = 0; i < turns.size(); i++) {
      Turn turn = turns.get(i);
      Instant end = i + 1 < turns.size() ? turns.get(i + 1).time() : Instant.MAX;
      List<Step> own =
          steps.stream()
              .filter(step -> !step.time().isBefore(turn.time()) && step.time().isBefore(end))
              .toList();
      List<String> commands = WorkedCommands.of(own);
      boolean aboutTheSkill =
          ASKS_FOR_A_SKILL.matcher(String.join("\n", turn.prompts())).find()
              || turn.tools().stream().anyMatch(tool -> tool.endsWith("skill_new"));
      if (!aboutTheSkill || !commands.isEmpty()) {
        kept.add(new SessionTurn(turn, commands));
      }
    }
    return kept;
  }

  /** Returns whether the agent changed a file. A tool's name shows that even if no step is read. */
  boolean edited() {
    return turn.tools().stream()
        .anyMatch(tool -> tool.matches("(?i)(?!todo).*(?:edit|write|patch).*"));
  }

  /** Returns whether the agent was neither stopped nor rated down. */
  boolean wentWell() {
    return !turn.ending().equals(Turn.FAILED)
        && !turn.ending().equals(Turn.INTERRUPTED)
        && turn.feedback().stream().noneMatch(Feedback::isNegative);
  }

  /** Returns what the user wrote with a rating that was not a good one. */
  List<String> complaints() {
    return turn.feedback().stream()
        .filter(item -> !item.isPositive() && !item.text().isBlank())
        .map(Feedback::text)
        .toList();
  }
}
