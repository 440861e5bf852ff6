package io.skillopt.backend.openai;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value held as maps and lists, where whatever is missing reads as empty. An ObjectMapper
 * would cost more to start than a night's requests cost to make.
 */
record Json(@Nullable Object value) {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** Returns the value, which is empty if the bytes are not JSON. */
  static Json parse(byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      return new Json(parser.nextToken() == null ? null : read(parser));
    } catch (IOException e) {
      return new Json(null);
    }
  }

  Json get(String key) {
    return new Json(value instanceof Map<?, ?> object ? object.get(key) : null);
  }

  List<Json> items() {
    return value instanceof List<?> array ? array.stream().map(Json::new).toList() : List.of();
  }

  String text() {
    return value instanceof String text ? text : "";
  }

  long number(long otherwise) {
    return value instanceof Number number ? number.longValue() : otherwise;
  }

  byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        while (parser.nextValue() != JsonToken.END_OBJECT) {
          fields.put(parser.currentName(), read(parser));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextValue() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> fields) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else {
      out.writeObject(value);
    }
  }
}
