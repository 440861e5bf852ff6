package io.skillopt.skills;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which of a skill's files go into its archive. */
final class PackingList {
  private static final int MAX_FILES = 20_000;
  private static final long MAX_BYTES = 500L << 20;
  private static final Pattern ENVIRONMENT = Pattern.compile("(?i)\\.env(?:rc|[._-].*)?|.*\\.env");
  private static final Pattern BACKUP = Pattern.compile("SKILL\\.md(?:\\.\\d+)?\\.bak");

  /** The files by their names inside the skill, in the archive's order. */
  final Map<String, Path> files = new TreeMap<>();

  /** The reason for each name that is left out. */
  final Map<String, String> leftOut = new TreeMap<>();

  private final Path root;
  private final Path output;
  private final Deque<Path> open = new ArrayDeque<>();
  private long bytes;

  /** Lists a folder; both paths have their links resolved. */
  PackingList(Path root, Path output) throws IOException {
    this.root = root;
    this.output = output;
    addFolder(root, "");
  }

  long bytes() {
    return bytes;
  }

  private void addFolder(Path folder, String prefix) throws IOException {
    open.push(folder);
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        add(entry, prefix + SkillPaths.name(entry));
      }
    }
    open.pop();
  }

  private void add(Path entry, String name) throws IOException {
    boolean folder = Files.isDirectory(entry);
    Optional<String> reason = excluded(entry).or(() -> unpackable(entry));
    if (reason.isPresent()) {
      leftOut.put(name + (folder ? "/" : ""), reason.get());
    } else if (folder) {
      addFolder(entry.toRealPath(), name + "/");
    } else {
      files.put(name, entry);
      bytes += Files.size(entry);
    }
    if (files.size() > MAX_FILES || bytes > MAX_BYTES) {
      throw SkilloptException.refused(
          "skill_too_large",
          root
              + " holds more than 20,000 files or 500 MiB; move what the skill does not need out of it");
    }
  }

  private Optional<String> excluded(Path path) {
    String name = SkillPaths.name(path);
    boolean folder = Files.isDirectory(path);
    if ((folder && (name.equals("__pycache__") || name.equals("node_modules")))
        || (!folder && name.endsWith(".pyc"))
        || name.equals(".DS_Store")) {
      return Optional.of("generated");
    }
    if (folder && path.equals(root.resolve("evals"))) {
      return Optional.of("the skill's own tests");
    }
    if (name.equals(".git")) {
      return Optional.of("version control");
    }
    if (ENVIRONMENT.matcher(name).matches()) {
      return Optional.of("may hold secrets");
    }
    if (BACKUP.matcher(name).matches()) {
      return Optional.of("a backup");
    }
    return name.equals(SkillPaths.name(output))
        ? Optional.of("this skill's archive")
        : Optional.empty();
  }

  private Optional<String> unpackable(Path entry) {
    Path real;
    try {
      real = entry.toRealPath();
    } catch (IOException e) {
      return Optional.of("a broken link");
    }
    if (!real.startsWith(root)) {
      return Optional.of("a link that leaves the folder");
    }
    if (open.contains(real)) {
      return Optional.of("a link to a folder that holds it");
    }
    for (Path step = real; !step.equals(root); step = SkillPaths.parent(step)) {
      if (excluded(step).isPresent()) {
        return Optional.of("a link to something left out");
      }
    }
    if (SkillPaths.name(entry).contains("\\")) {
      return Optional.of("a backslash in its name would be a separator on Windows");
    }
    return Files.isDirectory(real) || Files.isRegularFile(real)
        ? Optional.empty()
        : Optional.of("not a regular file");
  }
}
