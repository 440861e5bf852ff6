package io.skillopt.support;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A parsed JSON value. What is absent or null reads as empty, zero or false; a value of another
 * type throws {@link IllegalArgumentException}.
 */
public record Node(@Nullable Object value) {
  public boolean isPresent() {
    return value != null;
  }

  public Node get(String key) {
    return new Node(as(Map.class, Map.of(), "an object").get(key));
  }

  public Map<String, Node> fields() {
    Map<String, Node> fields = new LinkedHashMap<>();
    Map<?, ?> object = as(Map.class, Map.of(), "an object");
    object.forEach((key, field) -> fields.put(String.valueOf(key), new Node(field)));
    return fields;
  }

  public List<Node> items() {
    List<?> items = as(List.class, List.of(), "a list");
    return items.stream().map(Node::new).toList();
  }

  public <T> List<T> items(Function<Node, T> reader) {
    return items().stream().map(reader).toList();
  }

  public String text() {
    return as(String.class, "", "text");
  }

  /** Returns a path, which {@link #mapTexts} may have made one already. */
  public Path path() {
    return value instanceof Path path ? path : Path.of(text());
  }

  /** Returns a copy in which each text under one of these keys, at any depth, is changed. */
  public Node mapTexts(Set<String> keys, BiFunction<String, String, Object> change) {
    return new Node(mapped("", keys, change));
  }

  private @Nullable Object mapped(
      String key, Set<String> keys, BiFunction<String, String, Object> change) {
    if (value instanceof Map) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      fields().forEach((name, field) -> object.put(name, field.mapped(name, keys, change)));
      return object;
    }
    if (value instanceof List) {
      List<@Nullable Object> list = new ArrayList<>();
      items().forEach(item -> list.add(item.mapped(key, keys, change)));
      return list;
    }
    return value instanceof String text && keys.contains(key) ? change.apply(key, text) : value;
  }

  public Number number() {
    return as(Number.class, 0, "a number");
  }

  public boolean flag() {
    return as(Boolean.class, false, "true or false");
  }

  public <E extends Enum<E>> E word(Class<E> type) {
    return Enum.valueOf(type, text().toUpperCase(Locale.ROOT));
  }

  private <T> T as(Class<T> type, T absent, String wanted) {
    if (value != null && !type.isInstance(value)) {
      throw new IllegalArgumentException("expected " + wanted);
    }
    return value == null ? absent : type.cast(value);
  }

  public int integer() {
    return number().intValue();
  }

  /** Returns a time in ISO 8601, or the epoch if it is absent. */
  public Instant time() {
    return isPresent() ? Instant.parse(text()) : Instant.EPOCH;
  }
}
