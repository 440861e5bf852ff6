package io.skillopt.source.pi;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.support.RealPaths;
import io.skillopt.support.source.Alternatives;
import io.skillopt.support.source.Folders;
import io.skillopt.support.source.LayoutBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the logs at any depth under Pi's sessions folder. */
record PiSource(Path agent, Path sessions, Path userHome) implements SessionSource {
  private static final int MAX_DEPTH = 6;
  private static final int NEWEST_VERSION = 3;
  private static final Alternatives INSTRUCTIONS =
      new Alternatives(
          "Pi", List.of("AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"));

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (harvest.findsStore(sessions, PiSourceProvider.HOME.key())) {
      harvest.readFiles(logs(harvest, sessions, MAX_DEPTH).toList(), file -> read(harvest, file));
    }
  }

  private static Stream<Path> logs(Harvest harvest, Path path, int depth) {
    if (path.toString().endsWith(".jsonl")) {
      return Stream.of(path);
    }
    return depth == 0
        ? Stream.empty()
        : harvest.list(path).stream().flatMap(entry -> logs(harvest, entry, depth - 1));
  }

  private static List<SessionDigest> read(Harvest harvest, Path file) throws IOException {
    try (JsonLines lines = harvest.lines(file, Conversation.FIELDS)) {
      boolean more = lines.next();
      // The Oh My Pi fork keeps the title in a record before the header.
      while (lines.record().get("type").is("title")) {
        more = lines.next();
      }
      if (!more && lines.damage().isEmpty()) {
        return List.of();
      }
      JsonValue header = lines.record();
      if (!header.get("type").is("session") || header.get("id").text().isEmpty()) {
        throw new UnreadableSessionException(
            "pi.no-header", "it does not start with a session record");
      }
      long version = header.get("version").isPresent() ? header.get("version").number() : 1;
      if (version < 1 || version > NEWEST_VERSION) {
        throw new UnreadableSessionException(
            "pi.unknown-version", "only versions 1 to " + NEWEST_VERSION + " are supported");
      }
      return harvest.wantsProject(header.get("cwd").text())
          ? List.of(Conversation.digest(header, activePath(lines, version > 1)))
          : List.of();
    }
  }

  /** Returns the entries from the root to the last one; branches that were left do not count. */
  private static Deque<JsonValue> activePath(JsonLines lines, boolean tree) throws IOException {
    Deque<JsonValue> path = new ArrayDeque<>();
    Map<String, JsonValue> byId = new HashMap<>();
    JsonValue last = null;
    while (lines.next()) {
      last = lines.record();
      JsonValue parent = last.get("parentId");
      boolean orphan = parent.isPresent() && !byId.containsKey(parent.text());
      if (last.get("type").is("session")
          || (tree
              && (orphan
                  || last.get("id").text().isEmpty()
                  || byId.put(last.get("id").text(), last) != null))) {
        throw new UnreadableSessionException(
            "pi.broken-tree",
            "line " + lines.lineNumber() + " repeats an id or has no parent before it");
      }
      if (!tree) {
        path.add(last);
      }
    }
    if (lines.damage().isPresent()) {
      throw new UnreadableSessionException("pi.bad-line", lines.damage().get());
    }
    for (JsonValue entry = last;
        tree && entry != null;
        entry = byId.get(entry.get("parentId").text())) {
      path.addFirst(entry);
    }
    return path;
  }

  /** Pi loads one file of every folder above its working folder, and none of a folder below. */
  @Override
  public AgentLayout layout(Path project) {
    return new LayoutBuilder(INSTRUCTIONS.in(project), project.resolve(".agents/skills"))
        .reading(INSTRUCTIONS.inEach(Folders.fromRoot(project)))
        .personal(INSTRUCTIONS.in(agent))
        .reading(List.of(systemFile(project, "SYSTEM.md"), systemFile(project, "APPEND_SYSTEM.md")))
        .skills(Folders.fromRepository(project), ".agents/skills")
        .skills(List.of(project), ".pi/skills")
        .skills(List.of(agent), "skills")
        .skills(List.of(userHome), ".agents/skills")
        .build()
        .withLimit((file, size) -> INSTRUCTIONS.objection(file));
  }

  private Path systemFile(Path project, String name) {
    Path own = project.resolve(".pi").resolve(name);
    return Files.exists(own) && RealPaths.isAmongFilesOf(project, own) ? own : agent.resolve(name);
  }
}
