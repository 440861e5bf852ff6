package io.skillopt.internal.document;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the documents that a night may edit, from the settings and the agent's own layout. */
public final class Targets {
  private static final String SKILL_FILE = "SKILL.md";
  private static final Pattern FOLDER_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*");

  private final Context context;
  private final AgentLayout layout;

  private Targets(Context context, AgentLayout layout) {
    this.context = context;
    this.layout = layout;
  }

  /** Returns the targets of the first source's agent. */
  public static Targets resolve(Host host) {
    return resolve(host, "");
  }

  /** Returns the targets of the named source's agent, or of the first if none has that name. */
  public static Targets resolve(Host host, String source) {
    SessionSource agent =
        host.sources().stream()
            .filter(named -> named.name().equals(source))
            .findFirst()
            .orElse(host.sources().get(0))
            .plugin();
    return new Targets(host.context(), agent.layout(host.context().project()));
  }

  /** Returns the instruction file, unless {@code evolve_memory} is off. */
  public Optional<Target> memory() {
    return context.get(Keys.EVOLVE_MEMORY) ? Optional.of(instructionFile()) : Optional.empty();
  }

  /** Returns the instruction file, whether or not it is evolved. */
  public Target instructionFile() {
    Path file = context.find(Keys.TARGET_MEMORY_PATH).orElse(layout.instructionFiles().get(0));
    return target(Target.Kind.MEMORY, String.valueOf(file.getFileName()), file);
  }

  /**
   * Returns the skill that takes procedures, unless {@code evolve_skill} is off. A managed skill
   * that the agent already loads is carried on with, wherever it is; a new one goes in the project.
   */
  public Optional<Target> skill() {
    if (!context.get(Keys.EVOLVE_SKILL)) {
      return Optional.empty();
    }
    Path file =
        context
            .find(Keys.TARGET_SKILL_PATH)
            .map(path -> Files.isDirectory(path) ? path.resolve(SKILL_FILE) : path)
            .orElseGet(this::managedSkill);
    return Optional.of(target(Target.Kind.SKILL, skillName(file), file));
  }

  /**
   * Returns one of the user's own skills.
   *
   * @throws SkilloptException if no skill, or more than one, has that name
   */
  public Target ownSkill(String name) {
    Map<Path, Path> byRealPath = new LinkedHashMap<>();
    if (FOLDER_NAME.matcher(name).matches()) {
      skillRoots().stream()
          .map(root -> root.resolve(name).resolve(SKILL_FILE))
          .filter(Files::isRegularFile)
          .forEach(file -> byRealPath.putIfAbsent(Links.realPath(file), file));
    }
    if (byRealPath.isEmpty()) {
      throw SkilloptException.refused(
          "skill_not_found",
          "no skill named " + name + " in " + skillRoots() + "; add its folder to skill_roots");
    }
    if (byRealPath.size() > 1) {
      throw SkilloptException.refused(
          "skill_ambiguous",
          "several skills are named " + name + ": " + byRealPath.values() + "; rename one");
    }
    return target(Target.Kind.OWN_SKILL, name, byRealPath.values().iterator().next());
  }

  /** Returns whether these settings could have led a night to this file. */
  public boolean allows(Target target) {
    Path file = target.path();
    if (target.kind() == Target.Kind.MEMORY) {
      return file.equals(instructionFile().path()) || layout.instructionFiles().contains(file);
    }
    String name = skillName(file);
    boolean inRoot =
        skillRoots().stream().anyMatch(root -> root.resolve(name).resolve(SKILL_FILE).equals(file));
    boolean managed = name.equals(context.get(Keys.MANAGED_SKILL_NAME));
    return context.find(Keys.TARGET_SKILL_PATH).equals(Optional.of(file))
        || (inRoot && (managed || Files.isRegularFile(file)));
  }

  /** Returns the name that a skill has by its place: its folder's, or a flat file's own. */
  public static String skillName(Path file) {
    String name = String.valueOf(file.getFileName());
    Path folder = file.getParent();
    return name.equalsIgnoreCase(SKILL_FILE) && folder != null
        ? String.valueOf(folder.getFileName())
        : name.replaceFirst("(?i)\\.md$", "");
  }

  private Path managedSkill() {
    String name = context.get(Keys.MANAGED_SKILL_NAME);
    if (!FOLDER_NAME.matcher(name).matches()) {
      throw SkilloptException.refused(
          "invalid_config", "managed_skill_name must be a plain folder name, such as house-rules");
    }
    List<Path> places =
        layout.skillRoots().stream().map(root -> root.resolve(name).resolve(SKILL_FILE)).toList();
    return places.stream().filter(Files::isRegularFile).findFirst().orElse(places.get(0));
  }

  private List<Path> skillRoots() {
    Stream<Path> inProject =
        Stream.of(".agents", ".claude", ".cursor", ".devin")
            .map(folder -> context.project().resolve(folder).resolve("skills"));
    Stream<Path> configured =
        context.get(Keys.SKILL_ROOTS).stream().map(root -> context.resolve(Path.of(root)));
    return Stream.of(layout.skillRoots().stream(), inProject, configured)
        .flatMap(roots -> roots)
        .distinct()
        .toList();
  }

  private Target target(Target.Kind kind, String name, Path file) {
    Links.refuseDisguise(context.project(), file);
    return new Target(kind, name, file);
  }
}
