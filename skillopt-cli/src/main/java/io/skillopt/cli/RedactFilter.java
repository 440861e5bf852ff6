package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code skillopt redact}. A secret may span lines, so text is redacted in batches of whole lines.
 * A batch ends when it is large or the input pauses, but not inside a PEM block or after a line
 * that announces a value.
 */
final class RedactFilter {
  private static final int BATCH_CHARS = 1 << 18;
  private static final int MAX_LINE_BYTES = 256 << 20;

  private final Redactor redactor;
  private final BufferedInputStream in;
  private final PrintStream out;
  private final byte[] block = new byte[512];

  RedactFilter(Redactor redactor, InputStream in, PrintStream out) {
    this.redactor = redactor;
    this.in = new BufferedInputStream(in, 1 << 16);
    this.out = out;
  }

  void text() throws IOException {
    StringBuilder batch = new StringBuilder();
    int pemStart = -1;
    for (String line = nextLine(); !line.isEmpty(); line = nextLine()) {
      int begin = line.lastIndexOf("-----BEGIN");
      int end = line.lastIndexOf("-----END");
      if (begin != end) {
        pemStart = begin > end ? batch.length() : -1;
      }
      batch.append(line);
      boolean inPem = pemStart >= 0 && batch.length() - pemStart < BATCH_CHARS;
      boolean held = inPem || (announcesValue(line) && batch.length() < 2 * BATCH_CHARS);
      if (!held && (batch.length() >= BATCH_CHARS || in.available() == 0)) {
        out.print(redactor.redact(batch.toString()).text());
        batch.setLength(0);
        pemStart = -1;
        if (out.checkError()) {
          return;
        }
      }
    }
    out.print(redactor.redact(batch.toString()).text());
  }

  private static boolean announcesValue(String line) {
    String text = line.stripTrailing();
    return !text.isEmpty() && ":：=\\|>".indexOf(text.charAt(text.length() - 1)) >= 0;
  }

  void jsonLines() throws IOException {
    JsonFactory factory = new JsonFactory();
    for (String line = nextLine(); !line.isEmpty(); line = nextLine()) {
      out.print(redactJson(factory, line));
      if (in.available() == 0 && out.checkError()) {
        return;
      }
    }
  }

  /** Replaces only the strings that change. A line that is not JSON is redacted as text. */
  private String redactJson(JsonFactory factory, String line) throws IOException {
    int skipped = line.startsWith("\uFEFF") ? 1 : 0;
    StringBuilder clean = new StringBuilder();
    int copied = 0;
    try (JsonParser parser = factory.createParser(line.substring(skipped))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.VALUE_STRING) {
          continue;
        }
        int start = skipped + (int) parser.currentTokenLocation().getCharOffset();
        String value = parser.getText();
        String redacted = redactValue(parser.currentName(), value);
        if (!redacted.equals(value)) {
          clean.append(line, copied, start).append(Json.compact(redacted));
          copied = skipped + (int) parser.currentLocation().getCharOffset();
        }
      }
    } catch (JsonProcessingException e) {
      return redactor.redact(line).text();
    }
    return clean.append(line, copied, line.length()).toString();
  }

  /** A value that looks harmless alone may be a secret by its key, as under "password". */
  private String redactValue(@Nullable String key, String value) {
    String redacted = redactor.redact(value).text();
    if (key == null
        || !redacted.equals(value)
        || value.indexOf('"') >= 0
        || value.indexOf('\n') >= 0) {
      return redacted;
    }
    String before = "\"" + key + "\": \"";
    String pair = redactor.redact(before + value + "\"").text();
    return pair.startsWith(before) && pair.endsWith("\"")
        ? pair.substring(before.length(), pair.length() - 1)
        : redacted;
  }

  /** Returns the next line with its line end, or empty text at the end of the input. */
  private String nextLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (line.size() <= MAX_LINE_BYTES) {
      in.mark(block.length);
      int read = in.read(block);
      int length = 0;
      while (length < read && block[length] != '\n') {
        length++;
      }
      boolean ended = length < read;
      line.write(block, 0, ended ? length + 1 : length);
      if (ended) {
        in.reset();
        in.skipNBytes(length + 1L);
      }
      if (ended || read < 0) {
        return line.toString(UTF_8);
      }
    }
    throw SkilloptException.refused(
        "input_too_large", "a line is longer than 256 MB; split it first");
  }
}
