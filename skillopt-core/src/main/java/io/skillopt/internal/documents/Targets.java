package io.skillopt.internal.documents;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.settings.TargetOptions;
import io.skillopt.support.RealPaths;
import io.skillopt.support.store.StoreFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the documents that a night may edit, from the settings and the agent's own layout. */
public final class Targets {
  private static final String SKILL_FILE = "SKILL.md";
  private static final Pattern SKILL_NAME = Pattern.compile("(?=.{1,56}$)[a-z0-9]+(-[a-z0-9]+)*");
  private static final Pattern FOLDER_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*");

  private final Workspace workspace;
  private final TargetOptions options;
  private final AgentLayout layout;

  public Targets(Workspace workspace, TargetOptions options, AgentLayout layout) {
    this.workspace = workspace;
    this.options = options;
    this.layout = layout;
  }

  /** Reads everything that the agent loads. */
  public Documents read() {
    Document memory = Document.read(instructionFile());
    Set<Path> seen = new HashSet<>(Set.of(Links.realPath(memory.target().path())));
    List<Document> others = new ArrayList<>();
    for (Path file :
        Stream.of(
                layout.instructionFiles(),
                layout.conditionalFiles(),
                layout.personalFile().stream().toList())
            .flatMap(List::stream)
            .toList()) {
      try {
        // A cloned repository could otherwise have any file of the user's sent to the model.
        if (Files.isRegularFile(file)
            && Links.isPlainDocument(workspace.project(), file)
            && seen.add(Links.realPath(file))) {
          others.add(Document.read(loaded(file)));
        }
      } catch (SkilloptException e) {
        if (e.code().equals(StoreFileSystem.FAILED)) {
          throw e;
        }
        workspace.warn("an instruction file is left out: " + e.getMessage());
      }
    }
    // Where only a skill's name is shown, a name that says nothing would never get it loaded.
    Optional<Target> forProcedures =
        skill()
            .filter(
                any ->
                    layout.showsSkillDescriptions()
                        || options.skillPath().isPresent()
                        || !options.evolveMemory());
    return new Documents(
        memory,
        skill().map(Document::read),
        others,
        Stream.concat(memory().stream(), forProcedures.stream()).toList());
  }

  /** Returns the places that a lesson could go to, the best first. */
  public List<Target> placesFor(Lesson.Scope scope) {
    Optional<Target> own =
        switch (scope.reach()) {
          case USER -> personalFile();
          case FOLDER -> folderFile(scope.name());
          case WORKFLOW -> workflow(scope.name());
          case PROJECT, GENERAL -> Optional.empty();
        };
    return Stream.of(own, memory(), skill()).flatMap(Optional::stream).distinct().toList();
  }

  /** Returns where a rule belongs, if its lesson has come to hold beyond the file that it is in. */
  public Optional<Target> widerThan(Rule rule, Lesson.Scope scope) {
    boolean forAFolder =
        rule.patch().op() != Patch.Op.REWRITE
            && (!rule.target().header().isEmpty() || isInItsFolder(rule.target().path()));
    return switch (scope.reach()) {
      case USER -> personalFile().filter(any -> rule.target().kind() == Target.Kind.MEMORY);
      case PROJECT, GENERAL -> memory().filter(any -> forAFolder);
      case FOLDER, WORKFLOW -> Optional.empty();
    };
  }

  /**
   * Returns whether a rule was adopted for another agent, in a file that this one does not load.
   */
  public boolean isAnotherAgents(Rule rule, Documents live) {
    Path file = rule.target().path();
    if (rule.target().isSkill()) {
      return !rule.isOwnSkill()
          && options.skillPath().isEmpty()
          && layout.skillRoots().stream().noneMatch(file::startsWith);
    }
    return Files.exists(file) && !live.has(file) && !isInItsFolder(file);
  }

  private boolean isInItsFolder(Path file) {
    return Optional.ofNullable(file.getParent())
        .flatMap(folder -> folderFile(folder.toString()))
        .filter(own -> own.path().equals(file))
        .isPresent();
  }

  /** Returns the user's own instruction file, unless the settings say where rules go. */
  public Optional<Target> personalFile() {
    return layout.personalFile().filter(any -> choosesFiles()).map(this::loaded);
  }

