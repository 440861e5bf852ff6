package io.skillopt.source.copilot;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays VS Code's log of changes to one JSON object. {@code kind} 0 gives the whole object; 1
 * sets the path {@code k}; 2 appends to the array there, first cutting it at {@code i}; 3 deletes.
 * An operation whose path leads nowhere is passed over.
 */
final class OperationLog {
  /** A value may belong anywhere in the object, so every tail of a wanted path is kept of it. */
  static final JsonFields FIELDS =
      JsonFields.of(
          Stream.concat(
                  Stream.of("kind", "k", "i"), Chat.PATHS.stream().flatMap(OperationLog::tails))
              .toArray(String[]::new));

  private OperationLog() {}

  private static Stream<String> tails(String path) {
    int dot = path.indexOf('.');
    return Stream.concat(
        Stream.of("v." + path), dot < 0 ? Stream.empty() : tails(path.substring(dot + 1)));
  }

  static JsonValue replay(JsonLines lines) throws IOException {
    JsonValue state = JsonValue.of(null);
    while (lines.next()) {
      JsonValue operation = lines.record();
      if (operation.get("kind").isNumber() && operation.get("kind").number() == 0) {
        state = operation.get("v");
      } else {
        apply(operation, state);
      }
    }
    return state;
  }

  private static void apply(JsonValue operation, JsonValue state) {
    List<JsonValue> path = operation.get("k").items();
    if (path.isEmpty()) {
      return;
    }
    JsonValue parent = state;
    for (JsonValue key : path.subList(0, path.size() - 1)) {
      parent = child(parent, key);
    }
    JsonValue key = path.get(path.size() - 1);
    long kind = operation.get("kind").number();
    if (kind == 1 || kind == 3) {
      set(parent, key, kind == 1 ? operation.get("v").plain() : null);
    } else if (kind == 2) {
      if (!child(parent, key).isPresent()) {
        set(parent, key, new ArrayList<>());
      }
      append(elements(child(parent, key)), operation);
    }
  }

  private static void append(List<@Nullable Object> array, JsonValue operation) {
    long from = operation.get("i").isNumber() ? operation.get("i").number() : array.size();
    if (from >= 0) {
      array.subList((int) Math.min(from, array.size()), array.size()).clear();
      array.addAll(elements(operation.get("v")));
    }
  }

  private static JsonValue child(JsonValue parent, JsonValue key) {
    return isIndex(parent, key)
        ? JsonValue.of(elements(parent).get((int) key.number()))
        : parent.get(key.text());
  }

  @SuppressWarnings("unchecked") // JsonValue.plain() promises a changeable map of plain values.
  private static void set(JsonValue parent, JsonValue key, @Nullable Object value) {
    if (isIndex(parent, key)) {
      elements(parent).set((int) key.number(), value);
    } else if (key.isText() && parent.plain() instanceof Map<?, ?> object) {
      ((Map<String, @Nullable Object>) object).put(key.text(), value);
    }
  }

  private static boolean isIndex(JsonValue parent, JsonValue key) {
    return key.isNumber() && key.number() >= 0 && key.number() < elements(parent).size();
  }

  @SuppressWarnings("unchecked") // JsonValue.plain() promises a changeable list of plain values.
  private static List<@Nullable Object> elements(JsonValue array) {
    return array.plain() instanceof List<?> list
        ? (List<@Nullable Object>) list
        : new ArrayList<>();
  }
}
