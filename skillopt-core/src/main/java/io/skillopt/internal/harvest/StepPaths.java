package io.skillopt.internal.harvest;

import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Writes the paths in steps from the project's root, or from the home. They are text, of any
 * system.
 */
public final class StepPaths {
  private static final Pattern ABSOLUTE = Pattern.compile("[/~\\\\]|[A-Za-z]:");

  private final Workspace workspace;

  StepPaths(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Returns whether a cleaned path is outside the project. */
  public static boolean isOutside(String path) {
    return ABSOLUTE.matcher(path).lookingAt();
  }

  static String absolute(String folder, String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : (isOutside(path) ? path : folder + "/" + path).split("/", -1)) {
      if (name.equals("..") && names.size() > 1) {
        names.removeLast();
      } else if (names.isEmpty() || !(name.isEmpty() || name.equals("."))) {
        names.add(name);
      }
    }
    return String.join("/", names);
  }

  /**
   * Returns the folder that stands for the project in a session: a worktree's paths are the
   * project's too. Of one that is gone only the path can tell, and a folder above the project is
   * none.
   */
  String rootOf(String folder) {
    String project = workspace.project().toString();
    if (folder.length() <= 1 || (project + "/").startsWith(folder + "/")) {
      return project;
    }
    boolean inner =
        folder.startsWith(project + "/")
            && !folder.substring(project.length()).contains("worktrees/");
    return worktreeAround(folder).orElse(inner ? project : folder);
  }

  private Optional<String> worktreeAround(String folder) {
    try {
      Path path = workspace.home().getFileSystem().getPath(folder);
      Path project = RealPaths.orSame(workspace.project());
      return Repository.around(path, workspace.home())
          .filter(
              git ->
                  !git.checkout().equals(git.mainCheckout())
                      && project.startsWith(git.mainCheckout()))
          .map(git -> git.checkout().resolve(git.mainCheckout().relativize(project)))
          .filter(path::startsWith)
          .map(Path::toString);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  String relative(String root, String text) {
    return text.indexOf('/') < 0
        ? text
        : from(
            workspace.home().toString(),
            "~",
            from(
                workspace.project().toString(),
                ".",
                root.equals(workspace.project().toString()) ? text : from(root, ".", text)));
  }

  /** Puts a name in place of a root, wherever a path starts with it. */
  private static String from(String root, String name, String text) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int at = text.indexOf(root); at >= 0; at = text.indexOf(root, Math.max(at + 1, done))) {
      int end = at + root.length();
      if (!isInName(text, at - 1)
          && (!isInName(text, end) || (text.charAt(end) == '.' && !isInName(text, end + 1)))) {
        boolean below = name.equals(".") && text.startsWith("/", end) && end + 1 < text.length();
        result.append(text, done, at).append(below ? "" : name);
        done = below ? end + 1 : end;
      }
    }
    return result.append(text, done, text.length()).toString();
  }

  private static boolean isInName(String text, int index) {
    return index >= 0
        && index < text.length()
        && (Character.isLetterOrDigit(text.charAt(index))
            || "._-".indexOf(text.charAt(index)) >= 0);
  }
}
