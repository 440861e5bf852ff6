package io.skillopt.source.claude;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the sessions under {@code projects/<slug>/}. Sub-agents' logs are never opened. */
final class ClaudeSource implements SessionSource {
  private static final String SUFFIX = ".jsonl";

  private final Path home;

  ClaudeSource(Path home) {
    this.home = home;
  }

  @Override
  public void harvest(Harvest harvest) throws IOException {
    Path projects = home.resolve("projects");
    if (!harvest.findsStore(projects, ClaudeSourceProvider.HOME.key())) {
      return;
    }
    List<Path> files = new ArrayList<>();
    for (Path folder : harvest.list(projects)) {
      for (Path file : harvest.list(folder)) {
        String name = file.getFileName().toString();
        if (name.endsWith(SUFFIX) && !name.startsWith("agent-")) {
          files.add(file);
        }
      }
    }
    Forks forks = new Forks(harvest, files);
    harvest.readFiles(files, file -> read(harvest, forks, file));
  }

  private static List<SessionDigest> read(Harvest harvest, Forks forks, Path file)
      throws IOException {
    Opening opening = forks.opening(file);
    // A file that names no project may be too damaged to, so it is read for its warning.
    if (!opening.project().isEmpty() && !harvest.wantsProject(opening.project())) {
      return List.of();
    }
    Transcript transcript = Transcript.read(harvest, file);
    if (!transcript.damage().isEmpty()) {
      harvest.warn(
          Warning.of("claude.bad-line", file, transcript.damage() + "; the rest was read"));
    }
    String name = file.getFileName().toString();
    SessionDigest.Builder session =
        SessionDigest.builder(name.substring(0, name.length() - SUFFIX.length()), opening.project())
            .branch(transcript.branch())
            .headless(transcript.isHeadless());
    List<Exchange> own = forks.ownExchanges(file, transcript);
    for (Exchange exchange : own) {
      exchange.addTo(session);
    }
    return own.isEmpty() ? List.of() : List.of(session.build());
  }

  /**
   * Claude Code loads AGENTS.md only while it finds no CLAUDE file, here or in a folder above. So a
   * project that lives on AGENTS.md keeps its rules there.
   */
  @Override
  public AgentLayout layout(Path project) {
    Path plain = project.resolve("CLAUDE.md");
    Path hidden = project.resolve(".claude/CLAUDE.md");
    Path skills = project.resolve(".claude/skills");
    AgentLayout layout;
    if (livesOnAgentsFile(project)) {
      layout = AgentLayout.of(project.resolve("AGENTS.md"), skills);
    } else {
      layout =
          AgentLayout.of(!Files.exists(plain) && hasClaudeFile(hidden) ? hidden : plain, skills)
              .alsoReading(plain)
              .alsoReading(hidden)
              .alsoReading(project.resolve("CLAUDE.local.md"));
    }
    return layout
        .alsoReading(home.resolve("CLAUDE.md"))
        .alsoLoadingSkillsFrom(home.resolve("skills"));
  }

  /**
   * The nearest folder with an instruction file decides; the search ends at the repository's root.
   */
  private boolean livesOnAgentsFile(Path project) {
    for (Path folder = project; folder != null; folder = folder.getParent()) {
      for (String name : List.of("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")) {
        if (hasClaudeFile(folder.resolve(name))) {
          return false;
        }
      }
      if (Files.exists(folder.resolve("AGENTS.md"))) {
        return true;
      }
      if (Files.exists(folder.resolve(".git"))) {
        break;
      }
    }
    return false;
  }

  /** The user's own CLAUDE.md is no project's, though a project may lie in the home folder. */
  private boolean hasClaudeFile(Path file) {
    return Files.exists(file) && !file.equals(home.resolve("CLAUDE.md"));
  }
}
