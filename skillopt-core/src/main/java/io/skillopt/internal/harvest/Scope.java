package io.skillopt.internal.harvest;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.RealPaths;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Whose sessions are wanted: those in the chosen folders and below them, never above. A folder
 * matches by the name it was recorded under or by where that name leads. Thread-safe.
 */
final class Scope {
  private final boolean everything;
  private final Set<Path> roots = new LinkedHashSet<>();
  private final Map<String, Boolean> answers = new ConcurrentHashMap<>();
  private final Path project;

  Scope(Workspace workspace, List<String> chosen) {
    project = workspace.project();

    boolean all = false;
    for (String entry : chosen.isEmpty() ? List.of("invoked") : chosen) {
      if (entry.equalsIgnoreCase("all")) {
        all = true;
      } else {
        Path root = entry.equalsIgnoreCase("invoked") ? project : folder(workspace, entry);
        roots.add(root);
        roots.add(RealPaths.orSame(root));
      }
    }
    everything = all;
  }

  /** A bare word that is no folder is far more likely a mistyped scope than a deleted project. */
  private static Path folder(Workspace workspace, String entry) {
    Path root = workspace.resolve(Setting.path("projects", "").parse(entry));
    if (entry.chars().allMatch(Character::isLetter) && !Files.isDirectory(root)) {
      throw SkilloptException.refused(
          "invalid_config",
          "projects (--scope) must be invoked, all or a list of folders; "
              + root
              + " is no folder");
    }
    return root;
  }

  boolean includes(String folder) {
    return everything || answers.computeIfAbsent(folder, this::isBelowARoot);
  }

  private boolean isBelowARoot(String folder) {
    try {
      Path path = project.getFileSystem().getPath(folder).normalize();
      if (!path.isAbsolute()) {
        return false;
      }
      Path real = RealPaths.orSame(path);
      for (Path root : roots) {
        if (path.startsWith(root) || real.startsWith(root)) {
          return true;
        }
      }
      return false;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return everything ? "all" : roots.toString();
  }
}