  /** Returns where the rules for a folder of the project go, if the agent has such a place. */
  public Optional<Target> folderFile(String name) {
    try {
      Path folder = workspace.project().resolve(name).normalize();
      boolean inside =
          Files.isDirectory(folder)
              && !folder.equals(workspace.project())
              && RealPaths.isAmongFilesOf(workspace.project(), folder);
      return (inside && choosesFiles()
              ? layout.folderFile(folder)
              : Optional.<AgentLayout.FolderFile>empty())
          .filter(file -> Links.isPlainDocument(workspace.project(), file.path()))
          .map(
              file ->
                  new Target(
                      Target.Kind.MEMORY,
                      String.valueOf(file.path().getFileName()),
                      file.path(),
                      file.header()));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Returns why the agent would not read a document as it is given, if it would not. */
  public Optional<String> objection(Document document) {
    return layout.limit().objection(document.target().path(), document.bytes().length);
  }

  /** Returns whether a file that the agent loads may be patched where it stands. */
  public boolean mayPatch(Target target) {
    boolean ours =
        target.path().startsWith(workspace.project())
            || layout.personalFile().equals(Optional.of(target.path()));
    return target.isSkill()
        ? options.evolveSkill()
        : options.evolveMemory() && (target.equals(instructionFile()) || (ours && choosesFiles()));
  }

  private boolean choosesFiles() {
    return options.evolveMemory() && options.memoryPath().isEmpty();
  }

  private Target loaded(Path file) {
    return Target.instructions(
        file.startsWith(workspace.project()) && !layout.personalFile().equals(Optional.of(file))
            ? Target.Kind.MEMORY
            : Target.Kind.PERSONAL,
        file);
  }

  /** A workflow is a skill of its own, unless that name is a hand-written skill's. */
  private Optional<Target> workflow(String name) {
    if (!options.evolveSkill()
        || options.skillPath().isPresent()
        || !SKILL_NAME.matcher(name).matches()) {
      return skill()
          .filter(any -> layout.showsSkillDescriptions() || options.skillPath().isPresent());
    }
    for (String free : List.of(name, name + "-steps")) {
      Target target = target(Target.Kind.SKILL, free, skillFile(free));
      if (!Files.exists(target.path()) || !Document.read(target).rules().isEmpty()) {
        return Optional.of(target)
            .filter(any -> Links.isPlainDocument(workspace.project(), target.path()));
      }
    }
    return Optional.empty();
  }

  /** Returns the instruction file, unless {@code evolve_memory} is off. */
  public Optional<Target> memory() {
    return options.evolveMemory() ? Optional.of(instructionFile()) : Optional.empty();
  }

  /** Returns the instruction file, whether or not it is evolved. */
  public Target instructionFile() {
    Path file = options.memoryPath().orElse(layout.instructionFiles().get(0));
    return target(Target.Kind.MEMORY, String.valueOf(file.getFileName()), file);
  }

  /**
   * Returns the skill that takes procedures, unless {@code evolve_skill} is off. A managed skill
   * that the agent already loads is carried on with, wherever it is; a new one goes in the project.
   */
  public Optional<Target> skill() {
    if (!options.evolveSkill()) {
      return Optional.empty();
    }
    Path file =
        options
            .skillPath()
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
      return file.equals(instructionFile().path())
          || (layout.instructionFiles().contains(file)
              && loaded(file).kind() == Target.Kind.MEMORY);
    }
    String name = skillName(file);
    boolean inRoot =
        skillRoots().stream().anyMatch(root -> root.resolve(name).resolve(SKILL_FILE).equals(file));
    boolean managed = name.equals(options.managedSkillName());
    return options.skillPath().equals(Optional.of(file))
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
    String name = options.managedSkillName();
    if (!FOLDER_NAME.matcher(name).matches()) {
      throw SkilloptException.refused(
          "invalid_config", "managed_skill_name must be a plain folder name, such as house-rules");
    }
    return skillFile(name);
  }

  private Path skillFile(String name) {
    List<Path> places =
        layout.skillRoots().stream().map(root -> root.resolve(name).resolve(SKILL_FILE)).toList();
    return places.stream().filter(Files::isRegularFile).findFirst().orElse(places.get(0));
  }

  private List<Path> skillRoots() {
    Stream<Path> inProject =
        Stream.of(".agents", ".claude", ".cursor", ".devin")
            .map(folder -> workspace.project().resolve(folder).resolve("skills"));
    Stream<Path> configured = options.skillRoots().stream();
    return Stream.of(layout.skillRoots().stream(), inProject, configured)
        .flatMap(roots -> roots)
        .distinct()
        .toList();
  }

  private Target target(Target.Kind kind, String name, Path file) {
    Links.refuseDisguise(workspace.project(), file);
    return new Target(kind, name, file);
  }

  /** Returns the file of each skill that the agent can load, by name. */
  public Map<String, Path> skills() throws IOException {
    List<Path> files = new ArrayList<>();
    skill().ifPresent(skill -> files.add(skill.path()));
    for (Path root : layout.skillRoots()) {
      try (Stream<Path> folders =
          Files.isDirectory(root) && Files.isReadable(root) ? Files.list(root) : Stream.of()) {
        folders.sorted().forEach(folder -> files.add(folder.resolve(SKILL_FILE)));
      }
    }
    Map<String, Path> skills = new LinkedHashMap<>();
    files.stream()
        .filter(Files::isRegularFile)
        .forEach(file -> skills.putIfAbsent(skillName(file), file));
    return skills;
  }
}
