package io.skillopt.memory;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The store's JSON files as plain maps, so that fields we do not know are written back. */
final class JsonFiles {

  private JsonFiles() {}

  /** Returns a file's object, which is empty if the file is missing or blank. */
  static Map<String, @Nullable Object> read(Folder folder, String name) throws IOException {
    String text = folder.read(name);
    if (text.isBlank()) {
      return new LinkedHashMap<>();
    }
    try {
      Object value = Json.parseExactly(text).value();
      if (!(value instanceof Map)) {
        throw new JsonParseException(null, "not an object");
      }
      return object(value);
    } catch (JsonProcessingException e) {
      String where = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw SkilloptException.failed(
          "memory_unreadable",
          folder.resolve(name) + " is not a JSON object" + where + "; mend it or move it away",
          e);
    }
  }

  /** Returns the value if it is an object, and a new empty one otherwise. */
  @SuppressWarnings("unchecked") // Every map here has texts as keys.
  static Map<String, @Nullable Object> object(@Nullable Object value) {
    return value instanceof Map ? (Map<String, @Nullable Object>) value : new LinkedHashMap<>();
  }

  static void write(Folder folder, String name, Map<String, @Nullable Object> object)
      throws IOException {
    folder.write(name, Json.pretty(object).stripTrailing());
  }
}
