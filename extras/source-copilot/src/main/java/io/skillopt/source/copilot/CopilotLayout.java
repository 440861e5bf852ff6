package io.skillopt.source.copilot;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.LayoutBuilder;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What Copilot Chat loads with VS Code's default settings. A nested AGENTS.md is off by default, so
 * a folder's rules go to an instructions file that names the folder. The user's own instructions
 * are in an editor profile, so there is no personal file.
 */
final class CopilotLayout {
  private static final String RULES = "instructions/**/*.instructions.md";
  private static final List<String> FURTHER =
      List.of("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md");

  /** Any other character would have to be escaped in a glob or in YAML. */
  private static final Pattern PLAIN_FOLDER = Pattern.compile("[\\p{L}\\p{N}._@/ -]+");

  private static final Pattern EVERY_PATH =
      Pattern.compile("(?m)^applyTo *: *[\"']?\\*\\*(?:/\\*)?[\"']?\\s*$");

  private CopilotLayout() {}

  static AgentLayout of(Path project, Path home) {
    return new LayoutBuilder(
            project.resolve(".github/copilot-instructions.md"), project.resolve(".github/skills"))
        .reading(FileSearch.named(List.of(project), FURTHER))
        .rules(FileSearch.inside(project, ".github/" + RULES), EVERY_PATH.asPredicate())
        .rules(FileSearch.anywhere(home, ".copilot/" + RULES), EVERY_PATH.asPredicate())
        .rules(FileSearch.inside(project, ".claude/rules/**/*.md"))
        .reading(List.of(home.resolve(".claude/CLAUDE.md")))
        .skills(List.of(project), ".agents/skills", ".claude/skills")
        .skills(List.of(home), ".copilot/skills")
        .build()
        .withFolderFiles(folder -> folderFile(project, folder));
  }

  /** The files mirror the project's folders, so that no two folders share one. */
  private static Optional<AgentLayout.FolderFile> folderFile(Path project, Path folder) {
    return Optional.of(project.relativize(folder).toString().replace(File.separatorChar, '/'))
        .filter(PLAIN_FOLDER.asMatchPredicate())
        .map(
            name ->
                AgentLayout.FolderFile.of(
                    project.resolve(".github/instructions/" + name + ".instructions.md"),
                    "---\napplyTo: \"" + name + "/**\"\n---\n"));
  }
}
