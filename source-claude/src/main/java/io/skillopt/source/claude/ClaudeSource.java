package io.skillopt.source.claude;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.CallHook;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the sessions under {@code projects/<slug>/}. Sub-agents' logs are never opened. */
final class ClaudeSource implements SessionSource {
  private static final String SUFFIX = ".jsonl";

  private final Path home;
  private final Path userHome;

  /** Takes Claude Code's own folder, and the folder that {@code ~} stands for. */
  ClaudeSource(Path home, Path userHome) {
    this.home = home;
    this.userHome = userHome;
  }

  @Override
  public void harvest(Harvest harvest) throws IOException {
    Path projects = home.resolve("projects");
    if (!harvest.findsStore(projects, ClaudeSourceProvider.HOME.key())) {
      return;
    }
    List<Path> files = new ArrayList<>();
    Map<Path, List<Path>> byFolder = new HashMap<>();
    for (Path folder : harvest.list(projects)) {
      List<Path> inFolder = new ArrayList<>(harvest.list(folder));
      inFolder.removeIf(file -> !isTranscript(file.getFileName().toString()));
      byFolder.put(folder, inFolder);
      files.addAll(inFolder);
    }
    Forks forks = new Forks(harvest, byFolder);
    harvest.readFiles(files, file -> read(harvest, forks, file));
  }

  private static boolean isTranscript(String name) {
    return name.endsWith(SUFFIX) && !name.startsWith("agent-");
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
    if (own.isEmpty()) {
      return List.of();
    }
    SessionDigest digest = session.build();
    if (harvest.wantsSteps()) {
      harvest.addSteps(digest, ClaudeSteps.read(harvest, file));
    }
    return List.of(digest);
  }

  @Override
  public Optional<CallHook> hook() {
    return Optional.of(new ClaudeHook(home));
  }

  @Override
  public AgentLayout layout(Path project) {
    return new ClaudeLayout(home, userHome, project).describe();
  }
}
