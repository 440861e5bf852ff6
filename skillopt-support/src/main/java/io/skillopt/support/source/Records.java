package io.skillopt.support.source;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads what the records of most agents have in common. */
public final class Records {
  private Records() {}

  /** Returns a message's content if that is a string, or else its text blocks on a line each. */
  public static String text(JsonValue content) {
    List<String> texts = new ArrayList<>();
    for (JsonValue block : content.items()) {
      if (block.get("type").is("text")) {
        texts.add(block.get("text").text());
      }
    }
    return content.isText() ? content.text() : String.join("\n", texts);
  }

  /** Returns the JSON in a text, which is absent if there is none. */
  public static JsonValue parse(String text, JsonFields fields) {
    return JsonValue.parse(text, fields).orElse(JsonValue.of(null));
  }

  /** Returns the JSON in a file, which is absent if the file is missing, unreadable or broken. */
  public static JsonValue parse(Path file, JsonFields fields) {
    try {
      return JsonValue.parse(file, fields).orElse(JsonValue.of(null));
    } catch (IOException unreadable) {
      return JsonValue.of(null);
    }
  }

  /** Warns of the lines that were passed over, if there were any. */
  public static void reportDamage(Harvest harvest, JsonLines lines, String code, Path file) {
    if (lines.damage().isPresent()) {
      harvest.warn(Warning.of(code, file, lines.damage().get() + "; the rest was read"));
    }
  }
}
