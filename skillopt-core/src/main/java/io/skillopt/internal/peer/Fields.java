package io.skillopt.internal.peer;

import io.skillopt.support.Node;
import io.skillopt.support.text.Sentences;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One JSON object that a person may have written. Keys and words match in any letter case, text is
 * cleaned as it is read, and an {@link IllegalArgumentException} names the key at fault.
 */
public final class Fields {
  private final Map<?, ?> fields;
  private final UnaryOperator<String> clean;

  public Fields(Node object, UnaryOperator<String> clean) {
    if (object.isPresent() && !(object.value() instanceof Map)) {
      throw new IllegalArgumentException("it must be an object in { }");
    }
    fields = object.value() instanceof Map<?, ?> written ? withPlainKeys(written) : Map.of();
    this.clean = clean;
  }

  public Node node(String key) {
    return new Node(fields.get(key));
  }

  public boolean has(String key) {
    return node(key).isPresent();
  }

  public boolean isTrue(String key) {
    return Boolean.TRUE.equals(node(key).value());
  }

  /** Returns a text, a number as its digits, or empty text. */
  public String text(String key) {
    return text(key, node(key));
  }

  /** Returns a list of texts. A single text is a list of one. */
  public List<String> texts(String key) {
    Node node = node(key);
    List<String> texts = new ArrayList<>();
    for (Node item : node.value() instanceof List ? node.items() : List.of(node)) {
      if (item.isPresent()) {
        texts.add(text(key, item));
      }
    }
    return texts;
  }

  public Fields object(String key) {
    if (has(key) && !(node(key).value() instanceof Map)) {
      throw new IllegalArgumentException("\"" + key + "\" must be an object in { }");
    }
    return new Fields(node(key), clean);
  }

  public List<Fields> objects(String key) {
    try {
      return node(key).items(item -> new Fields(item, clean));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("\"" + key + "\" must be a list of objects", e);
    }
  }

  /** Returns a text without its spacing and in lower case. */
  public String word(String key) {
    return text(key).strip().toLowerCase(Locale.ROOT);
  }

  public <E extends Enum<E>> E choice(String key, E fallback) {
    String word = word(key);
    if (word.isEmpty()) {
      return fallback;
    }
    List<String> names = new ArrayList<>();
    for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
      if (choice.name().equalsIgnoreCase(word)) {
        return choice;
      }
      names.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw new IllegalArgumentException(
        "\"%s\" must be one of %s, not \"%s\""
            .formatted(key, String.join(", ", names), Sentences.cut(word, 40)));
  }

  public Instant time(String key) {
    try {
      return has(key) ? Instant.parse(text(key).strip()) : Instant.EPOCH;
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "\"" + key + "\" must be a time such as 2026-01-31T09:30:00Z", e);
    }
  }

  private static Map<?, ?> withPlainKeys(Map<?, ?> written) {
    Map<String, Object> plain = new HashMap<>(2 * written.size());
    for (Map.Entry<?, ?> field : written.entrySet()) {
      plain.put(String.valueOf(field.getKey()).strip().toLowerCase(Locale.ROOT), field.getValue());
    }
    return plain;
  }

  private String text(String key, Node node) {
    Object value = node.value();
    if (value instanceof Map || value instanceof List) {
      throw new IllegalArgumentException("\"" + key + "\" must be text");
    }
    return value == null ? "" : clean.apply(value.toString());
  }
}
