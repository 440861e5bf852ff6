package io.skillopt.internal.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Turns the paths that people write into real ones. */
public final class Places {
  private Places() {}

  /** Makes a path absolute: {@code ~} is the home, and the rest starts at the base. */
  public static Path absolute(Path path, Path home, Path base) {
    return (path.startsWith("~") ? home.resolve(Path.of("~").relativize(path)) : base.resolve(path))
        .normalize();
  }

  /**
   * Follows the links in as much of an absolute path as exists.
   *
   * @throws IOException if a link leads nowhere
   */
  public static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }

  /** Returns whether a path, with its links followed, is among a project's own files. */
  static boolean isInProject(Path path, Path project) {
    try {
      Path root = real(project);
      Path real = real(path);
      for (Path part : root.relativize(real)) {
        if (part.toString().equalsIgnoreCase(".git")) {
          return false;
        }
      }
      return real.startsWith(root);
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
