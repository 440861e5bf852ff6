package io.skillopt.source.dsh;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.Alternatives;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import io.skillopt.support.source.LayoutBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** DSH loads every instruction file it finds, and skills from the repository's root only. */
final class DshLayout {
  private static final List<String> NAMES =
      List.of("AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md");
  private static final Alternatives SHARED = new Alternatives("DSH", NAMES.subList(0, 2));
  private static final long BUDGET = 65_536;

  /** DSH's own words around the files count towards its budget. */
  private static final long FRAMING = 1024;

  private DshLayout() {}

  static AgentLayout of(Path project, Path home, Path agentsHome) {
    List<Path> folders = Folders.fromRepository(project);
    Path repository = folders.get(0);
    Path personal = home.resolve("AGENTS.md");
    List<Path> always = new ArrayList<>(FileSearch.named(folders, NAMES));
    always.add(personal);
    return new LayoutBuilder(SHARED.in(project), repository.resolve(".dsh/skills"))
        .reading(always)
        .personal(personal)
        .forSomePaths(FileSearch.nested(project, NAMES))
        .skills(List.of(repository), ".agents/skills")
        .skills(List.of(home, agentsHome), "skills")
        .folderFiles(SHARED::in)
        .build()
        .withLimit((file, size) -> objection(always, file, size));
  }

  /** A sub-folder's file is sent later, with a budget of its own. Equal files are sent once. */
  private static Optional<String> objection(List<Path> always, Path file, long size) {
    Path real = RealPaths.orSame(file);
    long total = FRAMING + size;
    if (always.stream().map(RealPaths::orSame).anyMatch(real::equals)) {
      Set<String> counted = new HashSet<>();
      for (Path other : always) {
        if (!RealPaths.orSame(other).equals(real)
            && counted.add(FileSearch.opening(other).strip())) {
          total += other.toFile().length();
        }
      }
    } else if (!NAMES.contains(String.valueOf(file.getFileName()))) {
      return Optional.empty();
    }
    return total <= BUDGET
        ? Optional.empty()
        : Optional.of(
            "DSH loads only 64 KiB of instructions (maxBytes of its agent-instructions plugin), and"
                + " with a rule in "
                + file
                + " they would take about "
                + total
                + " bytes; shorten them");
  }
}
