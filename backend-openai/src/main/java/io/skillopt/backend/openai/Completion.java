package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.BackendException;
import java.util.List;
import java.util.Optional;

/** One chat completion, read for its visible text, its tool calls and its usage. */
record Completion(Json choice, Json usage) {
  private static final String OPEN = "<think>";
  private static final String CLOSE = "</think>";
  private static final String CALL = "<tool_call>";

  static Optional<Completion> of(Json body) {
    return body.get("choices").items().stream()
        .findFirst()
        .map(choice -> new Completion(choice, body.get("usage")));
  }

  Json message() {
    return choice.get("message");
  }

  List<Json> toolCalls() {
    return message().get("tool_calls").items();
  }

  /** Returns the tool of a well-formed call that the server left in the text, or empty text. */
  String unparsedToolCall() {
    String text = text();
    int open = text.indexOf(CALL);
    return open < 0
        ? ""
        : Json.parse(text.substring(open + CALL.length()).getBytes(UTF_8)).get("name").text();
  }

  boolean isCutOff() {
    return choice.get("finish_reason").text().equals("length");
  }

  /** Returns the reported input tokens, or -1. */
  long inputTokens() {
    return usage.get("prompt_tokens").number(-1);
  }

  /** Returns the reported output tokens, or -1. Some servers count reasoning only in the total. */
  long outputTokens() {
    long completion = usage.get("completion_tokens").number(-1);
    return inputTokens() < 0
        ? completion
        : Math.max(completion, usage.get("total_tokens").number(-1) - inputTokens());
  }

  /** Throws if the server stopped the model, which leaves no answer or only part of one. */
  void requireFinished() throws BackendException {
    String reason = choice.get("finish_reason").text();
    if (reason.equals("content_filter") || !message().get("refusal").text().isBlank()) {
      throw BackendException.failed("the model or its content filter refused the request");
    }
    if (List.of("insufficient_system_resource", "error", "abort").contains(reason)) {
      throw BackendException.retryable("the server broke off the reply: " + reason);
    }
  }

  String text() {
    Json content = message().get("content");
    StringBuilder text = new StringBuilder(content.text());
    for (Json part : content.items()) {
      if (part.get("type").text().equals("text")) {
        text.append(part.get("text").text());
      }
    }
    return withoutThinking(text.toString()).strip();
  }

  private static String withoutThinking(String text) {
    int from = 0;
    // Where the chat template opens the block, the reply has only its end, which ends a line.
    int loneClose = (text + "\n").replace('\r', '\n').indexOf(CLOSE + "\n");
    if (loneClose >= 0 && text.lastIndexOf(OPEN, loneClose) < 0) {
      from = loneClose + CLOSE.length();
    }
    StringBuilder visible = new StringBuilder();
    for (int open = text.indexOf(OPEN, from); open >= 0; open = text.indexOf(OPEN, from)) {
      int close = text.indexOf(CLOSE, open);
      if (close < 0) {
        // A block that never ends is all thought. Later in an answer, the tag is just a word.
        if (visible.toString().isBlank() && text.substring(from, open).isBlank()) {
          return "";
        }
        break;
      }
      visible.append(text, from, open);
      from = close + CLOSE.length();
    }
    return visible.append(text, from, text.length()).toString();
  }
}
