package io.skillopt.source.codex;

import io.skillopt.api.source.JsonFields;
import io.skillopt.support.source.Records;
import io.skillopt.support.source.Wrappers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds what the person typed in the messages that Codex's clients send for them. */
final class TypedText {
  private static final String REQUEST = "## My request for Codex:";
  private static final String NOTE = "user_note: ";
  private static final Pattern REPLY =
      Pattern.compile(
          "(?s)<send_user_message_question_reply>(.*)</send_user_message_question_reply>");
  private static final JsonFields ANSWERS = JsonFields.of("answer");

  /** Approving a plan sends the agent's own plan back to it behind one of these. */
  private static final List<String> PLAN_OPENINGS =
      List.of("PLEASE IMPLEMENT THIS PLAN:", "A previous agent produced the plan below");

  private TypedText() {}

  /** An editor puts open files and selections under headings before the request. */
  static String of(String message) {
    String text = Wrappers.strip(message);
    int request = text.startsWith("# ") ? text.lastIndexOf(REQUEST) : -1;
    String typed = request < 0 ? text : text.substring(request + REQUEST.length()).strip();
    Matcher reply = REPLY.matcher(typed);
    if (reply.matches()) {
      return Records.parse(reply.group(1), ANSWERS).items().stream()
          .map(answer -> answer.get("answer").text())
          .collect(Collectors.joining("\n"))
          .strip();
    }
    return PLAN_OPENINGS.stream().anyMatch(typed::startsWith) ? "" : typed;
  }

  /** Returns the note typed with the answer to a question, without the option that was chosen. */
  static String note(String answer) {
    int note = answer.indexOf(NOTE);
    return note < 0 ? "" : answer.substring(note + NOTE.length()).strip();
  }
}
