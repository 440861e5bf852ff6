package io.skillopt.source.dsh;

import io.skillopt.api.source.JsonValue;
import io.skillopt.support.source.Records;

/** Finds an event's message and its text, in every version of the log. */
final class Messages {
  private Messages() {}

  /** Early logs, and calls made in code mode, have the message's fields in the data itself. */
  static JsonValue of(JsonValue data) {
    return data.get("message").isPresent() ? data.get("message") : data;
  }

  /** Joins the visible blocks. DSH writes no content as a plain string. */
  static String text(JsonValue content) {
    return content.isText() ? "" : Records.text(content);
  }
}
