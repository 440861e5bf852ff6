package io.skillopt.source.copilotcli;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import io.skillopt.support.source.Layouts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copilot CLI loads the files of every folder from the repository's root down to its working
 * folder, and those of a folder below once it works there.
 *
 * @param home Copilot CLI's own folder
 * @param further the folders that the user added with a variable
 */
record CopilotCliLayout(Path home, Path userHome, List<Path> further) {
  private static final String AGENTS = "AGENTS.md";
  private static final String RULES = "**/*.instructions.md";
  private static final List<String> IMPORTING =
      List.of(AGENTS, "CLAUDE.md", ".github/copilot-instructions.md");
  private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@([\\w./-]+\\.md)\\b");
  private static final int MOST_IMPORTS = 100;

  AgentLayout of(Path project) {
    List<Path> folders = Folders.fromRepository(project);
    Path personal = home.resolve("copilot-instructions.md");
    AgentLayout layout = AgentLayout.of(project.resolve(AGENTS), project.resolve(".agents/skills"));
    for (Path folder : folders) {
      layout =
          Layouts.reading(
              layout, withImports(folder, FileSearch.named(List.of(folder), IMPORTING)));
      layout =
          Layouts.readingRules(layout, FileSearch.inside(folder, ".github/instructions/" + RULES));
    }
    layout = Layouts.reading(layout, FileSearch.named(folders, List.of("GEMINI.md")));
    layout =
        Layouts.readingRules(layout, FileSearch.inside(folders.get(0), ".claude/rules/**/*.md"));
    layout = Layouts.reading(layout, withImports(home, List.of(personal)));
    layout = Layouts.readingRules(layout, FileSearch.anywhere(home, "instructions/" + RULES));
    for (Path folder : further) {
      layout = Layouts.readingRules(layout, FileSearch.anywhere(folder, RULES));
      layout =
          Layouts.readingRules(
              layout, FileSearch.anywhere(folder, ".github/instructions/" + RULES));
    }
    layout =
        Layouts.readingForSomePaths(
            layout, FileSearch.nested(project, List.of(AGENTS, "CLAUDE.md", "GEMINI.md")));
    return Layouts.loadingSkills(layout, List.of(project), ".github/skills", ".claude/skills")
        .alsoLoadingSkillsFrom(home.resolve("skills"))
        .alsoLoadingSkillsFrom(userHome.resolve(".agents/skills"))
        .withPersonalFile(personal)
        .withFolderFiles(
            folder -> Optional.of(AgentLayout.FolderFile.of(folder.resolve(AGENTS), "")));
  }

  /** Adds the files that these name with an {@code @}, and so on, without leaving the folder. */
  private static List<Path> withImports(Path folder, List<Path> files) {
    List<Path> all = new ArrayList<>(files);
    for (int i = 0; i < all.size(); i++) {
      Matcher reference = IMPORT.matcher(Layouts.opening(all.get(i)));
      while (all.size() < MOST_IMPORTS && reference.find()) {
        Path file = all.get(i).resolveSibling(reference.group(1)).normalize();
        if (!all.contains(file)
            && Files.isRegularFile(file)
            && RealPaths.isAmongFilesOf(folder, file)) {
          all.add(file);
        }
      }
    }
    return all;
  }
}
