package io.skillopt.source.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide which instruction files Codex loads: those of the user's config.toml,
 * and over them those of a project that the user trusts.
 */
final class CodexConfig {
  static final String MAX_BYTES = "project_doc_max_bytes";
  private static final String FALLBACKS = "project_doc_fallback_filenames";
  private static final String MARKERS = "project_root_markers";
  private static final String UNTRUSTED = "untrusted";
  private static final long DEFAULT_MAX_BYTES = 32 << 10;
  private static final long LARGEST_FILE = 8 << 20;
  private static final Pattern FILE_NAME =
      Pattern.compile("(?!\\.{1,2}$)[^/\\\\:*?\"<>|\\p{Cntrl}]+");

  private final List<JsonValue> layers = new ArrayList<>();
  private final List<Path> folders;
  private final String trust;
  private Optional<Path> unreadable = Optional.empty();

  CodexConfig(Path home, Path project) {
    Path userFile = home.resolve("config.toml");
    JsonValue user = readIfItMatters(userFile);
    folders =
        user.get(MARKERS).isPresent()
            ? Folders.fromMarker(project, names(user.get(MARKERS)))
            : Folders.fromRepository(project);
    List<Path> own =
        FileSearch.named(folders, List.of(".codex/config.toml")).stream()
            .filter(file -> !file.equals(userFile) && matters(file))
            .toList();
    JsonValue projects = (own.isEmpty() ? user : read(userFile)).get("projects");
    trust =
        Stream.of(project, folders.get(0))
            .flatMap(folder -> Stream.of(folder, RealPaths.orSame(folder)))
            .map(folder -> projects.get(folder.toString()).get("trust_level").text())
            .filter(level -> !level.isEmpty())
            .findFirst()
            .orElse("");
    layers.add(user);
    if (trust.equals("trusted")) {
      own.forEach(file -> layers.add(0, read(file)));
    }
  }

  /** Returns the folders whose files Codex joins, from the top down to the project. */
  List<Path> folders() {
    return folders;
  }

  List<String> fallbackNames() {
    return names(setting(FALLBACKS));
  }

  long maxBytes() {
    return setting(MAX_BYTES).isNumber() ? setting(MAX_BYTES).number() : DEFAULT_MAX_BYTES;
  }

  boolean distrustsProject() {
    return trust.equals(UNTRUSTED);
  }

  /** Returns a file whose settings could not be read, if there is one. */
  Optional<Path> unreadable() {
    return unreadable;
  }

  private JsonValue setting(String key) {
    return layers.stream()
        .map(layer -> layer.get(key))
        .filter(JsonValue::isPresent)
        .findFirst()
        .orElse(JsonValue.of(null));
  }

  /** Codex ignores a fallback that is a path and not a plain name. */
  private static List<String> names(JsonValue list) {
    return list.items().stream()
        .map(name -> name.text().strip())
        .filter(FILE_NAME.asMatchPredicate())
        .toList();
  }

  /** Starting the parser is the slow part, and most files have none of these settings. */
  private JsonValue readIfItMatters(Path file) {
    return matters(file) ? read(file) : JsonValue.of(null);
  }

  private static boolean matters(Path file) {
    try {
      return Stream.of(MAX_BYTES, FALLBACKS, MARKERS, UNTRUSTED).anyMatch(text(file)::contains);
    } catch (IOException e) {
      return true;
    }
  }

  private JsonValue read(Path file) {
    try {
      return JsonValue.of(Toml.parse(text(file)));
    } catch (IOException e) {
      unreadable = Optional.of(file);
      return JsonValue.of(null);
    }
  }

  private static String text(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    if (Files.size(file) > LARGEST_FILE) {
      throw new IOException("too large");
    }
    return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
  }

  /** A class of its own, so that Jackson is loaded only when a file is parsed. */
  private static final class Toml {
    static @Nullable Object parse(String text) throws IOException {
      try (JsonParser parser = new TomlFactory().createParser(text)) {
        parser.nextToken();
        return Json.read(parser);
      }
    }
  }
}
