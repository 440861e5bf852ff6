package io.skillopt.api.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;

/**
 * The records of a UTF-8 file with one JSON object a line, read in bounded memory.
 *
 * <p>Lines end at byte 0x0A only. Blank lines, a BOM and carriage returns mean nothing. A last line
 * that is cut short is a write in progress and is dropped in silence. Any other line that is not an
 * object is passed over and shows in {@link #damage()}, as does one nested more than 1,000 deep or
 * whose chosen fields take more than 32 MiB. The rest of a line is never held, so it may be as long
 * as the file, which is refused past 2 GiB (after decompression). For one thread.
 */
public final class JsonLines implements Closeable {
  static final int MAX_DEPTH = 1000;
  static final int MAX_KEPT_BYTES = 32 << 20;
  static final long MAX_FILE_BYTES = 2L << 30;

  private final InputStream in;
  private final JsonFields fields;
  private final JsonBytes bytes;
  private final JsonScanner scanner;
  private JsonValue record = JsonValue.of(null);
  private long line;
  private long badLines;
  private String firstProblem = "";

  JsonLines(InputStream in, JsonFields fields) {
    this.in = in;
    this.fields = fields;
    bytes = new JsonBytes(in);
    scanner = new JsonScanner(bytes, true);
  }

  static UnreadableSessionException fileTooLarge() {
    return new UnreadableSessionException(
        "harvest.too-large", "it holds more than " + (MAX_FILE_BYTES >> 30) + " GiB");
  }

  /**
   * Moves to the next good record, and returns false if there is none.
   *
   * @throws UnreadableSessionException if the file is too large, or is UTF-16
   */
  public boolean next() throws IOException {
    record = JsonValue.of(null);
    if (line == 0 && bytes.peek() >= 0xfe) {
      throw new UnreadableSessionException(
          "harvest.not-utf8", "it starts like UTF-16 or UTF-32; save it as UTF-8");
    }
    while (!record.isPresent() && bytes.peek() != JsonBytes.END) {
      line++;
      try {
        if (!scanner.isBlank()) {
          record = readObject();
        }
      } catch (BadJson e) {
        boolean cutShort = e.isSyntax() && bytes.peek() == JsonBytes.END;
        bytes.finishLine();
        if (!cutShort && badLines++ == 0) {
          firstProblem = "line " + line + " " + e.getMessage();
        }
      }
      if (bytes.peek() == '\n') {
        bytes.advance();
      }
    }
    return record.isPresent();
  }

  private JsonValue readObject() throws IOException, BadJson {
    Object object = scanner.record(fields);
    if ((scanner.wasDropped() || scanner.wasSatisfied()) && bytes.finishLine() != '}') {
      throw BadJson.syntax();
    }
    if (scanner.wasDropped()) {
      return JsonValue.of(null);
    }
    if (object instanceof Map) {
      return JsonValue.of(object);
    }
    throw new BadJson("is not a JSON object");
  }

  /** Returns the chosen fields of the current record. */
  public JsonValue record() {
    return record;
  }

  /** Returns the number of the current line, from 1. */
  public long lineNumber() {
    return line;
  }

  /**
   * Describes the lines passed over so far, such as "line 7 is not valid JSON", quoting nothing.
   */
  public Optional<String> damage() {
    if (badLines == 0) {
      return Optional.empty();
    }
    return Optional.of(
        firstProblem + (badLines == 1 ? "" : " (" + badLines + " bad lines in all)"));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
