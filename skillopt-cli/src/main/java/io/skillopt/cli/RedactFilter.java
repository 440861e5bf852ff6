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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code skillopt redact}. A secret may span lines, so text is redacted in batches of whole lines.
 * A batch ends when it is large or the input pauses, but not inside a PEM or YAML block, or after a
 * line that announces a value.
 */
final class RedactFilter {
  private static final int BATCH_CHARS = 1 << 18;
  private static final int MAX_LINE_BYTES = 256 << 20;
  private static final int ENDING_CHARS = 48;
  private static final String COLOURS_TO_THE_END = "(?:\\s|\\e\\[[0-9;]*+[mK])*+$";
  private static final Pattern ANNOUNCES_VALUE =
      Pattern.compile("[:：=\\\\|>]" + COLOURS_TO_THE_END);
  private static final Pattern STARTS_BLOCK = Pattern.compile(" [|>][-+]?" + COLOURS_TO_THE_END);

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
    boolean inBlock = false;
    for (String line = nextLine(); !line.isEmpty(); line = nextLine()) {
      int begin = line.lastIndexOf("-----BEGIN");
      int end = line.lastIndexOf("-----END");
      if (begin != end) {
        pemStart = begin > end ? batch.length() : -1;
      }
      batch.append(line);
      boolean inPem = pemStart >= 0 && batch.length() - pemStart < BATCH_CHARS;
      String ending = line.substring(Math.max(0, line.length() - ENDING_CHARS));
      inBlock = STARTS_BLOCK.matcher(ending).find() || (inBlock && line.startsWith(" "));
      boolean announced = inBlock || ANNOUNCES_VALUE.matcher(ending).find();
      boolean held = inPem || (announced && batch.length() < 2 * BATCH_CHARS);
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
    if (key == null || value.indexOf('\n') >= 0) {
      return redactor.redact(value).text();
    }
    String before = Json.compact(key) + ": \"";
    String entry = Json.compact(key) + ": " + Json.compact(value);
    String keyed = redactor.redact(entry).text();
    if (keyed.equals(before + "[REDACTED]\"")) {
      return "[REDACTED]";
    }
    String alone = redactor.redact(value).text();
    // The key may also give away a part, as in "Authorization": "Token …".
    boolean part =
        alone.equals(value)
            && entry.indexOf('\\') < 0
            && keyed.startsWith(before)
            && keyed.endsWith("\"");
    return part ? keyed.substring(before.length(), keyed.length() - 1) : alone;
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
