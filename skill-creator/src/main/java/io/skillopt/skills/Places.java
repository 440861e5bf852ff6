package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Bounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns arguments into paths, and keeps a model's reads and writes where they belong. */
final class Places {
  static final String SKILL_FILE = "SKILL.md";

  private static final Setting<Path> DSH_HOME =
      Setting.path("dsh_home", "DSH's home").fromEnvironment("DSH_HOME");

  private static final Setting<Path> CLAUDE_HOME =
      Setting.path("claude_home", "Claude Code's home").fromEnvironment("CLAUDE_CONFIG_DIR");
  private static final Setting<Path> CODEX_HOME =
      Setting.path("codex_home", "Codex's home").fromEnvironment("CODEX_HOME");
  private static final Setting<List<String>> SKILL_ROOTS =
      Setting.list("skill_roots", "Further folders of skills");

  private final Context context;
  private final boolean confined;

  Places(Context context, Arguments arguments) {
    this.context = context;
    confined = !arguments.isFromOperator();
  }

  /** Returns a document to read, or a folder for new skills. */
  Path path(String argument) {
    Path path = resolve(argument);
    if (confined) {
      Bounds.of(context).and(List.of(defaultRoot())).require(path);
    }
    return path;
  }

  /** Returns a path that may also be among the user's installed skills. */
  Path skillPath(String argument) {
    Path path = resolve(argument);
    if (confined) {
      skillBounds().require(path);
    }
    return path;
  }

  /** Returns a test of whether the caller may reach a skill or a folder that it did not name. */
  Predicate<Path> reachable() {
    return confined ? skillBounds()::contains : path -> true;
  }

  /** A skill that the user has linked into one of their folders is installed too. */
  private Bounds skillBounds() {
    List<Path> roots = userRoots();
    List<Path> linked =
        roots.stream()
            .flatMap(root -> children(root).stream())
            .filter(entry -> Files.isSymbolicLink(entry) && InstalledSkill.at(entry).isPresent())
            .toList();
    return Bounds.of(context).and(roots).and(linked);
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
    Path path = skillPath(argument);
    boolean isFile =
        Files.isRegularFile(path) || (path.endsWith(SKILL_FILE) && !Files.isDirectory(path));
    Path file = isFile ? path : path.resolve(SKILL_FILE);
    if (confined) {
      // Either may be a link, and a package takes the whole folder.
      List.of(file, parent(file)).forEach(skillBounds()::require);
    }
    return file;
  }

  Path defaultRoot() {
    return context.find(DSH_HOME).orElse(context.home().resolve(".dsh")).resolve("skills");
  }

  /** Returns the folders in which the hosts look for this user's skills. */
  List<Path> skillRoots() {
    return Stream.concat(
            Stream.of(".dsh/skills", ".agents/skills", ".claude/skills")
                .map(context.project()::resolve),
            userRoots().stream())
        .toList();
  }

  private List<Path> userRoots() {
    Path home = context.home();
    return Stream.concat(
            Stream.of(
                defaultRoot(),
                home.resolve(".agents/skills"),
                context.find(CLAUDE_HOME).orElse(home.resolve(".claude")).resolve("skills"),
                context.find(CODEX_HOME).orElse(home.resolve(".codex")).resolve("skills")),
            context.get(SKILL_ROOTS).stream().map(this::resolve))
        .toList();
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
