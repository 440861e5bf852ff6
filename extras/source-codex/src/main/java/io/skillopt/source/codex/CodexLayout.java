package io.skillopt.source.codex;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.Alternatives;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.LayoutBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Codex loads one file of each folder from the repository's root down to its working folder, and
 * cuts what they hold together at a limit. A sub-folder's file therefore counts only for sessions
 * that start there, and comes after the project's.
 */
final class CodexLayout {
  private static final String AGENTS = "AGENTS.md";
  private static final String OVERRIDE = "AGENTS.override.md";
  private static final int KIB = 1024;

  private CodexLayout() {}

  static AgentLayout of(Path project, Path home, Path userHome) {
    CodexConfig config = new CodexConfig(home, project);
    Alternatives files =
        new Alternatives(
            "Codex",
            Stream.concat(Stream.of(OVERRIDE, AGENTS), config.fallbackNames().stream()).toList());
    // A project's settings could name a file of secrets, which must be neither read nor written.
    Path loaded = files.in(project);
    Path standing = isMarkdown(loaded) ? loaded : project.resolve(AGENTS);
    List<Path> joined =
        files.inEach(config.folders()).stream().filter(CodexLayout::isMarkdown).toList();
    // In the home, unlike in a project, an empty override does not count.
    Path personal =
        home.resolve(FileSearch.opening(home.resolve(OVERRIDE)).isBlank() ? AGENTS : OVERRIDE);
    List<Path> nested = nested(project, files);
    return new LayoutBuilder(standing, project.resolve(".agents/skills"))
        .reading(joined)
        .personal(personal)
        .forSomePaths(nested)
        .skills(config.folders(), ".agents/skills", ".codex/skills")
        .skills(List.of(userHome), ".agents/skills")
        .skills(List.of(home), "skills")
        .build()
        .withLimit(
            (file, size) ->
                Stream.concat(Stream.of(project), nested.stream().map(Path::getParent))
                    .flatMap(
                        start ->
                            objection(config, files, below(project, start), file, size).stream())
                    .findFirst())
        .withSkillNamesOnly();
  }

  /** Returns the files that Codex loads in sub-folders, but for those of another repository. */
  private static List<Path> nested(Path project, Alternatives files) {
    return FileSearch.nested(project, files.names()).stream()
        .filter(file -> isMarkdown(file) && file.equals(files.in(file.resolveSibling(""))))
        .filter(
            file ->
                below(project, file).stream()
                    .noneMatch(folder -> Files.exists(folder.resolve(".git"))))
        .toList();
  }

  /** Returns the paths on the way from the project, which is left out, down to one inside it. */
  private static List<Path> below(Path project, Path inner) {
    List<Path> way = new ArrayList<>();
    for (Path path = inner; path != null && !path.equals(project); path = path.getParent()) {
      way.add(0, path);
    }
    return way;
  }

  private static boolean isMarkdown(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".md");
  }

  /**
   * Judges a file's new size for a session that starts in the last of these sub-folders, if any.
   */
  private static Optional<String> objection(
      CodexConfig config, Alternatives files, List<Path> below, Path file, long size) {
    Path real = RealPaths.orSame(file);
    long total = 0;
    boolean joined = false;
    for (Path folder : Stream.concat(config.folders().stream(), below.stream()).toList()) {
      if (folder.equals(file.getParent()) && files.objection(file).isPresent()) {
        return files.objection(file);
      }
      Path loaded = files.in(folder);
      boolean same = RealPaths.orSame(loaded).equals(real);
      joined |= same;
      total += same ? size : loaded.toFile().length();
    }
    if (!joined) {
      return Optional.empty();
    }
    if (config.distrustsProject()) {
      return Optional.of(
          "Codex loads no instruction file of a project whose trust_level in config.toml is"
              + " untrusted; trust the project in Codex");
    }
    if (config.unreadable().isPresent() && !Files.exists(file)) {
      return Optional.of(
          "%s is unreadable or not valid TOML, so a new %s may stop Codex from loading another file; mend it"
              .formatted(config.unreadable().get(), file));
    }
    long limit = config.maxBytes();
    return total <= limit || (!below.isEmpty() && size <= file.toFile().length())
        ? Optional.empty()
        : Optional.of(
            "Codex loads only the first "
                + (limit % KIB == 0 ? limit / KIB + " KiB" : limit + " bytes")
                + " of a project's instruction files, and with a rule in "
                + file
                + " they would take "
                + total
                + " bytes"
                + (below.isEmpty() ? "" : " for a session in " + below.get(below.size() - 1))
                + "; shorten them, or raise "
                + CodexConfig.MAX_BYTES
                + " in Codex's config.toml");
  }
}
