package io.skillopt.internal.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.DateTimeException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON file of ours that carries its format and version, and is never silently reset. */
public record StoredFile(Path path, String format, int version) {
  /**
   * Reads it if it exists. A corrupt file is moved aside and reported; one from a later release is
   * refused and left alone.
   */
  public <T> Optional<T> read(Function<Node, T> reader, Consumer<String> warn) throws IOException {
    if (!Files.exists(path)) {
      return Optional.empty();
    }
    byte[] bytes = Files.readAllBytes(path);
    try {
      Node root = Json.parse(bytes);
      if (!root.get("format").text().equals(format)) {
        throw new IllegalArgumentException("not " + format);
      }
      if (root.get("version").number().intValue() > version) {
        throw SkilloptException.failed(
            "newer_format", path + " was written by a later skillopt; upgrade to read it");
      }
      return Optional.of(reader.apply(root));
    } catch (JsonProcessingException | IllegalArgumentException | DateTimeException e) {
      Path aside =
          path.resolveSibling(
              path.getFileName() + ".corrupt-" + Hashes.sha256(bytes).substring(0, 8));
      Files.move(path, aside, StandardCopyOption.REPLACE_EXISTING);
      warn.accept(path + " is corrupt and was set aside as " + aside.getFileName());
      return Optional.empty();
    }
  }

  public void write(Map<String, ?> fields) throws IOException {
    Map<String, @Nullable Object> root = Json.object("format", format, "version", version);
    root.putAll(fields);
    PrivateFiles.write(path, Json.pretty(root));
  }
}
