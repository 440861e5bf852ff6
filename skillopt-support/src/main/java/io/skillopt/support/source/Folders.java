package io.skillopt.support.source;

import io.skillopt.api.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folders in which an agent looks for its files. */
public final class Folders {
  private Folders() {}

  /** Returns the folder that an environment variable names, if it is set. */
  public static Optional<Path> named(Context context, String variable) {
    return context.variable(variable).map(value -> context.resolve(Path.of(value)));
  }

  /** Returns the folder that a variable names, or else the usual one under the user's home. */
  public static Path named(Context context, String variable, String usual) {
    return named(context, variable).orElse(context.home().resolve(usual));
  }

  /** Returns the folders from the top of the project's git repository down to the project. */
  public static List<Path> fromRepository(Path project) {
    return fromMarker(project, List.of(".git"));
  }

  /** Returns the folders from the nearest that holds a marker, or the project alone. */
  public static List<Path> fromMarker(Path project, List<String> markers) {
    List<Path> all = fromRoot(project);
    for (int top = all.size() - 1; top >= 0; top--) {
      if (markers.stream().map(all.get(top)::resolve).anyMatch(Files::exists)) {
        return all.subList(top, all.size());
      }
    }
    return List.of(project);
  }

  /** Returns the folders from the root of the file system down to the project. */
  public static List<Path> fromRoot(Path project) {
    List<Path> folders = new ArrayList<>();
    for (Path folder = project; folder != null; folder = folder.getParent()) {
      folders.add(0, folder);
    }
    return folders;
  }
}
