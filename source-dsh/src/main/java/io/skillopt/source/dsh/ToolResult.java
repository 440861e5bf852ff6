package io.skillopt.source.dsh;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.source.Records;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a tool returned. Two tools return words that the person typed, and nothing is taken from the
 * result of any other, whatever it looks like.
 */
record ToolResult(boolean failed, JsonValue content) {
  private static final JsonFields ANSWERS = JsonFields.of("answers.custom");
  private static final Pattern PLAN_FEEDBACK =
      Pattern.compile("(?s)(?:Error: )?The user chose to keep planning; their feedback: (.+)");

  /** Before version 4, the result is the one block of its message. */
  static ToolResult of(JsonValue data) {
    JsonValue result = Messages.of(data);
    for (JsonValue block : result.get("content").items()) {
      result = block.get("type").is("tool-result") ? block : result;
    }
    return new ToolResult(result.get("isError").isTrue(), result.get("content"));
  }

  static String callId(JsonValue data) {
    JsonValue id = data.get("message").get("source").get("callId");
    return (id.isPresent() ? id : data.get("callId")).text();
  }

  /** Returns the reason that the person typed for sending a plan back. */
  Optional<String> refusal(String tool) {
    if (!failed || !tool.equals("exit_plan_mode")) {
      return Optional.empty();
    }
    Matcher feedback = PLAN_FEEDBACK.matcher(Messages.text(content).strip());
    return feedback.matches() ? Optional.of(feedback.group(1)) : Optional.empty();
  }

  /** Returns the answers that the person typed to the agent's questions. */
  List<String> typedAnswers(String tool) {
    return tool.equals("ask_user_question") ? typedAnswersIn(Messages.text(content)) : List.of();
  }

  /** An option that was only selected is the agent's wording, and is left out. */
  static List<String> typedAnswersIn(String json) {
    return Records.parse(json, ANSWERS).get("answers").items().stream()
        .map(answer -> answer.get("custom").text())
        .toList();
  }
}
