package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a JSON record that a source needs. The rest is passed over without being decoded or
 * held, which is what makes tool results cheap. Immutable; keep one in a constant.
 */
public final class JsonFields {
  private static final JsonFields ALL = new JsonFields("", List.of());

  private final String name;
  private final byte[] encodedName;
  private final JsonFields[] children;
  private final List<String> unwanted;

  private JsonFields(String name, List<List<String>> paths) {
    this.name = name;
    encodedName = name.getBytes(UTF_8);
    Map<String, List<List<String>>> below = new LinkedHashMap<>();
    if (!paths.contains(List.<String>of())) {
      for (List<String> path : paths) {
        below.putIfAbsent(path.get(0), new ArrayList<>());
        Objects.requireNonNull(below.get(path.get(0))).add(path.subList(1, path.size()));
      }
    }
    List<JsonFields> named = new ArrayList<>();
    for (Map.Entry<String, List<List<String>>> child : below.entrySet()) {
      named.add(new JsonFields(child.getKey(), child.getValue()));
    }
    children = named.toArray(new JsonFields[0]);
    unwanted = List.of();
  }

  private JsonFields(JsonFields original, JsonFields[] children, List<String> unwanted) {
    name = original.name;
    encodedName = original.encodedName;
    this.children = children;
    this.unwanted = unwanted;
  }

  /** Keeps everything. */
  public static JsonFields all() {
    return ALL;
  }

  /**
   * Keeps what lies at these dotted paths, whole. A path goes through arrays and keeps a plain
   * value that it meets on the way: {@code message.content.text} keeps {@code content} if that is a
   * string, and the {@code text} of each block if it is an array.
   */
  public static JsonFields of(String... paths) {
    List<List<String>> split = new ArrayList<>();
    for (String path : paths) {
      split.add(List.of(path.split("\\.", -1)));
    }
    return new JsonFields("", split);
  }

  /**
   * Returns a copy for which a record is of no interest if it has one of these strings at a path.
   * Wherever in its line that shows, the record is dropped and the rest is only searched for its
   * end, which is several times quicker than following its structure.
   *
   * @param path one of those given to {@link #of}
   */
  public JsonFields unless(String path, String... values) {
    return unless(List.of(path.split("\\.", -1)), List.of(values));
  }

  private JsonFields unless(List<String> path, List<String> values) {
    if (path.isEmpty() && keepsAll()) {
      List<String> all = new ArrayList<>(unwanted);
      all.addAll(values);
      return new JsonFields(this, children, List.copyOf(all));
    }
    for (int i = 0; i < children.length && !path.isEmpty(); i++) {
      if (children[i].name.equals(path.get(0))) {
        JsonFields[] changed = children.clone();
        changed[i] = children[i].unless(path.subList(1, path.size()), values);
        return new JsonFields(this, changed, unwanted);
      }
    }
    throw new IllegalArgumentException("the path must be one of those that are kept");
  }

  boolean rejects(String value) {
    return !unwanted.isEmpty() && unwanted.contains(value);
  }

  String name() {
    return name;
  }

  boolean keepsAll() {
    return children.length == 0;
  }

  @Nullable JsonFields child(byte[] key, int length) {
    for (JsonFields child : children) {
      if (child.encodedName.length == length
          && Arrays.equals(child.encodedName, 0, length, key, 0, length)) {
        return child;
      }
    }
    return null;
  }
}
