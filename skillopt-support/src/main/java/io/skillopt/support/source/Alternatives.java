package io.skillopt.support.source;

import io.skillopt.support.RealPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The names of instruction files of which an agent loads only the first that a folder has. */
public record Alternatives(String agent, List<String> names) {
  private static final String USUAL = "AGENTS.md";

  /** Returns the file that the agent loads from a folder, or else the one to create there. */
  public Path in(Path folder) {
    return names.stream()
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(folder.resolve(USUAL));
  }

  /** Like {@link #in}, for each folder, without the files that lead out of their folder. */
  public List<Path> inEach(List<Path> folders) {
    return folders.stream()
        .filter(folder -> RealPaths.isAmongFilesOf(folder, in(folder)))
        .map(this::in)
        .toList();
  }

  /** Returns why a file must not be written, if it would hide one beside it or is hidden by one. */
  public Optional<String> objection(Path file) {
    return Optional.ofNullable(file.getParent()).flatMap(folder -> objection(file, in(folder)));
  }

  /**
   * Like {@link #objection(Path)}, where the agent loads this file now, perhaps in another folder.
   */
  public Optional<String> objection(Path file, Path loaded) {
    int rank = names.indexOf(String.valueOf(file.getFileName()));
    int loadedRank = names.indexOf(String.valueOf(loaded.getFileName()));
    if (rank < 0
        || rank == loadedRank
        || !Files.exists(loaded)
        || RealPaths.orSame(loaded).equals(RealPaths.orSame(file))) {
      return Optional.empty();
    }
    String fault =
        rank < loadedRank
            ? "a new %s would stop %s from loading %s".formatted(file, agent, loaded)
            : "%s does not load %s while there is %s".formatted(agent, file, loaded);
    return Optional.of(fault + "; set target_memory_path to that file");
  }
}
