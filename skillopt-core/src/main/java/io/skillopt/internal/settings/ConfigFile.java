package io.skillopt.internal.settings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the config file of one {@code .skillopt-sleep} folder, keeping the place of each key. */
final class ConfigFile {
  static final String FOLDER = ".skillopt-sleep";
  private static final List<String> NAMES = List.of("config.json", "config.yaml", "config.yml");
  private static final int MAX_BYTES = 1 << 20;

  record Entry(String name, @Nullable Object value, String place) {}

  private ConfigFile() {}

  /** Returns the config files in a home or project. Only the first counts. */
  static List<Path> under(Path base) {
    Path folder = base.resolve(FOLDER);
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> rank(file) >= 0)
          .sorted(Comparator.comparingInt(ConfigFile::rank))
          .toList();
    } catch (IOException e) {
      throw invalid(folder.toString(), "cannot be read; check its permissions");
    }
  }

  private static int rank(Path file) {
    return NAMES.indexOf(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
  }

  static List<Entry> read(Path file) {
    List<Entry> entries;
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
        throw invalid(file.toString(), "a config must be a plain file of at most 1 MB");
      }
      byte[] bytes = Files.readAllBytes(file);
      entries = rank(file) > 0 ? YamlConfig.read(file, bytes) : json(file, bytes);
    } catch (IOException e) {
      throw invalid(file.toString(), "cannot be read (" + e + ")");
    }
    Set<String> seen = new HashSet<>();
    for (Entry entry : entries) {
      if (!seen.add(entry.name())) {
        throw invalid(entry.place(), "the key " + entry.name() + " is given twice; keep one");
      }
    }
    return entries;
  }

  private static List<Entry> json(Path file, byte[] bytes) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(bytes)) {
      JsonToken first = parser.nextToken();
      if (first == null) {
        return entries;
      }
      if (first != JsonToken.START_OBJECT) {
        throw invalid(place(file, parser.currentTokenLocation()), "expected an object of settings");
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        String place = place(file, parser.currentTokenLocation());
        parser.nextToken();
        entries.add(new Entry(name, Json.read(parser), place));
      }
      if (parser.nextToken() != null) {
        throw invalid(place(file, parser.currentTokenLocation()), "more text after the object");
      }
      return entries;
    } catch (JsonProcessingException e) {
      // Jackson quotes an unquoted word, which may be a key; and it advises on its own features.
      String problem =
          e.getOriginalMessage()
              .replaceFirst("token '.*?':", "word:")
              .replaceFirst(": enable .*", "")
              .replaceFirst("(?s) \\((start marker|for \\w+ starting|not recognized as one).*", "");
      throw invalid(place(file, e.getLocation()), "not valid JSON: " + problem);
    }
  }

  private static String place(Path file, @Nullable JsonLocation at) {
    return at == null ? file.toString() : place(file, at.getLineNr(), at.getColumnNr());
  }

  static String place(Path file, int line, int column) {
    return file + ", line " + line + ", column " + column;
  }

  static SkilloptException invalid(String place, String problem) {
    return SkilloptException.refused(
        "invalid_config", place + ": " + Redactor.standard().redact(problem));
  }
}
