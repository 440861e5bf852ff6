package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * What the first lines of a transcript tell: enough to pass over another project's file and to find
 * the relatives of a fork.
 *
 * @param project the first working folder, or empty text; for a worktree that Claude Code made
 *     outside the folder it was started in, that folder, since the worktree may soon be gone
 * @param root the uuid of the first record that has one
 * @param midway whether that record continues a conversation that the file does not hold
 * @param time the first timestamp
 */
record Opening(String project, String root, boolean midway, Instant time) {
  private static final JsonFields FIELDS =
      JsonFields.of(
          "cwd",
          "uuid",
          "parentUuid",
          "logicalParentUuid",
          "isCompactSummary",
          "timestamp",
          "worktreeSession.originalCwd");

  static Opening read(Harvest harvest, Path file) throws IOException {
    String project = "";
    String startedIn = "";
    String root = "";
    boolean midway = false;
    Instant time = null;
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while ((project.isEmpty() || root.isEmpty()) && lines.next()) {
        JsonValue record = lines.record();
        project = project.isEmpty() ? record.get("cwd").text() : project;
        startedIn =
            startedIn.isEmpty()
                ? record.get("worktreeSession").get("originalCwd").text()
                : startedIn;
        time = time == null ? record.get("timestamp").time().orElse(null) : time;
        if (root.isEmpty()) {
          root = record.get("uuid").text();
          midway =
              record.get("parentUuid").isText()
                  || record.get("logicalParentUuid").isText()
                  || record.get("isCompactSummary").isTrue();
        }
      }
    }
    boolean inside = project.replace('\\', '/').startsWith(startedIn.replace('\\', '/') + "/");
    return new Opening(
        startedIn.isEmpty() || inside ? project : startedIn,
        root,
        midway,
        time == null ? Instant.EPOCH : time);
  }
}
