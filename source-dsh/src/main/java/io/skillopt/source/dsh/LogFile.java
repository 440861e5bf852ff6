package io.skillopt.source.dsh;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of logs: {@code session[.vN].jsonl[.zstd]}. */
final class LogFile {
  private static final Pattern NAME =
      Pattern.compile("session(?:\\.v([1-9][0-9]*))?\\.jsonl(?:\\.zstd)?");
  private static final int LONGEST_VERSION = 9;

  private LogFile() {}

  /** Picks the highest generation in a session's folder. An upgrade leaves the others stale. */
  static Optional<Path> newest(List<Path> files) {
    Path newest = null;
    for (Path file : files) {
      if (version(file) >= 0 && (newest == null || supersedes(file, newest))) {
        newest = file;
      }
    }
    return Optional.ofNullable(newest);
  }

  private static boolean supersedes(Path file, Path other) {
    return version(file) == version(other)
        ? file.toFile().lastModified() >= other.toFile().lastModified()
        : version(file) > version(other);
  }

  /** Returns the version in a log's name, or -1 for any other file. */
  static int version(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    if (!name.matches()) {
      return -1;
    }
    String digits = name.group(1) == null ? "0" : name.group(1);
    return digits.length() > LONGEST_VERSION ? Integer.MAX_VALUE : Integer.parseInt(digits);
  }

  static JsonLines open(Harvest harvest, Path file, JsonFields fields) throws IOException {
    return file.toString().endsWith(".zstd")
        ? harvest.lines(CompleteFrames.decompress(file), fields)
        : harvest.lines(file, fields);
  }
}
