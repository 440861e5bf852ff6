package io.skillopt.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as plain maps and lists, on Jackson's streaming layer: starting an {@code ObjectMapper}
 * would double the time of a short command. An embedder's framework chooses Jackson's version, so
 * nothing newer than 2.15 is used.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  /** Returns an ordered, changeable object from alternating keys and values. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** Parses one value. A BOM is passed over. A syntax error is a {@code JsonParseException}. */
  public static Node parse(byte[] bytes) throws IOException {
    return whole(FACTORY.createParser(bytes), false);
  }

  /** Like {@link #parse}, keeping every digit of a fraction, for a file that is written back. */
  public static Node parseExactly(String text) throws IOException {
    return whole(
        FACTORY
            .rebuild()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build()
            .createParser(text),
        true);
  }

  private static Node whole(JsonParser parser, boolean exact) throws IOException {
    try (parser) {
      parser.nextToken();
      Node node = new Node(read(parser, exact));
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more text after the JSON value");
      }
      return node;
    }
  }

  public static Node parse(String text) throws IOException {
    return parse(text.getBytes(UTF_8));
  }

  /** Reads the value at the parser's current token. */
  public static @Nullable Object read(JsonParser parser) throws IOException {
    return read(parser, false);
  }

  private static @Nullable Object read(JsonParser parser, boolean exact) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "no JSON value");
    }
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        object.put(key, read(parser, exact));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(read(parser, exact));
      }
      return array;
    }
    if (token.isNumeric()) {
      return exact ? parser.getNumberValueExact() : parser.getNumberValue();
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  /** Writes on one line. Enums become lower-case words; paths, times and the like, their text. */
  public static String compact(@Nullable Object value) {
    return render(value, null);
  }

  /** Writes with two-space indents and a final newline. */
  public static String pretty(@Nullable Object value) {
    return render(value, new Indented()) + "\n";
  }

  private static String render(@Nullable Object value, @Nullable DefaultPrettyPrinter printer) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out.setPrettyPrinter(printer), value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        out.writeFieldName(String.valueOf(entry.getKey()));
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> array) {
      out.writeStartArray();
      for (Object item : array) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Node node) {
      write(out, node.value());
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.writeObject(value);
    } else if (value instanceof Enum<?> word) {
      out.writeString(word.name().toLowerCase(Locale.ROOT));
    } else {
      out.writeString(value.toString());
    }
  }

  /**
   * Puts no space before a colon or inside empty brackets, for which Jackson 2.15 has no setting.
   */
  private static final class Indented extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1L;

    Indented() {
      DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
      indentObjectsWith(indenter);
      indentArraysWith(indenter);
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) throws IOException {
      end(out, entries, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator out, int values) throws IOException {
      end(out, values, ']');
    }

    private void end(JsonGenerator out, int items, char bracket) throws IOException {
      _nesting--;
      if (items > 0) {
        _objectIndenter.writeIndentation(out, _nesting);
      }
      out.writeRaw(bracket);
    }
  }
}
