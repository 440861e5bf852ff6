package io.skillopt.source.opencode;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import io.skillopt.support.source.FileSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The files that {@code instructions} names in OpenCode's settings. Only the user's own settings
 * may name a file outside the project, and an address is never fetched.
 */
final class ConfiguredInstructions {
  private static final String KEY = "instructions";
  private static final int MOST_PATTERNS = 32;
  private static final List<String> USER_FILES =
      List.of("config.json", "opencode.json", "opencode.jsonc");
  private static final List<String> PROJECT_FILES =
      List.of(
          "opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc");

  private ConfiguredInstructions() {}

  static List<Path> of(List<Path> folders, Path config, Path home) {
    List<Path> files = new ArrayList<>();
    List<String> relative = new ArrayList<>(patterns(FileSearch.named(folders, PROJECT_FILES)));
    for (String pattern : patterns(USER_FILES.stream().map(config::resolve).toList())) {
      if (pattern.startsWith("~/") || pattern.startsWith("/")) {
        files.addAll(FileSearch.anywhere(home, pattern.replaceFirst("^~/", "")));
      } else {
        relative.add(pattern);
      }
    }
    for (Path folder : folders) {
      relative.forEach(pattern -> files.addAll(FileSearch.inside(folder, pattern)));
    }
    return files;
  }

  private static List<String> patterns(List<Path> settings) {
    return settings.stream()
        .map(FileSearch::opening)
        .filter(text -> text.contains(KEY))
        .flatMap(text -> parse(text).get(KEY).items().stream())
        .map(JsonValue::text)
        .filter(pattern -> !pattern.isBlank() && !pattern.contains("://"))
        .distinct()
        .limit(MOST_PATTERNS)
        .toList();
  }

  /** OpenCode does not start with broken settings, so they name no file that it loads. */
  private static JsonValue parse(String text) {
    try (JsonParser parser =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build()
            .createParser(text)) {
      parser.nextToken();
      return JsonValue.of(Json.read(parser));
    } catch (IOException broken) {
      return JsonValue.of(null);
    }
  }
}
