package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Collects and decodes the strings that are kept of one record, within its allowance of memory. */
final class JsonText {
  private static final int USUAL_SIZE = 1024;
  private static final int LARGE_SIZE = 2 << 20;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private byte[] bytes = new byte[USUAL_SIZE];
  private int length;
  private long kept;

  void startRecord() {
    kept = 0;
    clear();
  }

  /** Counts memory that the record will hold. */
  void charge(int size) throws BadJson {
    kept += size;
    requireRoom(0);
  }

  void clear() {
    length = 0;
    if (bytes.length > LARGE_SIZE) {
      bytes = new byte[USUAL_SIZE];
    }
  }

  void append(byte[] source, int from, int to) throws BadJson {
    int needed = length + to - from;
    if (needed > bytes.length) {
      requireRoom(needed);
      // Growing a huge text step by step would leave more garbage than the limit itself.
      bytes = Arrays.copyOf(bytes, needed > LARGE_SIZE ? JsonLines.MAX_KEPT_BYTES : 2 * needed);
    }
    System.arraycopy(source, from, bytes, length, to - from);
    length = needed;
  }

  /** Returns the child of {@code fields} that the collected key names. */
  @Nullable JsonFields select(JsonFields fields) throws BadJson {
    unescape();
    return fields.child(bytes, 0, length);
  }

  String decode() throws BadJson {
    charge(length);
    unescape();
    return new String(bytes, 0, length, UTF_8);
  }

  private void requireRoom(int size) throws BadJson {
    if (kept + size > JsonLines.MAX_KEPT_BYTES) {
      throw new BadJson("holds more than " + (JsonLines.MAX_KEPT_BYTES >> 20) + " MiB of text");
    }
  }

  /** Works in place: no escape is shorter than the UTF-8 it stands for. */
  private void unescape() throws BadJson {
    int in = 0;
    while (in < length && bytes[in] != '\\') {
      in++;
    }
    int out = in;
    while (in < length) {
      if (bytes[in] != '\\') {
        bytes[out++] = bytes[in++];
      } else if (bytes[in + 1] != 'u') {
        int escape = ESCAPES.indexOf(bytes[in + 1]);
        if (escape < 0) {
          throw BadJson.syntax();
        }
        bytes[out++] = (byte) ESCAPED.charAt(escape);
        in += 2;
      } else {
        int codePoint = codePointAt(in);
        in += 6 * Character.charCount(codePoint);
        byte[] encoded = Character.toString(codePoint).getBytes(UTF_8);
        System.arraycopy(encoded, 0, bytes, out, encoded.length);
        out += encoded.length;
      }
    }
    length = out;
  }

  private int codePointAt(int escape) throws BadJson {
    char unit = unitAt(escape);
    int next = escape + 6;
    if (Character.isHighSurrogate(unit)
        && next + 1 < length
        && bytes[next] == '\\'
        && bytes[next + 1] == 'u'
        && Character.isLowSurrogate(unitAt(next))) {
      return Character.toCodePoint(unit, unitAt(next));
    }
    return Character.isSurrogate(unit) ? 0xfffd : unit;
  }

  private char unitAt(int escape) throws BadJson {
    int unit = 0;
    for (int i = escape + 2; i < escape + 6; i++) {
      if (i >= length || !HexFormat.isHexDigit(bytes[i])) {
        throw BadJson.syntax();
      }
      unit = unit << 4 | HexFormat.fromHexDigit(bytes[i]);
    }
    return (char) unit;
  }
}
