package io.skillopt.skills;

import io.skillopt.support.text.Sentences;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a session for a model. Each message takes one line, so none can pose as another speaker's.
 * A long session loses the ends of its messages before it loses a turn, and then its oldest turns.
 */
final class Transcript {
  private static final int MAX_CHARS = 16_000;
  private static final int LONGEST_MESSAGE = 1600;
  private static final int SHORTEST_MESSAGE = 200;
  private static final int MOST_COMMANDS = 12;

  private Transcript() {}

  static String of(List<SessionTurn> turns) {
    String text = write(turns, LONGEST_MESSAGE);
    for (int room = LONGEST_MESSAGE / 2;
        text.length() > MAX_CHARS && room >= SHORTEST_MESSAGE;
        room /= 2) {
      text = write(turns, room);
    }
    return text.length() <= MAX_CHARS
        ? text
        : text.substring(text.indexOf('\n', text.length() - MAX_CHARS) + 1);
  }

  private static String write(List<SessionTurn> turns, int room) {
    List<String> lines = new ArrayList<>();
    for (SessionTurn each : turns) {
      List<String> commands = each.commands();
      each.turn().prompts().forEach(prompt -> lines.add(line("User", prompt, room)));
      commands.stream()
          .skip(Math.max(0, commands.size() - MOST_COMMANDS))
          .forEach(command -> lines.add(line("Ran", command, room)));
      if (!each.turn().answer().isBlank() || !each.wentWell()) {
        String speaker = each.wentWell() ? "Agent" : "Agent (stopped or rejected)";
        lines.add(line(speaker, each.turn().answer(), room / 2));
      }
      each.complaints().forEach(complaint -> lines.add(line("User", complaint, room)));
    }
    return String.join("\n", lines);
  }

  private static String line(String speaker, String text, int room) {
    return speaker + ": " + Sentences.line(text, room);
  }
}
