package io.skillopt.source.opencode;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.source.Alternatives;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import io.skillopt.support.source.LayoutBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What OpenCode loads. Version 1 takes the first of three names that any folder up to the
 * repository's root has, so a new AGENTS.md switches off each CLAUDE.md there. Version 2 knows only
 * AGENTS.md, and looks for it up to the home.
 *
 * @param data the folder of OpenCode's databases
 * @param config the folder of the user's own settings
 */
record OpenCodeLayout(Path data, Path config, Path home) {
  private static final String AGENTS = "AGENTS.md";

  AgentLayout of(Path project) {
    // Only version 2 makes this folder, and opening the database would slow every command.
    boolean second = Files.isDirectory(data.resolve("shell"));
    List<String> names = second ? List.of(AGENTS) : List.of(AGENTS, "CLAUDE.md", "CONTEXT.md");
    Alternatives files = new Alternatives("OpenCode", names);
    List<Path> repository = Folders.fromRepository(project);
    List<Path> folders =
        second && project.startsWith(home)
            ? Folders.fromRoot(project).stream().filter(folder -> folder.startsWith(home)).toList()
            : repository;
    Path first =
        names.stream()
            .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)))
            .filter(Files::exists)
            .findFirst()
            .orElse(project.resolve(AGENTS));
    String name = String.valueOf(first.getFileName());
    List<Path> nested = FileSearch.nested(project, names);
    return new LayoutBuilder(project.resolve(name), project.resolve(".agents/skills"))
        .reading(FileSearch.named(folders, List.of(name)))
        .personal(personalFile(second))
        .reading(ConfiguredInstructions.of(repository, config, home))
        .forSomePaths(nested.stream().filter(file -> files.objection(file).isEmpty()).toList())
        .skills(repository, ".agents/skills", ".opencode/skills", ".claude/skills")
        .skills(List.of(config), "skills")
        .skills(List.of(home), ".agents/skills", ".claude/skills")
        .folderFiles(files::in)
        .build()
        .withLimit(
            (file, size) ->
                Optional.ofNullable(file.getParent()).filter(folders::contains).isPresent()
                    ? files.objection(file, first)
                    : Optional.empty());
  }

  private Path personalFile(boolean second) {
    Path own = config.resolve(AGENTS);
    Path claude = home.resolve(".claude/CLAUDE.md");
    return !second && !Files.exists(own) && Files.exists(claude) ? claude : own;
  }
}
