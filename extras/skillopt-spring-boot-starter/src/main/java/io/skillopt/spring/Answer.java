package io.skillopt.spring;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/**
 * Tells a model's answer from its reasoning. A model that thinks gives its thoughts as results
 * before the answer. In a stream each is a part of its own, known only by a mark in its metadata.
 */
final class Answer {
  private Answer() {}

  /** Returns the answer's text in a response, or in one part of a stream. */
  static String in(@Nullable ChatResponse response) {
    return Stream.ofNullable(response)
        .flatMap(chat -> chat.getResults().stream())
        .map(Generation::getOutput)
        .filter(message -> !isThought(message.getMetadata()))
        .map(message -> Objects.toString(message.getText(), ""))
        .reduce("", (earlier, later) -> later);
  }

  private static boolean isThought(Map<String, Object> metadata) {
    return metadata.containsKey("signature")
        || Stream.of("thinking", "isThought").map(metadata::get).anyMatch(Boolean.TRUE::equals);
  }
}
