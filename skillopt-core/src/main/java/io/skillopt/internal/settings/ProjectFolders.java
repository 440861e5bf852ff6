package io.skillopt.internal.settings;

import io.skillopt.support.Hashes;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * Finds the project that a folder belongs to, and the folder of its state. A project is its
 * repository's main checkout, but a folder that already keeps something of its own stays a project,
 * so that nothing stored is lost.
 */
public final class ProjectFolders {
  private static final int LONGEST_NAME = 40;

  private final Path home;
  private final UnaryOperator<Path> stateRoot;

  /** Takes the home, and the {@code state_dir} that each project would have. */
  ProjectFolders(Path home, UnaryOperator<Path> stateRoot) {
    this.home = home;
    this.stateRoot = stateRoot;
  }

  /** Returns where the state of the project at a real path is kept. */
  public static Path stateOf(Path stateRoot, Path project) {
    String name = String.valueOf(project.getFileName()).replaceAll("[^A-Za-z0-9_-]+", "_");
    return stateRoot
        .resolve("projects")
        .resolve(
            name.substring(0, Math.min(LONGEST_NAME, name.length()))
                + "-"
                + Hashes.sha256(project.toString()).substring(0, 12));
  }

  /** Returns the project of a command that is run in a folder. */
  Path around(Path folder) {
    Path real = RealPaths.orSame(folder);
    Path found = Repository.around(real, home).map(each -> nearest(each, real)).orElse(real);
    return found.equals(real) ? folder : found;
  }

  /** Returns the project that a person names: that very folder, unless it is a worktree's top. */
  Path named(Path folder) {
    Path real = RealPaths.orSame(folder);
    boolean top = Repository.around(real, home).filter(r -> r.checkout().equals(real)).isPresent();
    return top ? around(folder) : folder;
  }

  private Path nearest(Repository repository, Path start) {
    for (Path folder = start;
        folder != null && folder.startsWith(repository.checkout());
        folder = folder.getParent()) {
      Path twin = repository.inMainCheckout(folder);
      if (hasState(folder) || (hasOwnFolder(folder) && !isCheckedOutCopy(folder, twin))) {
        return folder;
      }
      if (hasState(twin) || hasOwnFolder(twin)) {
        return twin;
      }
    }
    return repository.mainCheckout();
  }

  private boolean hasState(Path folder) {
    return Files.isDirectory(stateOf(stateRoot.apply(folder), folder));
  }

  private static boolean hasOwnFolder(Path folder) {
    return Files.isDirectory(folder.resolve(ConfigFile.FOLDER));
  }

  /** A config that is kept in git appears in every worktree, and makes none of them a project. */
  private static boolean isCheckedOutCopy(Path folder, Path twin) {
    return !folder.equals(twin)
        && !ConfigFile.under(folder).isEmpty()
        && !ConfigFile.under(twin).isEmpty()
        && Files.notExists(folder.resolve(ConfigFile.FOLDER).resolve("staging"));
  }
}
