package io.skillopt.source.codex;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.support.source.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads the threads of Codex's home. */
record CodexSource(Path home, Path userHome) implements SessionSource {
  @Override
  public void harvest(Harvest harvest) throws IOException {
    Path live = home.resolve("sessions");
    Path archived = home.resolve("archived_sessions");
    if (Files.exists(archived) || harvest.findsStore(live, CodexSourceProvider.HOME.key())) {
      Map<Path, List<Path>> threads = RolloutFiles.byNewest(harvest, List.of(live, archived));
      Imports imports = Imports.read(harvest, home);
      harvest.readFiles(
          threads.keySet(), file -> read(harvest, threads.getOrDefault(file, List.of()), imports));
    }
  }

  private static List<SessionDigest> read(Harvest harvest, List<Path> files, Imports imports)
      throws IOException {
    Rollout rollout = null;
    for (Path file : files) {
      try (JsonLines lines = RolloutFiles.open(harvest, file, Rollout.FIELDS)) {
        if (!lines.next() && lines.damage().isEmpty()) {
          continue;
        }
        if (!isWanted(harvest, lines.record())) {
          return List.of();
        }
        if (rollout == null) {
          rollout = new Rollout(lines.record());
        } else {
          rollout.revertTo(lines.record());
        }
        while (lines.next()) {
          rollout.add(lines.record());
        }
        Records.reportDamage(harvest, lines, "codex.bad-line", file);
      }
    }
    List<SessionDigest> sessions = rollout == null ? List.of() : rollout.finish(imports);
    if (harvest.wantsSteps() && !sessions.isEmpty()) {
      harvest.addSteps(sessions.get(sessions.size() - 1), CodexSteps.read(harvest, files));
    }
    return sessions;
  }

  private static boolean isWanted(Harvest harvest, JsonValue header)
      throws UnreadableSessionException {
    JsonValue meta = header.get("payload");
    if (!header.get("type").is("session_meta") || meta.get("id").text().isEmpty()) {
      throw new UnreadableSessionException(
          "codex.no-header", "it does not start with a session_meta record");
    }
    return !meta.get("source").get("subagent").isPresent()
        && !meta.get("thread_source").is("subagent")
        && harvest.wantsProject(meta.get("cwd").text());
  }

  @Override
  public AgentLayout layout(Path project) {
    return CodexLayout.of(project, home, userHome);
  }
}
