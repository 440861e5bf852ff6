package io.skillopt.source.cursor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cursor names a workspace by its path with each run of other characters made one hyphen. */
final class Slugs {
  private static final Pattern OTHER = Pattern.compile("[^A-Za-z0-9]+");
  private static final int MAX_DEPTH = 32;

  private Slugs() {}

  static String of(Path path) {
    return OTHER.matcher(path.toString()).replaceAll("-").replaceAll("^-|-$", "");
  }

  /**
   * Returns the folder that a slug stands for: the project if it fits, and otherwise the only
   * existing folder that does. {@code shop-api} may be a folder in {@code shop} or one beside it.
   */
  static Optional<Path> folder(String slug, Path project) {
    if (slug.equals(of(project))) {
      return Optional.of(project);
    }
    List<Path> found = new ArrayList<>();
    search(Objects.requireNonNullElse(project.getRoot(), project), slug, found);
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static void search(Path folder, String slug, List<Path> found) {
    String own = of(folder);
    if (own.equals(slug)) {
      found.add(folder);
    } else if ((own.isEmpty() || slug.startsWith(own + "-")) && folder.getNameCount() < MAX_DEPTH) {
      try (Stream<Path> children = Files.list(folder)) {
        children
            .filter(
                child ->
                    slug.startsWith(of(child))
                        && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
            .forEach(child -> search(child, slug, found));
      } catch (IOException | UncheckedIOException unlistable) {
        // A workspace that cannot be seen stays unnamed.
      }
    }
  }
}
