package io.skillopt.support.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Finds instruction files below a folder. Every command asks for a layout, so a search goes breadth
 * first and gives up after a fixed number of entries. It follows no link to a folder.
 */
public final class FileSearch {
  private static final int MOST_ENTRIES = 2000;
  private static final int MOST_FILES = 200;
  private static final int MOST_WILDCARDS = 6;
  private static final int LONGEST_OPENING = 64 << 10;
  private static final Pattern WILDCARD = Pattern.compile("\\*+|[?\\[{]");
  private static final Set<String> GENERATED =
      Set.of("node_modules", "vendor", "target", "build", "dist", "venv", "__pycache__");

  private FileSearch() {}

  /** Returns the files at these relative paths of each folder, which need not exist. */
  public static List<Path> named(List<Path> folders, List<String> names) {
    return folders.stream()
        .flatMap(
            folder ->
                names.stream()
                    .map(folder::resolve)
                    .filter(file -> RealPaths.isAmongFilesOf(folder, file)))
        .toList();
  }

  /** Returns the files with one of these names in a project's sub-folders. */
  public static List<Path> nested(Path project, List<String> names) {
    return walk(
        project,
        Integer.MAX_VALUE,
        file ->
            names.contains(String.valueOf(file.getFileName()))
                && !project.equals(file.getParent())
                && RealPaths.isAmongFilesOf(project, file));
  }

  /**
   * Returns the files that a glob matches in a folder that may have been cloned. Nothing outside
   * the folder is listed or returned.
   */
  public static List<Path> inside(Path folder, String glob) {
    return matching(folder, glob, path -> RealPaths.isAmongFilesOf(folder, path));
  }

  /** Returns the files that a glob of the user's own matches, wherever it leads. */
  public static List<Path> anywhere(Path folder, String glob) {
    return matching(folder, glob, path -> true);
  }

  /** Returns the first 64 KiB of a file, or empty text if it cannot be read. */
  public static String opening(Path file) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(LONGEST_OPENING), UTF_8).replace("\uFEFF", "");
    } catch (IOException unreadable) {
      return "";
    }
  }

  private static List<Path> matching(Path folder, String glob, Predicate<Path> allowed) {
    try {
      Matcher wildcard = WILDCARD.matcher(glob);
      int split = wildcard.find() ? glob.lastIndexOf('/', wildcard.start()) + 1 : glob.length();
      Path start = folder.resolve(glob.substring(0, split)).normalize();
      String rest = glob.substring(split);
      if (!Files.exists(start)
          || !allowed.test(start)
          || wildcard.reset().results().count() > MOST_WILDCARDS) {
        return List.of();
      }
      if (rest.isEmpty()) {
        return Files.isRegularFile(start) ? List.of(start) : List.of();
      }
      // Java's ** followed by a slash needs at least one folder, and the agents' needs none.
      PathMatcher matcher =
          folder.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}"));
      return walk(
          start,
          rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length,
          file -> matcher.matches(start.relativize(file)) && allowed.test(file));
    } catch (InvalidPathException | PatternSyntaxException matchesNothing) {
      return List.of();
    }
  }

  private static List<Path> walk(Path start, int depth, Predicate<Path> wanted) {
    List<Path> found = new ArrayList<>();
    Deque<Path> folders = new ArrayDeque<>(List.of(start));
    for (int left = MOST_ENTRIES; left > 0 && !folders.isEmpty(); ) {
      List<Path> entries = list(folders.remove(), left);
      left -= entries.size();
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (wanted.test(entry) && Files.isRegularFile(entry)) {
          found.add(entry);
        } else if (entry.getNameCount() - start.getNameCount() < depth
            && !name.startsWith(".")
            && !GENERATED.contains(name)
            && entry.toFile().isDirectory()
            && !Files.isSymbolicLink(entry)) {
          folders.add(entry);
        }
      }
    }
    return found.stream().limit(MOST_FILES).toList();
  }

  private static List<Path> list(Path folder, int most) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.limit(most).sorted().toList();
    } catch (IOException | UncheckedIOException unlistable) {
      return List.of();
    }
  }
}
