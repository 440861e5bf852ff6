package io.skillopt.api.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The bytes under {@link JsonScanner}: a small window on a stream, and the search for the end of a
 * string.
 *
 * <p>Nine tenths of a transcript are strings that nobody wants, mostly source code full of escaped
 * quotes. So the search looks at eight bytes at once and stops only for a line feed, or for a quote
 * that does not follow exactly one backslash. Only there are the backslashes counted. Nothing else
 * in a string that is passed over is checked.
 */
final class JsonBytes {
  static final int END = -1;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * EACH_BYTE;
  private static final long LINE_FEEDS = '\n' * EACH_BYTE;
  private static final long QUOTES = '"' * EACH_BYTE;
  private static final long BACKSLASHES = '\\' * EACH_BYTE;
  private static final long BYTE_NUMBERS = 0x0001020304050607L;
  private static final int FIRST_WINDOW = 4096;
  private static final int WIDEST_WINDOW = 65536;

  private final InputStream in;
  private byte[] window = new byte[FIRST_WINDOW];
  private int position;
  private int limit;
  private long before;

  JsonBytes(InputStream in) {
    this.in = in;
  }

  /** Returns the next byte without taking it, or {@link #END}. */
  int peek() throws IOException {
    return position < limit || refill() ? window[position] & 0xff : END;
  }

  /** Takes the byte that {@link #peek} returned. */
  void advance() {
    position++;
  }

  /**
   * Moves to the next line feed or the end, and returns the last byte before it that is not blank.
   */
  int finishLine() throws IOException {
    int last = END;
    while (peek() != END && window[position] != '\n') {
      int end = nextLineFeed(window, position, limit);
      int visible = end - 1;
      while (visible >= position
          && (window[visible] == ' ' || window[visible] == '\t' || window[visible] == '\r')) {
        visible--;
      }
      last = visible >= position ? window[visible] : last;
      position = end;
    }
    return last;
  }

  private static int nextLineFeed(byte[] bytes, int from, int to) {
    int i = from;
    for (int last = to - 2 * Long.BYTES; i <= last; i += 2 * Long.BYTES) {
      long a = (long) WORDS.get(bytes, i) ^ LINE_FEEDS;
      long b = (long) WORDS.get(bytes, i + Long.BYTES) ^ LINE_FEEDS;
      if (((((a - EACH_BYTE) & ~a) | ((b - EACH_BYTE) & ~b)) & ~LOW_BITS) != 0) {
        break;
      }
    }
    while (i < to && bytes[i] != '\n') {
      i++;
    }
    return i;
  }

  /**
   * Copies about so many bytes from inside a string, ending between characters and before its
   * quote. Returns whether any are left.
   */
  boolean startOfString(JsonText sink, int most) throws IOException, BadJson {
    int owed = 0; // The bytes that an escape still lacks.
    boolean escaped = false;
    for (int taken = 0; peek() != END; ) {
      int end = position;
      for (; end < limit; end++, taken++) {
        byte next = window[end];
        if (next == '\n'
            || (next == '"' && !escaped)
            || (taken >= most && owed == 0 && (next & 0xc0) != 0x80)) {
          break;
        }
        owed = escaped && next == 'u' ? 4 : !escaped && next == '\\' ? 1 : Math.max(0, owed - 1);
        escaped = !escaped && next == '\\';
      }
      sink.append(window, position, end);
      position = end;
      if (end < limit) {
        break;
      }
    }
    return peek() != '"';
  }

  /** Takes a key from its opening quote on, and returns the child of the fields that it names. */
  @Nullable JsonFields key(JsonFields fields, JsonText spare) throws IOException, BadJson {
    int from = ++position;
    for (int end = from; end < limit && window[end] != '\\' && window[end] != '\n'; end++) {
      if (window[end] == '"') {
        position = end + 1;
        return fields.child(window, from, end);
      }
    }
    spare.clear();
    finishString(spare);
    return spare.select(fields);
  }

  /** Moves from inside a string to just past its closing quote, copying it if there is a sink. */
  void finishString(@Nullable JsonText sink) throws IOException, BadJson {
    boolean escaped = false;
    while (peek() != END && window[position] != '\n') {
      int from = escaped ? position + 1 : position;
      int stop = nextStop(window, from, limit);
      int backslashes = 0;
      while (stop - backslashes > from && window[stop - backslashes - 1] == '\\') {
        backslashes++;
      }
      escaped = backslashes % 2 == 1;
      if (sink != null) {
        sink.append(window, position, stop);
      }
      position = stop;
      if (stop < limit && window[stop] == '"' && !escaped) {
        position++;
        return;
      }
    }
    throw BadJson.syntax();
  }

  /** Returns the index of a line feed or of a quote that may be unescaped, else {@code to}. */
  private static int nextStop(byte[] bytes, int from, int to) {
    int i = from;
    long earlier = -1;
    // The quick compiler inlines no helper of this size, so the arithmetic stands here. Adding
    // LOW_BITS sets the top bit of each byte that differs from the character looked for.
    for (int last = to - Long.BYTES; i <= last; i += Long.BYTES) {
      long word = (long) WORDS.get(bytes, i);
      long low = word & LOW_BITS;
      long noSlash = ((low ^ BACKSLASHES) + LOW_BITS) | word;
      long escaped = ~(noSlash << 8 | earlier >>> 56) & (noSlash << 16 | earlier >>> 48);
      long passed =
          ((((low ^ QUOTES) + LOW_BITS) | escaped) & ((low ^ LINE_FEEDS) + LOW_BITS)) | word;
      long stops = ~(passed | LOW_BITS);
      if (stops != 0) {
        return i + (int) ((((stops & -stops) >>> 7) * BYTE_NUMBERS) >>> 56);
      }
      earlier = noSlash;
    }
    while (i < to && bytes[i] != '"' && bytes[i] != '\n') {
      i++;
    }
    return i;
  }

  /** The window starts small, since most files of other projects are left after one line. */
  private boolean refill() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the harvest was interrupted");
    }
    before += limit;
    if (before > JsonLines.MAX_FILE_BYTES) {
      throw JsonLines.fileTooLarge();
    }
    if (limit == window.length && limit < WIDEST_WINDOW) {
      window = new byte[limit * 4];
    }
    position = 0;
    limit = in.readNBytes(window, 0, window.length);
    return limit > 0;
  }
}
