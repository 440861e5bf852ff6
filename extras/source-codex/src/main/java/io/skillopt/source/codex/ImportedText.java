package io.skillopt.source.codex;

import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Wrappers;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the messages of an imported turn. Codex copies the other agent's notices as prompts, and
 * its tool calls and their results as answers.
 */
final class ImportedText {
  private static final String TOOL = "[external_agent_tool_";
  private static final String RESULT_END = "[/external_agent_tool_result]";
  private static final String LAST_MESSAGE = "<EXTERNAL SESSION IMPORTED>";
  private static final Pattern CALL =
      Pattern.compile("\\[external_agent_tool_call: ([\\w.:-]{1,200})]");
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?s)<command-message>[^<]*+</command-message>\\s*+<command-name>([^<]++)</command-name>"
              + "\\s*+(?:<command-args>(.*)</command-args>)?");
  private static final List<String> NOTICES =
      List.of(
          "[Request interrupted by user",
          "This session is being continued from a previous conversation",
          "Implement the following plan:",
          "Stop hook feedback:");

  private ImportedText() {}

  static String prompt(String message) {
    Matcher command = COMMAND.matcher(message);
    if (command.lookingAt()) {
      return (command.group(1) + " " + Objects.toString(command.group(2), "")).strip();
    }
    int end = message.lastIndexOf(RESULT_END);
    String after = end < 0 ? "" : message.substring(end + RESULT_END.length());
    String typed = Wrappers.strip(beforeTools(message) + after);
    return NOTICES.stream().anyMatch(typed::startsWith) ? "" : typed;
  }

  static void addReply(Turn.Builder turn, String message) {
    String visible = beforeTools(message);
    if (!visible.isBlank() && !visible.equals(LAST_MESSAGE)) {
      turn.answer(visible.strip());
    }
    Matcher call = CALL.matcher(message).region(visible.length(), message.length());
    if (call.lookingAt()) {
      turn.tool(call.group(1));
    }
  }

  private static String beforeTools(String message) {
    int tools = message.indexOf(TOOL);
    return tools < 0 ? message : message.substring(0, tools);
  }
}
