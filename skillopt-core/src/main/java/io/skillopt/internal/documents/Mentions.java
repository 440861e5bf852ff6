package io.skillopt.internal.documents;

import io.skillopt.internal.domain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths and commands that a document's item names in backticks. */
public final class Mentions {
  public static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern PATH = Pattern.compile("(?U)[\\w.@-]+(?:/[\\w.@-]+)*/?");
  private static final Pattern DOT_FILE = Pattern.compile("\\.[\\w-]+\\.\\w+");

  private static final Pattern RUNS_A_SCRIPT =
      Pattern.compile("(?:(?:ba|z)?sh|python3?|node|ruby|source) (\\S+).*");

  private Mentions() {}

  public static List<String> code(String item) {
    return CODE.matcher(item).results().map(code -> code.group(1).strip()).toList();
  }

  /**
   * Returns the paths that an item names and that are not there. A name counts as a path only if it
   * is a hidden file's, or starts in a folder that the project has.
   */
  public static List<String> missingPaths(Workspace workspace, String item) {
    return code(item).stream()
        .map(Mentions::pathIn)
        .filter(PATH.asMatchPredicate())
        .filter(
            path ->
                path.contains("/")
                    ? resolve(workspace, path.substring(0, path.indexOf('/')))
                        .filter(Files::isDirectory)
                        .isPresent()
                    : DOT_FILE.matcher(path).matches())
        .filter(
            path ->
                !path.contains("...")
                    && resolve(workspace, path).filter(Files::notExists).isPresent())
        .toList();
  }

  /** Of a command, only the script that it runs must be there; its arguments may be made by it. */
  private static String pathIn(String code) {
    Matcher script = RUNS_A_SCRIPT.matcher(code);
    return script.matches() ? script.group(1) : code.split(" ", 2)[0];
  }

  /** Returns what is the same in the usual ways to spell one file's name. */
  public static String spelling(String path) {
    return path.toLowerCase(Locale.ROOT).replaceAll("[-_]", "").replaceFirst("\\.yaml$", ".yml");
  }

  /** Returns the names in a folder of the project, or none if it cannot be listed. */
  public static List<String> namesIn(Workspace workspace, String folder) {
    try (Stream<Path> files = Files.list(resolve(workspace, folder).orElseThrow())) {
      return files.map(file -> String.valueOf(file.getFileName())).sorted().toList();
    } catch (IOException | NoSuchElementException e) {
      return List.of();
    }
  }

  /** Returns the file that a path from the project's root stands for, if it is a path. */
  public static Optional<Path> resolve(Workspace workspace, String path) {
    try {
      return Optional.of(workspace.resolve(workspace.project().getFileSystem().getPath(path)));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
