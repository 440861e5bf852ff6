package io.skillopt.source.copilotcli;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import io.skillopt.support.source.LayoutBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    LayoutBuilder layout =
        new LayoutBuilder(project.resolve(AGENTS), project.resolve(".agents/skills"));
    for (Path folder : folders) {
      layout
          .reading(withImports(folder, FileSearch.named(List.of(folder), IMPORTING)))
          .rules(FileSearch.inside(folder, ".github/instructions/" + RULES));
    }
    layout
        .reading(FileSearch.named(folders, List.of("GEMINI.md")))
        .rules(FileSearch.inside(folders.get(0), ".claude/rules/**/*.md"))
        .personal(personal)
        .reading(withImports(home, List.of(personal)))
        .rules(FileSearch.anywhere(home, "instructions/" + RULES));
    for (Path folder : further) {
      layout
          .rules(FileSearch.anywhere(folder, RULES))
          .rules(FileSearch.anywhere(folder, ".github/instructions/" + RULES));
    }
    return layout
        .forSomePaths(FileSearch.nested(project, List.of(AGENTS, "CLAUDE.md", "GEMINI.md")))
        .skills(List.of(project), ".github/skills", ".claude/skills")
        .skills(List.of(home), "skills")
        .skills(List.of(userHome), ".agents/skills")
        .folderFiles(folder -> folder.resolve(AGENTS))
        .build();
  }

  /** Adds the files that these name with an {@code @}, and so on, without leaving the folder. */
  private static List<Path> withImports(Path folder, List<Path> files) {
    List<Path> all = new ArrayList<>(files);
    for (int i = 0; i < all.size(); i++) {
      Matcher reference = IMPORT.matcher(FileSearch.opening(all.get(i)));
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
