package io.skillopt.source.codex;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the rollouts under {@code sessions/YYYY/MM/DD/} and {@code archived_sessions/}. */
final class CodexSource implements SessionSource {
  private static final int DATE_FOLDERS = 3;
  private static final String PLAIN = ".jsonl";
  private static final String COMPRESSED = ".jsonl.zst";

  private final Path home;
  private final Path userHome;

  CodexSource(Path home, Path userHome) {
    this.home = home;
    this.userHome = userHome;
  }

  @Override
  public void harvest(Harvest harvest) throws IOException {
    Path live = home.resolve("sessions");
    Path archived = home.resolve("archived_sessions");
    if (Files.exists(archived) || harvest.findsStore(live, CodexSourceProvider.HOME.key())) {
      Map<String, Path> files = new LinkedHashMap<>();
      collect(harvest, live, DATE_FOLDERS, files);
      collect(harvest, archived, DATE_FOLDERS, files);
      harvest.readFiles(files.values(), file -> read(harvest, file));
    }
  }

  /** A rollout that is being compressed or archived exists twice; the plain, live one is kept. */
  private static void collect(Harvest harvest, Path folder, int depth, Map<String, Path> files) {
    for (Path entry : harvest.list(folder)) {
      String name = String.valueOf(entry.getFileName());
      if (name.endsWith(PLAIN) || name.endsWith(COMPRESSED)) {
        files.putIfAbsent(name.substring(0, name.lastIndexOf(PLAIN)), entry);
      } else if (depth > 0) {
        collect(harvest, entry, depth - 1, files);
      }
    }
  }

  private static List<SessionDigest> read(Harvest harvest, Path file) throws IOException {
    try (JsonLines lines = open(harvest, file)) {
      if (!lines.next() && lines.damage().isEmpty()) {
        return List.of();
      }
      JsonValue meta = lines.record().get("payload");
      if (!lines.record().get("type").is("session_meta") || meta.get("id").text().isEmpty()) {
        throw new UnreadableSessionException(
            "codex.no-header", "it does not start with a session_meta record");
      }
      boolean subagent =
          meta.get("source").get("subagent").isPresent()
              || meta.get("thread_source").is("subagent");
      if (subagent || !harvest.wantsProject(meta.get("cwd").text())) {
        return List.of();
      }
      Rollout rollout = new Rollout(lines.record());
      while (lines.next()) {
        rollout.add(lines.record());
      }
      lines
          .damage()
          .ifPresent(
              damage ->
                  harvest.warn(Warning.of("codex.bad-line", file, damage + "; the rest was read")));
      return List.of(rollout.finish());
    }
  }

  private static JsonLines open(Harvest harvest, Path file) throws IOException {
    if (!file.toString().endsWith(COMPRESSED)) {
      return harvest.lines(file, Rollout.FIELDS);
    }
    return harvest.lines(
        new ZstdInputStreamNoFinalizer(Files.newInputStream(file)), Rollout.FIELDS);
  }

  @Override
  public AgentLayout layout(Path project) {
    return AgentLayout.of(instructions(project), project.resolve(".agents/skills"))
        .alsoReading(instructions(home))
        .alsoLoadingSkillsFrom(project.resolve(".codex/skills"))
        .alsoLoadingSkillsFrom(userHome.resolve(".agents/skills"))
        .alsoLoadingSkillsFrom(home.resolve("skills"));
  }

  /** An override file replaces the AGENTS.md beside it. */
  private static Path instructions(Path folder) {
    Path override = folder.resolve("AGENTS.override.md");
    return Files.exists(override) ? override : folder.resolve("AGENTS.md");
  }
}
