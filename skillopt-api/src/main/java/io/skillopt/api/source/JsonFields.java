package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
  private final JsonFields[][] byLength;
  private final @Nullable Predicate<JsonValue> unwanted;
  private final @Nullable List<String> openings;
  private final int longest;
  private final @Nullable Predicate<JsonValue> enough;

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
    byLength = byLength(children);
    unwanted = null;
    openings = null;
    longest = 0;
    enough = null;
  }

  private JsonFields(
      JsonFields original,
      JsonFields[] children,
      @Nullable Predicate<JsonValue> unwanted,
      @Nullable List<String> openings,
      int longest,
      @Nullable Predicate<JsonValue> enough) {
    this.longest = longest;
    this.enough = enough;
    name = original.name;
    encodedName = original.encodedName;
    this.children = children;
    byLength = byLength(children);
    this.unwanted = unwanted;
    this.openings = openings;
  }

  /** Groups children by the length of their names, so that a key is compared with few. */
  private static JsonFields[][] byLength(JsonFields[] children) {
    JsonFields[][] groups = {};
    for (JsonFields child : children) {
      int length = child.encodedName.length;
      groups = Arrays.copyOf(groups, Math.max(groups.length, length + 1));
      JsonFields[] group = groups[length] == null ? new JsonFields[0] : groups[length];
      groups[length] = Arrays.copyOf(group, group.length + 1);
      groups[length][group.length] = child;
    }
    return groups;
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
      split.add(split(path));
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
    Set<String> unwanted = Set.copyOf(List.of(values));
    return unless(path, value -> value.isText() && unwanted.contains(value.text()));
  }

  /**
   * Like {@link #unless(String, String...)}, with a test of the chosen fields at a path.
   *
   * @param path one of those given to {@link #of}, or the start of one
   */
  public JsonFields unless(String path, Predicate<JsonValue> unwanted) {
    return changed(
        split(path),
        field ->
            new JsonFields(
                field,
                field.children,
                field.unwanted == null ? unwanted : field.unwanted.or(unwanted),
                field.openings,
                field.longest,
                field.enough));
  }

  /**
   * Returns a copy that keeps a string at a path only if it starts in one of these ways. Any other
   * string there reads as absent, and is passed over from the first byte that differs.
   *
   * @param path one of those given to {@link #of}, or the start of one
   * @param openings ASCII text, which matches only where the file writes it without escapes
   */
  public JsonFields onlyStarting(String path, List<String> openings) {
    return changed(
        split(path),
        field ->
            new JsonFields(
                field,
                field.children,
                field.unwanted,
                List.copyOf(openings),
                field.longest,
                field.enough));
  }

  /**
   * Returns a copy that keeps only about so many bytes of a string at a path. One that was cut ends
   * in an ellipsis, {@code …}.
   *
   * @param path one of those given to {@link #of}, or the start of one
   */
  public JsonFields startOf(String path, int bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("at least one byte must be kept");
    }
    return changed(
        split(path),
        field ->
            new JsonFields(
                field, field.children, field.unwanted, field.openings, bytes, field.enough));
  }

  /**
   * Returns a copy for which a line's record is complete as soon as the fields read so far pass a
   * test. As with {@link #unless}, the rest of the line is only searched for its end. The test must
   * fail while any field that could matter is still absent, since keys come in any order.
   */
  public JsonFields until(Predicate<JsonValue> enough) {
    return new JsonFields(this, children, unwanted, openings, longest, enough);
  }

  boolean isSatisfiedBy(Object record) {
    return enough != null && enough.test(JsonValue.of(record));
  }

  /** Returns how many bytes of a string here are kept, or 0 for all. */
  int longest() {
    return longest;
  }

  private JsonFields changed(List<String> path, UnaryOperator<JsonFields> change) {
    if (path.isEmpty()) {
      return change.apply(this);
    }
    for (int i = 0; i < children.length; i++) {
      if (children[i].name.equals(path.get(0))) {
        JsonFields[] changed = children.clone();
        changed[i] = children[i].changed(path.subList(1, path.size()), change);
        return new JsonFields(this, changed, unwanted, openings, longest, enough);
      }
    }
    throw new IllegalArgumentException("the path must be one of those that are kept");
  }

  private static List<String> split(String path) {
    return List.of(path.split("\\.", -1));
  }

  /** Returns how a string here must start to be kept, or null if any is kept. */
  @Nullable List<String> openings() {
    return openings;
  }

  boolean rejects(@Nullable Object value) {
    return unwanted != null && unwanted.test(JsonValue.of(value));
  }

  String name() {
    return name;
  }

  boolean keepsAll() {
    return children.length == 0;
  }

  @Nullable JsonFields child(byte[] key, int from, int to) {
    int length = to - from;
    if (length >= byLength.length || byLength[length] == null) {
      return null;
    }
    for (JsonFields child : byLength[length]) {
      int same = 0;
      while (same < length && child.encodedName[same] == key[from + same]) {
        same++;
      }
      if (same == length) {
        return child;
      }
    }
    return null;
  }
}
