package io.skillopt.source.copilot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.api.source.Warning;
import io.skillopt.support.source.Records;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the chats under {@code workspaceStorage/<id>/chatSessions/}. */
record CopilotSource(List<Path> roots, Path home) implements SessionSource {
  private static final JsonFields WORKSPACE = JsonFields.of("folder", "workspace");
  private static final String FILE_URI = "file://";

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (roots.stream().allMatch(Files::notExists)) {
      String others =
          roots.stream().skip(1).map(root -> " or in " + root).collect(Collectors.joining());
      harvest.warn(
          Warning.of(
              Warning.NO_STORE,
              roots.get(0),
              "no history here"
                  + others
                  + "; set "
                  + CopilotSourceProvider.STORAGE.key()
                  + " if it is elsewhere"));
      return;
    }
    Map<Path, String> projects = new HashMap<>();
    for (Path storage : roots.stream().flatMap(root -> harvest.list(root).stream()).toList()) {
      List<Path> files = harvest.list(storage.resolve("chatSessions"));
      String project = files.isEmpty() ? "" : project(storage);
      if (!project.isEmpty() && harvest.wantsProject(project)) {
        files.stream()
            .filter(CopilotSource::isSession)
            .forEach(file -> projects.put(file, project));
      }
    }
    harvest.readFiles(
        projects.keySet(), file -> read(harvest, file, projects.getOrDefault(file, "")));
  }

  /** Older versions kept a session as one JSON document, which may linger beside its log. */
  private static boolean isSession(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".jsonl")
        || (name.endsWith(".json") && !Files.exists(file.resolveSibling(name + "l")));
  }

  /** Returns the local folder that a storage folder belongs to, or empty text. */
  private static String project(Path storage) {
    try {
      JsonValue workspace = Records.parse(storage.resolve("workspace.json"), WORKSPACE);
      String uri =
          workspace.get("folder").isText()
              ? workspace.get("folder").text()
              : workspace.get("workspace").text().replaceFirst("/[^/]*$", "");
      if (!uri.startsWith(FILE_URI)) {
        return "";
      }
      String path = URLDecoder.decode(uri.substring(FILE_URI.length()).replace("+", "%2B"), UTF_8);
      return path.startsWith("/") ? path.replaceFirst("^/(?=[A-Za-z]:)", "") : "//" + path;
    } catch (IllegalArgumentException unnamed) {
      return "";
    }
  }

  private static List<SessionDigest> read(Harvest harvest, Path file, String project)
      throws IOException {
    String name = String.valueOf(file.getFileName());
    JsonValue state;
    if (name.endsWith(".json")) {
      state =
          JsonValue.parse(file, JsonFields.of(Chat.PATHS.toArray(String[]::new)))
              .orElseThrow(
                  () -> new UnreadableSessionException("copilot.bad-json", "it is not valid JSON"));
    } else {
      try (JsonLines lines = harvest.lines(file, OperationLog.FIELDS)) {
        state = OperationLog.replay(lines);
        Records.reportDamage(harvest, lines, "copilot.bad-line", file);
      }
    }
    return List.of(
        Chat.digest(
            state,
            name.substring(0, name.lastIndexOf('.')),
            project,
            Files.getLastModifiedTime(file).toInstant()));
  }

  @Override
  public AgentLayout layout(Path project) {
    return CopilotLayout.of(project, home);
  }
}
