package io.skillopt.source.claude;

import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The instruction files that Claude Code loads, gathered with what they import.
 *
 * <p>Their text is sent to a model, and any of them but the user's own may have come with a clone.
 * So each is gathered for a folder, which neither its links nor its imports may leave.
 */
final class LoadedFiles {
  /** Claude Code follows this many imports from the file that it found itself. */
  private static final int MOST_HOPS = 4;

  private static final int DEEPEST_RULES_FOLDER = 8;

  private final Path userHome;
  private final Path project;
  private final Set<Path> always = new LinkedHashSet<>();
  private final Set<Path> forSomePaths = new LinkedHashSet<>();
  private final Map<Path, Integer> fewestHops = new HashMap<>();

  LoadedFiles(Path userHome, Path project) {
    this.project = project;
    this.userHome = userHome;
  }

  Set<Path> always() {
    return always;
  }

  Set<Path> forSomePaths() {
    return forSomePaths;
  }

  /** Returns whether a file is loaded on every turn, under this name or another. */
  boolean alwaysLoads(Path file) {
    Path real = RealPaths.orSame(file);
    return always.stream().map(RealPaths::orSame).anyMatch(real::equals);
  }

  /** Adds a file if it exists. The test says which files it may lead to. */
  void addFile(Path file, Predicate<Path> allowed) {
    add(file, allowed, 0, false);
  }

  /** Adds the Markdown files in a folder of rules and below it. */
  void addRules(Path folder, Predicate<Path> allowed) {
    addRules(folder, allowed, new HashSet<>(), 0);
  }

  private void addRules(Path folder, Predicate<Path> allowed, Set<Path> visited, int depth) {
    if (!Files.isDirectory(folder)
        || depth > DEEPEST_RULES_FOLDER
        || !allowed.test(folder)
        || !visited.add(RealPaths.orSame(folder))) {
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        addRules(entry, allowed, visited, depth + 1);
        if (entry.toString().endsWith(".md")) {
          add(entry, allowed, 0, true);
        }
      }
    } catch (IOException | UncheckedIOException unreadable) {
      // The agent cannot read it either.
    }
  }

  private void add(Path file, Predicate<Path> allowed, int hops, boolean isRule) {
    Path real = RealPaths.orSame(file);
    if (hops >= fewestHops.getOrDefault(real, MOST_HOPS + 1)
        || !Files.isRegularFile(file)
        || !allowed.test(file)) {
      return;
    }
    fewestHops.put(real, hops);
    InstructionFile content = InstructionFile.read(file);
    (isRule && !content.paths().isEmpty() && !always.contains(file) ? forSomePaths : always)
        .add(file);
    Path folder = Objects.requireNonNull((Files.isSymbolicLink(file) ? real : file).getParent());
    // A project's file gains no reach by being imported from further out.
    Predicate<Path> reach =
        !userHome.startsWith(project) && RealPaths.isAmongFilesOf(project, file)
            ? target -> RealPaths.isAmongFilesOf(project, target)
            : allowed;
    // What a file imports is loaded on every turn, even if the file itself is for some paths.
    for (String name : content.imports()) {
      try {
        Path named = folder.getFileSystem().getPath(name);
        add(RealPaths.absolute(named, userHome, folder), reach, hops + 1, false);
      } catch (InvalidPathException noFile) {
        // It names nothing that could be loaded.
      }
    }
  }
}
