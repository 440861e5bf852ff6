package io.skillopt.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file of ours that carries its format and version, and is never silently reset.
 *
 * @param precious whether each write also leaves a spare copy, to recover from
 */
public record StoredFile(
    Path path, String format, int version, boolean precious, StateFolder folder) {
  private static final Set<String> PATHS = Set.of("path", "real_path");
  private static final String CORRUPT = ".corrupt-";
  private static final String SPARE = ".spare";

  /**
   * Reads it if it exists. A damaged file is moved aside and reported, and one from a later release
   * is refused and left alone.
   *
   * @throws SkilloptException if it is precious, and it and its copy are both damaged
   */
  public <T> Optional<T> read(Function<Node, T> reader) throws IOException {
    boolean exists = Files.exists(path);
    Optional<T> value = exists ? parse(path, reader) : Optional.empty();
    boolean spare = value.isEmpty() && precious && Files.exists(spare());
    if (value.isPresent() || (!exists && !spare)) {
      return value;
    }
    Optional<T> recovered = spare ? parse(spare(), reader) : Optional.empty();
    if (precious && recovered.isEmpty()) {
      throw SkilloptException.failed(
          "damaged_state",
          path
              + " is damaged and has no good copy; restore it from a backup, or move its folder away to start afresh");
    }
    String damage = " is missing";
    if (exists) {
      Path aside =
          path.resolveSibling(
              path.getFileName()
                  + CORRUPT
                  + Hashes.sha256(Files.readAllBytes(path)).substring(0, 8));
      Files.move(path, aside, StandardCopyOption.REPLACE_EXISTING);
      damage = " is corrupt and was set aside as " + aside.getFileName();
    }
    if (precious) {
      AtomicFiles.write(path, Files.readAllBytes(spare()));
    }
    folder.warn().accept(path + damage + (precious ? "; its last good copy is in its place" : ""));
    return recovered;
  }

  /** Replaces it. The first rename is the commit, so a failure to keep the spare only warns. */
  public void write(Map<String, ?> fields) throws IOException {
    Map<String, @Nullable Object> root = Json.object("format", format, "version", version);
    root.putAll(fields);
    byte[] bytes = Json.pretty(root).getBytes(UTF_8);
    writeIfChanged(path, bytes);
    try {
      if (precious) {
        writeIfChanged(spare(), bytes);
      }
    } catch (IOException e) {
      Files.deleteIfExists(spare()); // A stale copy would bring back what was decided since.
      folder.warn().accept("cannot keep a spare copy of " + path + ": " + e.getMessage());
    }
  }

  /** A write waits for the disk, and on most nights most files stay as they are. */
  private static void writeIfChanged(Path file, byte[] bytes) throws IOException {
    if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      AtomicFiles.write(file, bytes);
    }
  }

  /**
   * Leaves no earlier contents in a folder whose files have just been read: those that were set
   * aside go, and each spare copy is made anew.
   */
  public static void dropEarlierCopies(StateFolder folder) throws IOException {
    if (!Files.isDirectory(folder.path())) {
      return;
    }
    try (Stream<Path> files = Files.list(folder.path())) {
      for (Path file : files.toList()) {
        String name = String.valueOf(file.getFileName());
        if (name.contains(CORRUPT)) {
          Files.delete(file);
        } else if (name.endsWith(SPARE)) {
          AtomicFiles.write(file, Files.readAllBytes(file.resolveSibling(name.replace(SPARE, ""))));
        }
      }
    }
  }

  private <T> Optional<T> parse(Path file, Function<Node, T> reader) throws IOException {
    try {
      Node root = Json.parse(Files.readAllBytes(file));
      if (!root.get("format").text().equals(format)) {
        return Optional.empty();
      }
      if (root.get("version").integer() > version) {
        throw SkilloptException.failed(
            "newer_format", file + " was written by a later skillopt; upgrade to read it");
      }
      return Optional.of(
          reader.apply(
              folder.documents().equals(FileSystems.getDefault())
                  ? root
                  : root.mapTexts(PATHS, (key, text) -> folder.documents().getPath(text))));
    } catch (JsonProcessingException
        | CharConversionException
        | IllegalArgumentException
        | DateTimeException e) {
      return Optional.empty();
    }
  }

  private Path spare() {
    return path.resolveSibling(path.getFileName() + SPARE);
  }
}
