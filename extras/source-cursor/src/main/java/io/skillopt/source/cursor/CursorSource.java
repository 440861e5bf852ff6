package io.skillopt.source.cursor;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.LayoutBuilder;
import io.skillopt.support.source.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the transcripts under {@code projects/<slug>/agent-transcripts/}, sub-agents' aside. */
record CursorSource(Path home, Path project) implements SessionSource {
  private static final String SUFFIX = ".jsonl";
  private static final JsonFields TRUST = JsonFields.of("workspacePath");
  private static final String AGENTS = "AGENTS.md";
  private static final Pattern ALWAYS = Pattern.compile("(?m)^alwaysApply *: *true\\b");

  @Override
  public void harvest(Harvest harvest) throws IOException {
    Path projects = home.resolve("projects");
    if (!harvest.findsStore(projects, CursorSourceProvider.HOME.key())) {
      return;
    }
    Map<Path, String> workspaces = new HashMap<>();
    for (Path folder : harvest.list(projects)) {
      List<Path> entries = harvest.list(folder.resolve("agent-transcripts"));
      String workspace = entries.isEmpty() ? "" : workspace(folder);
      if (harvest.wantsProject(workspace)) {
        entries.stream()
            .flatMap(entry -> Stream.concat(Stream.of(entry), harvest.list(entry).stream()))
            .filter(file -> file.toString().endsWith(SUFFIX))
            .forEach(file -> workspaces.put(file, workspace));
      }
    }
    harvest.readFiles(
        workspaces.keySet(), file -> read(harvest, file, workspaces.getOrDefault(file, "")));
  }

  private String workspace(Path folder) {
    String recorded =
        Records.parse(folder.resolve(".workspace-trusted"), TRUST).get("workspacePath").text();
    return recorded.isEmpty()
        ? Slugs.folder(String.valueOf(folder.getFileName()), project).map(Path::toString).orElse("")
        : recorded;
  }

  private static List<SessionDigest> read(Harvest harvest, Path file, String workspace)
      throws IOException {
    String name = String.valueOf(file.getFileName());
    SessionDigest.Builder session =
        SessionDigest.builder(name.substring(0, name.length() - SUFFIX.length()), workspace);
    Transcript transcript = new Transcript(Files.getLastModifiedTime(file).toInstant());
    try (JsonLines lines = harvest.lines(file, Transcript.FIELDS)) {
      while (lines.next()) {
        transcript.add(lines.record());
      }
      Records.reportDamage(harvest, lines, "cursor.bad-line", file);
    }
    transcript.turns().forEach(session::turn);
    return List.of(session.build());
  }

  /** Cursor keeps the user's own rules in its settings, so there is no personal file. */
  @Override
  public AgentLayout layout(Path project) {
    return new LayoutBuilder(project.resolve(AGENTS), project.resolve(".cursor/skills"))
        .reading(FileSearch.named(List.of(project), List.of("CLAUDE.md", ".cursorrules")))
        .rules(FileSearch.inside(project, ".cursor/rules/**/*.mdc"), ALWAYS.asPredicate())
        .forSomePaths(FileSearch.nested(project, List.of(AGENTS)))
        .skills(List.of(project), ".agents/skills")
        .skills(List.of(home), "skills")
        .folderFiles(folder -> folder.resolve(AGENTS))
        .build();
  }
}
