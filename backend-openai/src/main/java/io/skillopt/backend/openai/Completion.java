package io.skillopt.backend.openai;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.ReplyJson;
import java.util.List;
import java.util.Optional;

/** One chat completion, read for its visible text, its tool calls and its usage. */
record Completion(JsonValue choice, JsonValue usage, boolean fromOllama) {
  private static final String OPEN = "<think>";
  private static final String CLOSE = "</think>";
  private static final String CALL = "<tool_call>";

  static Optional<Completion> of(JsonValue body) {
    return body.get("choices").items().isEmpty() ? Optional.empty() : Optional.of(first(body));
  }

  /** Reads a body's first choice, which may be missing, and its usage. */
  static Completion first(JsonValue body) {
    JsonValue choices = body.get("choices");
    return new Completion(
        choices.items().stream().findFirst().orElse(choices),
        body.get("usage"),
        body.get("system_fingerprint").is("fp_ollama"));
  }

  JsonValue message() {
    return choice.get("message");
  }

  List<JsonValue> toolCalls() {
    return message().get("tool_calls").items();
  }

  /** Returns the tool of a well-formed call that the server left in the text, or empty text. */
  String unparsedToolCall() {
    String text = text();
    int open = text.indexOf(CALL);
    return open < 0
        ? ""
        : ReplyJson.objectWith(text.substring(open), "name")
            .map(call -> ReplyJson.text(call, "name"))
            .orElse("");
  }

  boolean isCutOff() {
    return choice.get("finish_reason").text().equals("length");
  }

  /** Returns whether the model stopped of its own accord without a word. */
  boolean isEmpty() {
    return choice.get("finish_reason").is("stop") && text().isEmpty() && !isRefused();
  }

  /** Returns the input tokens that the server says it had cached, or 0. */
  long cachedTokens() {
    return usage.get("prompt_tokens_details").get("cached_tokens").number();
  }

  /** Returns the reported input tokens, or -1. */
  long inputTokens() {
    return reported("prompt_tokens");
  }

  /** Returns the reported output tokens, or -1. Some servers count reasoning only in the total. */
  long outputTokens() {
    long completion = reported("completion_tokens");
    return inputTokens() < 0
        ? completion
        : Math.max(completion, reported("total_tokens") - inputTokens());
  }

  /** Throws if the server stopped the model, which leaves no answer or only part of one. */
  void requireFinished() throws BackendException {
    String reason = choice.get("finish_reason").text();
    if (isRefused()) {
      throw BackendException.refused("the model or its content filter refused the request");
    }
    if (List.of("insufficient_system_resource", "error", "abort").contains(reason)) {
      throw BackendException.retryable("the server broke off the reply: " + reason);
    }
  }

  private boolean isRefused() {
    return choice.get("finish_reason").is("content_filter")
        || !message().get("refusal").text().isBlank();
  }

  String text() {
    JsonValue content = message().get("content");
    StringBuilder text = new StringBuilder(content.text());
    for (JsonValue part : content.items()) {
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

  private long reported(String key) {
    return usage.get(key).isNumber() ? usage.get(key).number() : -1;
  }
}
