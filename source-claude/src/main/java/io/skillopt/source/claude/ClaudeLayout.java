package io.skillopt.source.claude;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Claude Code loads for a project, and where a rule may go.
 *
 * <p>It reads the user's own files and those of every folder from the root down to the project. It
 * reads AGENTS.md only while none of those folders has a CLAUDE file with text in it. So a project
 * that lives on AGENTS.md keeps its rules there.
 */
final class ClaudeLayout {
  private static final List<String> CLAUDE_FILES =
      List.of("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md");
  private static final List<String> AGENTS_FILES = List.of("AGENTS.md", ".claude/AGENTS.md");
  private static final String RULES = ".claude/rules";

  /** A path that means only itself in a pattern and in a quoted YAML string. */
  private static final Pattern PLAIN_PATH = Pattern.compile("[\\p{L}\\p{M}\\p{N}._@+()/ -]+");

  private final Path claudeHome;
  private final Path userHome;
  private final Path project;
  private final Path personal;

  /** The project's folder and those above it, the nearest first. */
  private final List<Path> folders;

  ClaudeLayout(Path claudeHome, Path userHome, Path project) {
    this.claudeHome = claudeHome;
    this.userHome = userHome;
    this.project = project;
    personal = claudeHome.resolve("CLAUDE.md");
    folders = Stream.iterate(project, Objects::nonNull, Path::getParent).toList();
  }

  AgentLayout describe() {
    AgentLayout layout = AgentLayout.of(fileForRules(), project.resolve(".claude/skills"));
    if (agentsFileInUse().isEmpty()) {
      for (String name : CLAUDE_FILES) {
        layout = layout.alsoReading(project.resolve(name));
      }
    }
    LoadedFiles loaded = load();
    for (Path file : loaded.always()) {
      layout = layout.alsoReading(file);
    }
    for (Path file : loaded.forSomePaths()) {
      layout = layout.alsoReadingForSomePaths(file);
    }
    return layout
        .alsoReading(personal)
        .withPersonalFile(personal)
        .alsoLoadingSkillsFrom(claudeHome.resolve("skills"))
        .withFolderFiles(this::folderFile)
        .withLimit((file, size) -> objection(file));
  }

  private Path fileForRules() {
    List<String> names = agentsFileInUse().isPresent() ? AGENTS_FILES : CLAUDE_FILES;
    Path plain = project.resolve(names.get(0));
    Path hidden = project.resolve(names.get(1));
    return !Files.exists(plain) && Files.exists(hidden) && !isPersonal(hidden) ? hidden : plain;
  }

  private LoadedFiles load() {
    LoadedFiles loaded = new LoadedFiles(userHome, project);
    boolean readsAgentsFiles = agentsFileInUse().isPresent();
    for (Path folder : folders) {
      Predicate<Path> inFolder = file -> RealPaths.isAmongFilesOf(folder, file);
      for (String name : readsAgentsFiles ? AGENTS_FILES : CLAUDE_FILES) {
        if (!isPersonal(folder.resolve(name))) {
          loaded.addFile(folder.resolve(name), inFolder);
        }
      }
      if (!folder.resolve(".claude").equals(claudeHome)) {
        loaded.addRules(folder.resolve(RULES), inFolder);
      }
    }
    loaded.addFile(personal, file -> true);
    loaded.addRules(claudeHome.resolve("rules"), file -> true);
    return loaded;
  }

  private Optional<Path> claudeFileInUse() {
    return filesNamed(CLAUDE_FILES)
        .filter(file -> !isPersonal(file) && !InstructionFile.read(file).isBlank())
        .findFirst();
  }

  private Optional<Path> agentsFileInUse() {
    return claudeFileInUse().isPresent()
        ? Optional.empty()
        : filesNamed(AGENTS_FILES).filter(Files::exists).findFirst();
  }

  private Stream<Path> filesNamed(List<String> names) {
    return folders.stream().flatMap(folder -> names.stream().map(folder::resolve));
  }

  /** The user's own CLAUDE.md is no project's, though a project may lie in the home folder. */
  private boolean isPersonal(Path file) {
    return file.equals(personal);
  }

  private Optional<String> objection(Path file) {
    if (filesNamed(CLAUDE_FILES).anyMatch(file::equals) && !isPersonal(file)) {
      return agentsFileInUse()
          .map(
              agents ->
                  "text in %s would stop Claude Code from loading %s; put the rule there, or first import that file with an @ line"
                      .formatted(file, agents));
    }
    if (file.endsWith("AGENTS.md") && !load().alwaysLoads(file)) {
      return claudeFileInUse()
          .map(
              claude ->
                  "Claude Code does not load %s while there is %s; put the rule in a CLAUDE.md, or import the file there with an @ line"
                      .formatted(file, claude));
    }
    return Optional.empty();
  }

  /** A file of that name which is for other paths is passed over for the next free name. */
  private Optional<AgentLayout.FolderFile> folderFile(Path folder) {
    String path = project.relativize(folder).toString().replace(File.separatorChar, '/');
    if (!folder.startsWith(project) || !PLAIN_PATH.matcher(path).matches()) {
      return Optional.empty();
    }
    String pattern = path + "/**";
    String name = path.replace('/', '.').replace(' ', '-').replaceFirst("^\\.", "dot-");
    for (int n = 1; ; n++) {
      Path file = project.resolve(RULES).resolve(name + (n == 1 ? "" : "-" + n) + ".md");
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          || InstructionFile.read(file).paths().equals(List.of(pattern))) {
        return Optional.of(
            AgentLayout.FolderFile.of(file, "---\npaths:\n  - \"" + pattern + "\"\n---\n"));
      }
    }
  }
}
