package io.skillopt.api.operation;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folders in which a model's call may read and write: the project, and those that the operator
 * lists. A handler checks every path against them unless {@link Arguments#isFromOperator()}.
 *
 * <p>Links are followed, and a broken one is outside. So is a {@code .git} folder. Immutable.
 */
public final class Bounds {
  /** The operator's further folders. A project's own config cannot set it. */
  public static final Setting<List<String>> TOOL_PROJECTS =
      Setting.list("tool_projects", "Further folders in which a model's tools may work.");

  private final List<Path> folders;

  private Bounds(List<Path> folders) {
    this.folders = List.copyOf(folders);
  }

  /**
   * Returns the bounds of a context.
   *
   * @throws SkilloptException if the operator lists something that is no absolute path
   */
  public static Bounds of(Context context) {
    List<Path> folders = new ArrayList<>(List.of(context.project()));
    context.get(TOOL_PROJECTS).forEach(folder -> folders.add(listed(context, folder)));
    return new Bounds(folders);
  }

  /** A relative folder would start at the project, which a model can choose among the listed. */
  private static Path listed(Context context, String folder) {
    String problem = "takes absolute folders, or ones that start with ~/, not " + folder;
    try {
      Path path = context.project().getFileSystem().getPath(folder);
      if (path.isAbsolute() || path.startsWith("~")) {
        return context.resolve(path);
      }
    } catch (InvalidPathException e) {
      problem = "lists something that is not a path: " + e.getReason();
    }
    throw SkilloptException.refused("invalid_config", TOOL_PROJECTS.key() + " " + problem);
  }

  /** Returns bounds that also hold these folders. */
  public Bounds and(List<Path> more) {
    return new Bounds(Stream.concat(folders.stream(), more.stream()).toList());
  }

  /** Returns whether a path, which need not exist, leads into one of the folders. */
  public boolean contains(Path path) {
    return locate(path).isPresent();
  }

  /**
   * Returns where a path leads, relative to the first of the folders that holds it.
   *
   * @throws SkilloptException with the code {@code outside_project} if none does
   */
  public Path require(Path path) {
    return locate(path)
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "outside_project",
                    path
                        + " is outside the project's files, with links followed; choose a path in "
                        + folders.get(0)
                        + ", or let the user run the command or list the folder in "
                        + TOOL_PROJECTS.key()));
  }

  private Optional<Path> locate(Path path) {
    return real(path)
        .flatMap(
            real ->
                folders.stream()
                    .flatMap(folder -> real(folder).stream())
                    .filter(real::startsWith)
                    .map(folder -> folder.relativize(real))
                    .filter(inside -> !isInGit(inside))
                    .findFirst());
  }

  private static boolean isInGit(Path inside) {
    for (Path part : inside) {
      if (part.toString().equalsIgnoreCase(".git")) {
        return true;
      }
    }
    return false;
  }

  /** Only the file system follows links here, so it agrees with the read or write that follows. */
  private static Optional<Path> real(Path path) {
    Path absolute = path.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      Path parent = existing.getParent();
      if (parent == null || existing.endsWith("..")) {
        return Optional.empty();
      }
      existing = parent;
    }
    try {
      return Optional.of(existing.toRealPath().resolve(existing.relativize(absolute)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
