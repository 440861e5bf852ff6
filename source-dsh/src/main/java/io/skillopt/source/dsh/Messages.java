package io.skillopt.source.dsh;

import io.skillopt.api.source.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** Finds an event's message and its text, in every version of the log. */
final class Messages {
  private Messages() {}

  /** Early logs, and calls made in code mode, have the message's fields in the data itself. */
  static JsonValue of(JsonValue data) {
    return data.get("message").isPresent() ? data.get("message") : data;
  }

  /** Joins the visible blocks. Reasoning blocks have a text too. */
  static String text(JsonValue content) {
    List<String> texts = new ArrayList<>();
    for (JsonValue block : content.items()) {
      if (block.get("type").is("text")) {
        texts.add(block.get("text").text());
      }
    }
    return String.join("\n", texts);
  }
}
