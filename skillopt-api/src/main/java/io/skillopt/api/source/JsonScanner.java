package io.skillopt.api.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON from a stream and builds only the chosen fields. It follows the whole structure of a
 * record, so the answer cannot depend on the order of keys or on what a string contains. Null in
 * place of the fields means that a value is passed over.
 */
final class JsonScanner {
  private static final int BYTES_PER_VALUE = 64;
  private static final int LONGEST_NUMBER = 1000;
  private static final int DIGITS_IN_A_LONG = 18;

  private final JsonBytes bytes;
  private final boolean byLine;
  private final JsonText text = new JsonText();
  private final StringBuilder number = new StringBuilder();
  private boolean dropped;
  private boolean satisfied;

  /** With {@code byLine} a line feed ends a record; otherwise it is white space. */
  JsonScanner(JsonBytes bytes, boolean byLine) {
    this.bytes = bytes;
    this.byLine = byLine;
  }

  /** Passes over white space and a BOM, and returns whether the line or the input ends there. */
  boolean isBlank() throws IOException, BadJson {
    if (bytes.peek() == 0xef) {
      literal("\u00ef\u00bb\u00bf");
    }
    int next = nextToken();
    return next == '\n' || next == JsonBytes.END;
  }

  /** Returns whether the last record turned out to be unwanted, and was left unfinished. */
  boolean wasDropped() {
    return dropped;
  }

  /** Returns whether the last record had all that is wanted of it, and was left unfinished. */
  boolean wasSatisfied() {
    return satisfied;
  }

  /** Reads one value that fills the line or the input. It never takes the line feed. */
  @Nullable Object record(JsonFields fields) throws IOException, BadJson {
    text.startRecord();
    dropped = false;
    satisfied = false;
    if (isBlank()) {
      throw BadJson.syntax();
    }
    Object value = value(fields, 0);
    text.clear();
    if (!dropped && !satisfied && !isBlank()) {
      throw BadJson.syntax();
    }
    return value;
  }

  private @Nullable Object value(@Nullable JsonFields fields, int depth)
      throws IOException, BadJson {
    if (fields != null) {
      text.charge(BYTES_PER_VALUE);
    }
    Object value =
        switch (nextToken()) {
          case '"' -> string(fields);
          case '{' -> object(fields, deeper(depth));
          case '[' -> array(fields, deeper(depth));
          case 't' -> literal("true");
          case 'f' -> !literal("false");
          case 'n' -> {
            literal("null");
            yield null;
          }
          default -> number(fields != null);
        };
    dropped = dropped || (fields != null && fields.rejects(value));
    return value;
  }

  private static int deeper(int depth) throws BadJson {
    if (depth == JsonLines.MAX_DEPTH) {
      throw new BadJson("is nested more than " + JsonLines.MAX_DEPTH + " deep");
    }
    return depth + 1;
  }

  private @Nullable Object object(@Nullable JsonFields fields, int depth)
      throws IOException, BadJson {
    Map<String, @Nullable Object> object = fields == null ? null : new LinkedHashMap<>();
    bytes.advance();
    if (take('}')) {
      return object;
    }
    do {
      if (nextToken() != '"') {
        throw BadJson.syntax();
      }
      JsonFields child = key(fields);
      if (child == null
          && byLine
          && depth == 1
          && fields != null
          && object != null
          && fields.isSatisfiedBy(object)) {
        satisfied = true;
        return object;
      }
      String key =
          child == null ? "" : child.equals(JsonFields.all()) ? text.decode() : child.name();
      require(':');
      Object value = value(child, depth);
      if (object != null && child != null) {
        object.put(key, value);
      }
    } while (!dropped && take(','));
    require('}');
    return object;
  }

