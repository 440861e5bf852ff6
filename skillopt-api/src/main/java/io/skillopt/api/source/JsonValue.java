package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that forgives: what is absent, null or of another type reads as empty, zero or
 * false. Bad UTF-8 and lone surrogates in its texts have become U+FFFD.
 */
public final class JsonValue {
  private static final JsonValue ABSENT = new JsonValue(null);
  private static final String USUAL_TIME = "0000-00-00T00:00:00.000Z";
  private static final double FIRST_MILLISECONDS = 1e11;

  private final @Nullable Object value;

  private JsonValue(@Nullable Object value) {
    this.value = value;
  }

  /** Wraps plain maps, lists, strings, numbers and booleans, as {@link #plain()} gives them. */
  public static JsonValue of(@Nullable Object plain) {
    return plain == null ? ABSENT : new JsonValue(plain);
  }

  /**
   * Parses one document. It is empty if the text is not JSON, is unwanted or passes a limit of
   * {@link JsonLines}.
   */
  public static Optional<JsonValue> parse(String json, JsonFields fields) {
    try {
      return parse(new ByteArrayInputStream(json.getBytes(UTF_8)), fields);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Like {@link #parse(String, JsonFields)}, for the whole of a file. */
  public static Optional<JsonValue> parse(Path file, JsonFields fields) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return parse(in, fields);
    }
  }

  private static Optional<JsonValue> parse(InputStream in, JsonFields fields) throws IOException {
    try {
      JsonScanner scanner = new JsonScanner(new JsonBytes(in), false);
      Object value = scanner.record(fields);
      return scanner.wasDropped() ? Optional.empty() : Optional.of(of(value));
    } catch (BadJson e) {
      return Optional.empty();
    }
  }

  /** Returns the value itself: a changeable map or list, a string, a number, a boolean or null. */
  public @Nullable Object plain() {
    return value;
  }

  /** Returns whether it is there and not null. */
  public boolean isPresent() {
    return value != null;
  }

  /** Returns a field of an object. */
  public JsonValue get(String key) {
    return value instanceof Map<?, ?> object ? of(object.get(key)) : ABSENT;
  }

  /** Returns the elements of an array. */
  public List<JsonValue> items() {
    List<?> array = value instanceof List<?> list ? list : List.of();
    List<JsonValue> items = new ArrayList<>(array.size());
    for (int i = 0; i < array.size(); i++) {
      items.add(of(array.get(i)));
    }
    return items;
  }

  /** Returns whether it is a string. */
  public boolean isText() {
    return value instanceof String;
  }

  /** Returns whether it is this string. */
  public boolean is(String text) {
    return text.equals(value);
  }

  /** Returns the string. */
  public String text() {
    return value instanceof String text ? text : "";
  }

  /** Returns whether it is a number. */
  public boolean isNumber() {
    return value instanceof Number;
  }

  /** Returns the number, without its fraction. */
  public long number() {
    return value instanceof Number number ? number.longValue() : 0;
  }

  /** Returns whether it is {@code true}. */
  public boolean isTrue() {
    return value instanceof Boolean flag && flag;
  }

  /**
   * Returns the time in an ISO 8601 string with a zone, or in a number of seconds or milliseconds
   * since the epoch. A number too small to be a day after March 1973 in milliseconds is seconds.
   */
  public Optional<Instant> time() {
    if (value instanceof Number number) {
      double count = number.doubleValue();
      boolean seconds = Math.abs(count) < FIRST_MILLISECONDS;
      return Optional.of(Instant.ofEpochMilli(seconds ? Math.round(count * 1000) : number()));
    }
    if (!isText()) {
      return Optional.empty();
    }
    try {
      String text = text();
      return Optional.of(isUsualTime(text) ? usualTime(text) : anyTime(text));
    } catch (DateTimeException | ArithmeticException e) {
      return Optional.empty();
    }
  }

  private static Instant anyTime(String text) {
    String iso = text.replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
    return Instant.ofEpochMilli(OffsetDateTime.parse(iso).toInstant().toEpochMilli());
  }

  private static boolean isUsualTime(String text) {
    boolean usual = text.length() == USUAL_TIME.length();
    for (int i = 0; usual && i < text.length(); i++) {
      char c = text.charAt(i);
      usual = USUAL_TIME.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
    }
    return usual;
  }

  /** The JDK's formatter takes longer over a timestamp than the scanner over the rest of a line. */
  private static Instant usualTime(String text) {
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10))
        .atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19))
        .toInstant(ZoneOffset.UTC)
        .plusMillis(digits(text, 20, 23));
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
