package io.skillopt.api.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What an agent loads for a project, and so where rules must go. Immutable: each refining method
 * returns a copy. Paths are absolute and need not exist.
 */
public final class AgentLayout {
  /** Says when a rule in a file would not reach the agent, or would hide other instructions. */
  @FunctionalInterface
  public interface Limit {
    /**
     * Returns why this file must not take a rule, with the fix, or empty if it may.
     *
     * @param file one that is about to be written, and may be new
     * @param size its size in bytes with the rule in it
     */
    Optional<String> objection(Path file, long size);
  }

  /** The file that an agent loads only while it works in one folder. */
  public static final class FolderFile {
    private final Path path;
    private final String header;

    private FolderFile(Path path, String header) {
      this.path = path;
      this.header = header;
    }

    /**
     * Returns a file, with the text that it must start with if it is created, which may be empty.
     */
    public static FolderFile of(Path path, String header) {
      return new FolderFile(path, header);
    }

    /** Returns where it is. */
    public Path path() {
      return path;
    }

    /** Returns what it starts with if it is created, such as front matter that names the folder. */
    public String header() {
      return header;
    }
  }

  private List<Path> instructionFiles;
  private List<Path> skillRoots;
  private List<Path> conditionalFiles = List.of();
  private Optional<Path> personalFile = Optional.empty();
  private Function<Path, Optional<FolderFile>> folderFiles = folder -> Optional.empty();
  private Limit limit = (file, size) -> Optional.empty();
  private boolean skillDescriptions = true;

  private AgentLayout(List<Path> instructionFiles, List<Path> skillRoots) {
    this.instructionFiles = instructionFiles;
    this.skillRoots = skillRoots;
  }

  /**
   * Returns a layout from the places to write to.
   *
   * @param instructionFile a file loaded on every turn, whose creation would switch off no other
   * @param skillRoot the project's folder of skill folders
   */
  public static AgentLayout of(Path instructionFile, Path skillRoot) {
    return new AgentLayout(List.of(instructionFile), List.of(skillRoot));
  }

  /** Returns a layout whose agent also loads this instruction file on every turn. */
  public AgentLayout alsoReading(Path instructionFile) {
    return copy(copy -> copy.instructionFiles = plus(instructionFiles, instructionFile));
  }

  /** Returns a layout whose agent loads this file only for some of the project's paths. */
  public AgentLayout alsoReadingForSomePaths(Path file) {
    return copy(copy -> copy.conditionalFiles = plus(conditionalFiles, file));
  }

  /** Returns a layout whose agent also loads the skills in this folder. */
  public AgentLayout alsoLoadingSkillsFrom(Path skillRoot) {
    return copy(copy -> copy.skillRoots = plus(skillRoots, skillRoot));
  }

  /** Returns a layout whose agent loads this file of the user's own in every project. */
  public AgentLayout withPersonalFile(Path file) {
    return copy(copy -> copy.personalFile = Optional.of(file));
  }

  /** Returns a layout that knows, for a folder inside the project, where its own rules go. */
  public AgentLayout withFolderFiles(Function<Path, Optional<FolderFile>> files) {
    return copy(copy -> copy.folderFiles = files);
  }

  /** Returns a layout with the agent's limits on what it loads. */
  public AgentLayout withLimit(Limit limit) {
    return copy(copy -> copy.limit = limit);
  }

  /** Returns a layout whose agent may be shown a skill's name and never its description. */
  public AgentLayout withSkillNamesOnly() {
    return copy(copy -> copy.skillDescriptions = false);
  }

  private AgentLayout copy(Consumer<AgentLayout> change) {
    AgentLayout copy = new AgentLayout(instructionFiles, skillRoots);
    copy.conditionalFiles = conditionalFiles;
    copy.personalFile = personalFile;
    copy.folderFiles = folderFiles;
    copy.limit = limit;
    copy.skillDescriptions = skillDescriptions;
    change.accept(copy);
    return copy;
  }

  private static List<Path> plus(List<Path> paths, Path path) {
    return Stream.concat(paths.stream(), Stream.of(path)).distinct().toList();
  }

  /** Returns the instruction files loaded on every turn. Standing rules go to the first. */
  public List<Path> instructionFiles() {
    return instructionFiles;
  }

  /** Returns the instruction files loaded only for some paths. */
  public List<Path> conditionalFiles() {
    return conditionalFiles;
  }

  /** Returns the folders the agent loads skills from. A new skill goes to the first. */
  public List<Path> skillRoots() {
    return skillRoots;
  }

  /** Returns the user's own instruction file, where personal rules go, if the agent has one. */
  public Optional<Path> personalFile() {
    return personalFile;
  }

  /** Returns where the rules for one folder go, if the agent loads any by folder. */
  public Optional<FolderFile> folderFile(Path folder) {
    return folderFiles.apply(folder);
  }

  /** Returns the agent's limits on what it loads. */
  public Limit limit() {
    return limit;
  }

  /** Returns whether the agent is sure to see a skill's description before it loads the skill. */
  public boolean showsSkillDescriptions() {
    return skillDescriptions;
  }
}