  private @Nullable Object array(@Nullable JsonFields fields, int depth)
      throws IOException, BadJson {
    List<@Nullable Object> array = fields == null ? null : new ArrayList<>();
    bytes.advance();
    if (take(']')) {
      return array;
    }
    do {
      Object value = value(fields, depth);
      if (array != null) {
        array.add(value);
      }
    } while (!dropped && take(','));
    require(']');
    return array;
  }

  private @Nullable String string(@Nullable JsonFields fields) throws IOException, BadJson {
    bytes.advance();
    String opening = fields == null ? null : opening(fields.openings());
    text.clear();
    if (fields == null || opening == null) {
      bytes.finishString(null);
      return null;
    }
    boolean cut = fields.longest() > 0 && bytes.startOfString(text, fields.longest());
    bytes.finishString(cut ? null : text);
    return opening.isEmpty() && !cut ? text.decode() : opening + text.decode() + (cut ? "…" : "");
  }

  /** Takes bytes of a string while they may be a wanted opening, and returns it if they are. */
  private @Nullable String opening(@Nullable List<String> wanted) throws IOException {
    if (wanted == null) {
      return "";
    }
    String taken = "";
    while (!wanted.contains(taken)) {
      int next = bytes.peek();
      String longer = taken + (char) next;
      if (next < ' ' || next == '"' || next == '\\' || !anyStartsWith(wanted, longer)) {
        return null;
      }
      taken = longer;
      bytes.advance();
    }
    return taken;
  }

  private static boolean anyStartsWith(List<String> texts, String start) {
    for (String text : texts) {
      if (text.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  /** Returns what is wanted of the value. Where all is, the key is left in the text. */
  private @Nullable JsonFields key(@Nullable JsonFields fields) throws IOException, BadJson {
    if (fields != null && !fields.keepsAll()) {
      return bytes.key(fields, text);
    }
    bytes.advance();
    text.clear();
    bytes.finishString(fields == null ? null : text);
    return fields == null ? null : JsonFields.all();
  }

  private @Nullable Object number(boolean keep) throws IOException, BadJson {
    number.setLength(0);
    takeInNumber('-');
    if (!takeInNumber('0')) {
      digits();
    }
    int wholeLength = number.length();
    if (takeInNumber('.')) {
      digits();
    }
    if (takeInNumber('e') || takeInNumber('E')) {
      if (!takeInNumber('+')) {
        takeInNumber('-');
      }
      digits();
    }
    if (!keep) {
      return null;
    }
    if (number.length() == wholeLength && wholeLength <= DIGITS_IN_A_LONG) {
      return Long.parseLong(number, 0, wholeLength, 10);
    }
    return Double.parseDouble(number.toString());
  }

  private void digits() throws IOException, BadJson {
    int start = number.length();
    for (int c = bytes.peek();
        c >= '0' && c <= '9' && number.length() < LONGEST_NUMBER;
        c = bytes.peek()) {
      number.append((char) c);
      bytes.advance();
    }
    if (number.length() == start) {
      throw BadJson.syntax();
    }
  }

  private boolean takeInNumber(char c) throws IOException {
    if (bytes.peek() != c) {
      return false;
    }
    number.append(c);
    bytes.advance();
    return true;
  }

  private boolean literal(String word) throws IOException, BadJson {
    for (int i = 0; i < word.length(); i++) {
      if (bytes.peek() != word.charAt(i)) {
        throw BadJson.syntax();
      }
      bytes.advance();
    }
    return true;
  }

  private void require(char c) throws IOException, BadJson {
    if (!dropped && !take(c)) {
      throw BadJson.syntax();
    }
  }

  private boolean take(char c) throws IOException {
    if (nextToken() != c) {
      return false;
    }
    bytes.advance();
    return true;
  }

  private int nextToken() throws IOException {
    while (true) {
      int c = bytes.peek();
      if (c > ' ' || !(c == ' ' || c == '\t' || c == '\r' || (c == '\n' && !byLine))) {
        return c;
      }
      bytes.advance();
    }
  }
}
