package io.skillopt.support;

import io.skillopt.support.store.StoreFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Turns the paths that people write into the files that would really be touched. */
public final class RealPaths {
  private static final int MAX_LINKS = 40;

  private RealPaths() {}

  /** Makes a path absolute: {@code ~} is the home, and the rest starts at the base. */
  public static Path absolute(Path path, Path home, Path base) {
    if (path.isAbsolute()) {
      return path.normalize();
    }
    Path tilde = path.getFileSystem().getPath("~");
    return (path.startsWith(tilde) ? home.resolve(tilde.relativize(path)) : base.resolve(path))
        .normalize();
  }

  /** Returns where a path leads, also when the file, or a link's target, does not exist yet. */
  public static Path of(Path path) throws IOException {
    return path.getFileSystem() instanceof StoreFileSystem
        ? path.toAbsolutePath().normalize() // It has no links, and each look is a round trip.
        : follow(path.toAbsolutePath(), MAX_LINKS);
  }

  /**
   * Like {@link #of}, giving the path itself if it cannot be followed. Not for guarding a write.
   */
  public static Path orSame(Path path) {
    try {
      return of(path);
    } catch (IOException e) {
      return path;
    }
  }

  /**
   * Returns whether a path, with its links followed, is in a folder and outside its {@code .git}.
   */
  public static boolean isAmongFilesOf(Path folder, Path path) {
    try {
      Path root = of(folder);
      Path real = of(path);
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

  private static Path follow(Path path, int linksLeft) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath();
    }

    if (!Files.isSymbolicLink(path)) {
      // After a ".." out of a missing folder, the name may well exist, and be a link.
      Path tidy = follow(parent, linksLeft).resolve(path.getFileName()).normalize();
      return tidy.equals(path) || Files.notExists(tidy, LinkOption.NOFOLLOW_LINKS)
          ? tidy
          : follow(tidy, linksLeft);
    }
    if (linksLeft == 0) {
      throw new IOException("its links form a loop");
    }
    return follow(parent.resolve(Files.readSymbolicLink(path)), linksLeft - 1);
  }
}
