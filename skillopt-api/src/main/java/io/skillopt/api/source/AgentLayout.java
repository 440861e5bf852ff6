package io.skillopt.api.source;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where an agent reads a project's instructions and skills, and so where rules must go. */
public final class AgentLayout {
  private final List<Path> instructionFiles;
  private final List<Path> skillRoots;

  private AgentLayout(List<Path> instructionFiles, List<Path> skillRoots) {
    this.instructionFiles = instructionFiles;
    this.skillRoots = skillRoots;
  }

  /**
   * Returns a layout from the places to write to, which need not exist yet.
   *
   * @param instructionFile a file loaded on every turn, whose creation would switch off no other
   * @param skillRoot the project's folder of skill folders
   */
  public static AgentLayout of(Path instructionFile, Path skillRoot) {
    return new AgentLayout(List.of(instructionFile), List.of(skillRoot));
  }

  /** Returns a layout whose agent also loads this instruction file. */
  public AgentLayout alsoReading(Path instructionFile) {
    return new AgentLayout(plus(instructionFiles, instructionFile), skillRoots);
  }

  /** Returns a layout whose agent also loads the skills in this folder. */
  public AgentLayout alsoLoadingSkillsFrom(Path skillRoot) {
    return new AgentLayout(instructionFiles, plus(skillRoots, skillRoot));
  }

  private static List<Path> plus(List<Path> paths, Path path) {
    return Stream.concat(paths.stream(), Stream.of(path)).distinct().toList();
  }

  /** Returns the instruction files the agent loads. Standing rules go to the first. */
  public List<Path> instructionFiles() {
    return instructionFiles;
  }

  /** Returns the folders the agent loads skills from. A new skill goes to the first. */
  public List<Path> skillRoots() {
    return skillRoots;
  }
}
