package io.skillopt.source.opencode;

import io.skillopt.api.source.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A call of a tool, and the words that the person typed in reply to it. */
record ToolCall(String name, JsonValue state) {
  private static final String FEEDBACK =
      "The user rejected permission to use this specific tool call with the following feedback: ";

  /** OpenCode 2 records these refusals of its own just as it does the person's. */
  private static final List<String> AUTOMATIC =
      List.of("Permission denied:", "This non-interactive run cannot ask");

  static Optional<ToolCall> of(JsonValue part) {
    return (part.get("type").is("tool")
            ? Stream.of(part.get("tool"), part.get("name"))
            : Stream.of(part.get("toolInvocation").get("toolName")))
        .filter(JsonValue::isText)
        .findFirst()
        .map(name -> new ToolCall(name.text(), part.get("state")));
  }

  /** Returns the name of the skill that it loads, which is absent for any other tool. */
  JsonValue skill() {
    JsonValue input = name.equals("skill") ? state.get("input") : JsonValue.of(null);
    return input.get("name").isText() ? input.get("name") : input.get("id");
  }

  Optional<String> refusal() {
    JsonValue error = state.get("error");
    String message = (error.text() + error.get("message").text()).replaceFirst("^Error: ", "");
    if (message.startsWith(FEEDBACK)) {
      message = message.substring(FEEDBACK.length());
    } else if (!error.get("type").is("permission.rejected")
        || AUTOMATIC.stream().anyMatch(message::startsWith)) {
      return Optional.empty();
    }
    return Optional.of(message.strip()).filter(reason -> !reason.isEmpty());
  }

  /** An option that was only selected is the agent's wording, and is left out. */
  List<String> typedAnswers() {
    if (!name.equals("question")) {
      return List.of();
    }
    List<String> offered =
        state.get("input").get("questions").items().stream()
            .flatMap(question -> question.get("options").items().stream())
            .map(option -> option.get("label").text())
            .toList();
    return state.get("metadata").get("answers").items().stream()
        .flatMap(answers -> answers.items().stream())
        .map(JsonValue::text)
        .filter(answer -> !answer.isBlank() && !offered.contains(answer))
        .toList();
  }
}
