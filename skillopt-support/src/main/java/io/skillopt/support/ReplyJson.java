package io.skillopt.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds JSON objects in a model's reply: bare, in an array, wrapped, fenced or amid prose. */
public final class ReplyJson {
  /** Keeps a reply full of unmatched brackets from costing quadratic time. */
  private static final int MAX_FALSE_STARTS = 200;

  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private ReplyJson() {}

  /**
   * Returns the objects in order. An object that holds a list of objects under {@code edits}, or as
   * its only field, stands for that list. The whole objects of a broken array are kept.
   */
  public static List<Node> objects(String reply) {
    List<Node> found = new ArrayList<>();
    outermost(reply).forEach(object -> unwrap(object, found));
    return found;
  }

  private static List<Node> outermost(String reply) {
    List<Node> found = new ArrayList<>();
    char[] text = reply.toCharArray();
    int falseStarts = 0;
    int at = reply.indexOf('{');
    while (at >= 0 && falseStarts < MAX_FALSE_STARTS) {
      int length = 1;
      try (JsonParser parser = LENIENT.createParser(text, at, text.length - at)) {
        parser.nextToken();
        found.add(new Node(Json.read(parser)));
        length = (int) parser.currentLocation().getCharOffset();
      } catch (IOException e) {
        falseStarts++;
      }
      at = reply.indexOf('{', at + length);
    }
    return found;
  }

  /** Returns a field as text, whichever scalar the model chose, or empty text. */
  public static String text(Node object, String key) {
    Object value = object.get(key).value();
    return value == null || value instanceof Map || value instanceof List
        ? ""
        : value.toString().strip();
  }

  private static void unwrap(Node object, List<Node> found) {
    Map<String, Node> fields = object.fields();
    Node inner = fields.size() == 1 ? fields.values().iterator().next() : object.get("edits");
    if (inner.value() instanceof List<?> items && items.stream().allMatch(Map.class::isInstance)) {
      found.addAll(inner.items());
    } else {
      found.add(object);
    }
  }

  /** Returns the first object that has a key, just as it stands in the reply. */
  public static Optional<Node> objectWith(String reply, String key) {
    return outermost(reply).stream().filter(object -> object.fields().containsKey(key)).findFirst();
  }

  /** Returns the last object that has a key, which is the answer if a draft stands before it. */
  public static Optional<Node> lastWith(String reply, String key) {
    return outermost(reply).stream()
        .filter(object -> object.fields().containsKey(key))
        .reduce((first, last) -> last);
  }

  /** Returns a field that should be a list as one: a single value is a list of one. */
  public static List<Node> list(Node object, String key) {
    Node field = object.get(key);
    return field.value() instanceof List
        ? field.items()
        : field.isPresent() ? List.of(field) : List.of();
  }

  /** Returns the last object, just as it stands in the reply. */
  public static Optional<Node> lastObject(String reply) {
    return outermost(reply).stream().reduce((first, last) -> last);
  }
}
