package io.skillopt.backend.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skillopt.api.backend.BackendException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads what CLIs print and the files that configure them. */
final class Documents {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private Documents() {}

  /** Returns the objects in a text: one on each line, or a single one over many lines. */
  static List<JsonNode> jsonLines(String text) {
    List<JsonNode> lines = text.lines().flatMap(line -> object(line).stream()).toList();
    return lines.isEmpty() ? object(text).stream().toList() : lines;
  }

  static List<JsonNode> ofType(List<JsonNode> events, String type) {
    return events.stream().filter(event -> event.path("type").asText().equals(type)).toList();
  }

  static JsonNode last(List<JsonNode> events, String type) {
    List<JsonNode> found = ofType(events, type);
    return found.isEmpty() ? MissingNode.getInstance() : found.get(found.size() - 1);
  }

  /** Returns a file's text, which is empty if there is no such file. */
  static String text(Path file) throws IOException {
    return Files.exists(file)
        ? new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "")
        : "";
  }

  /** Returns a config file's settings. A parser's message is left out, as it may quote a key. */
  static ObjectNode config(ObjectMapper format, Path file) throws BackendException, IOException {
    return config(format, text(file), file.toString());
  }

  static ObjectNode config(ObjectMapper format, String text, String origin)
      throws BackendException {
    try {
      return format.readTree(text) instanceof ObjectNode object
          ? object
          : format.createObjectNode();
    } catch (JsonProcessingException e) {
      throw malformed(origin, e.getLocation() == null ? 1 : e.getLocation().getLineNr());
    }
  }

  static BackendException malformed(String origin, int line) {
    return BackendException.fatal(
        "cannot take the login and model from " + origin + ": mend the syntax near line " + line);
  }

  private static Optional<JsonNode> object(String text) {
    try {
      return text.startsWith("{") ? Optional.of(JSON.readTree(text)) : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
