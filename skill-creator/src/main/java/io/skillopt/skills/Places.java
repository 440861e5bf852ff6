package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns arguments into paths, and keeps a model's writes where they belong. */
final class Places {
  static final String SKILL_FILE = "SKILL.md";

  private static final Setting<Path> DSH_HOME =
      Setting.path("dsh_home", "DSH's home").fromEnvironment("DSH_HOME");

  private final Context context;

  Places(Context context) {
    this.context = context;
  }

  Path resolve(String argument) {
    try {
      return context.resolve(Path.of(argument));
    } catch (InvalidPathException e) {
      throw SkilloptException.refused("invalid_argument", "not a path: " + e.getReason());
    }
  }

  /** Returns the file that an argument names: itself, or the SKILL.md in that folder. */
  Path skillFile(String argument) {
    Path path = resolve(argument);
    boolean isFile =
        Files.isRegularFile(path) || (path.endsWith(SKILL_FILE) && !Files.isDirectory(path));
    return isFile ? path : path.resolve(SKILL_FILE);
  }

  Path defaultRoot() {
    return context.find(DSH_HOME).orElse(context.home().resolve(".dsh")).resolve("skills");
  }

  /** Returns the folders in which the hosts look for this user's skills. */
  List<Path> skillRoots() {
    return List.of(
        context.project().resolve(".dsh/skills"),
        context.project().resolve(".agents/skills"),
        context.project().resolve(".claude/skills"),
        defaultRoot(),
        context.home().resolve(".agents/skills"),
        context.home().resolve(".claude/skills"));
  }

  /** Refuses a model a folder that is not in the project, in the default root or one of these. */
  void confine(Arguments arguments, Path folder, Path... alsoAllowed) throws IOException {
    if (arguments.isFromOperator()) {
      return;
    }
    Path real = RealPaths.of(folder);
    for (Path allowed : alsoAllowed) {
      if (real.equals(RealPaths.of(allowed))) {
        return;
      }
    }
    if (!real.startsWith(RealPaths.of(context.project()))
        && !real.startsWith(RealPaths.of(defaultRoot()))) {
      throw SkilloptException.refused(
          "outside_project",
          real
              + " is outside the project and "
              + defaultRoot()
              + "; choose a folder in one of them, or let the user run the command");
    }
  }

  static Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  static String name(Path path) {
    return Objects.toString(path.getFileName(), "");
  }

  /** Returns a folder's entries in order of name; none if it cannot be listed. */
  static List<Path> children(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  static SkilloptException cannotWrite(Path path, IOException cause) {
    return SkilloptException.failed(
        "write_failed",
        "cannot write "
            + path
            + ": check that its folder is a folder you may write to, with free space",
        cause);
  }
}
