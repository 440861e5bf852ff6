package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Bounds;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Turns arguments into paths, and keeps a model's reads and writes where they belong.
 *
 * <p>With a chosen source, the only folders of skills are its agent's and those in {@code
 * skill_roots}. So embedded instances, which always have one, share no skill through their home.
 */
final class SkillPaths {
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

  /** The folders that may take a new skill. The first is the default. */
  private final List<Path> ownRoots;

  private final List<Path> roots;

  SkillPaths(Context context, Arguments arguments) {
    this.context = context;
    confined = !arguments.isFromOperator();
    Optional<List<Path>> chosen = context.layout().map(AgentLayout::skillRoots);
    ownRoots = chosen.orElseGet(() -> List.of(userRoot(DSH_HOME, ".dsh")));
    roots =
        Stream.of(
                ownRoots,
                chosen.isPresent() ? List.<Path>of() : everyAgentsRoots(),
                context.get(SKILL_ROOTS).stream().map(this::resolve).toList())
            .flatMap(List::stream)
            .toList();
  }

  private List<Path> everyAgentsRoots() {
    return List.of(
        resolve(".dsh/skills"),
        resolve(".agents/skills"),
        resolve(".claude/skills"),
        resolve("~/.agents/skills"),
        userRoot(CLAUDE_HOME, ".claude"),
        userRoot(CODEX_HOME, ".codex"));
  }

  private Path userRoot(Setting<Path> home, String usual) {
    return context.find(home).orElse(context.home().resolve(usual)).resolve("skills");
  }

  /** Returns the folders that skills are loaded from. */
  List<Path> skillRoots() {
    return roots;
  }

  /** Returns a document to read, or a folder for new skills. */
  Path path(String argument) {
    return within(() -> bounds(ownRoots), typed(argument));
  }

  /** Returns the folder for a new skill: the one named, or else where the agent will load it. */
  Path rootFor(String argument) {
    return argument.isEmpty() ? within(() -> bounds(ownRoots), ownRoots.get(0)) : path(argument);
  }

  /** Returns a path that may also be among the user's installed skills. */
  Path skillPath(String argument) {
    return within(this::skillBounds, typed(argument));
  }

  /** Returns the file that an argument names: itself, or the SKILL.md in that folder. */
  Path skillFile(String argument) {
    Path path = skillPath(argument);
    boolean isFile =
        Files.isRegularFile(path) || (path.endsWith(SKILL_FILE) && !Files.isDirectory(path));
    Path file = isFile ? path : path.resolve(SKILL_FILE);
    // Either may be a link, and a package takes the whole folder.
    within(this::skillBounds, parent(file));
    return within(this::skillBounds, file);
  }

  /** Returns a test of whether the caller may reach a skill or a folder that it did not name. */
  Predicate<Path> reachable() {
    return confined ? skillBounds()::contains : path -> true;
  }

  /** Returns whether a path is in a known folder of skills, or in any {@code .AGENT/skills}. */
  boolean isInSkillRoot(Path path) {
    return roots.stream().map(RealPaths::orSame).anyMatch(RealPaths.orSame(path)::startsWith)
        || Folders.fromRoot(path).stream()
            .anyMatch(each -> each.endsWith("skills") && name(parent(each)).startsWith("."));
  }

  /** Returns the path that a caller's argument means. A tool's starts at the project. */
  Path typed(String argument) {
    return resolve(argument, confined ? context.project() : context.workingDirectory());
  }

  private Path resolve(String path) {
    return resolve(path, context.project());
  }

  /** The project and the home may be on different file systems. */
  private Path resolve(String path, Path start) {
    try {
      return context.resolve(
          path.matches("(?s)~(?:[/\\\\].*)?")
              ? context.home().getFileSystem().getPath(path)
              : start.resolve(path));
    } catch (InvalidPathException e) {
      throw SkilloptException.refused("invalid_argument", "not a path: " + e.getReason());
    }
  }

  private Path within(Supplier<Bounds> bounds, Path path) {
    if (confined) {
      bounds.get().require(path);
    }
    return path;
  }

  /** A link in a repository came with the clone, so a root that goes through one opens nothing. */
  private Bounds bounds(List<Path> folders) {
    Path top = repository();
    return Bounds.of(context)
        .and(
            folders.stream()
                .filter(
                    root ->
                        isUsers(root)
                            || RealPaths.orSame(root)
                                .equals(RealPaths.orSame(top).resolve(top.relativize(root))))
                .toList());
  }

  /** A skill that the user has linked into one of their own folders is installed too. */
  private Bounds skillBounds() {
    return bounds(roots)
        .and(
            roots.stream()
                .filter(this::isUsers)
                .flatMap(root -> children(root).stream())
                .filter(
                    entry -> Files.isSymbolicLink(entry) && InstalledSkill.at(entry).isPresent())
                .toList());
  }

  /** A repository that holds the home, as one of dotfiles does, is the user's own. */
  private boolean isUsers(Path root) {
    return !root.startsWith(repository())
        || (context.home().startsWith(repository()) && !root.startsWith(context.project()));
  }

  private Path repository() {
    return Folders.fromRepository(context.project()).get(0);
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
