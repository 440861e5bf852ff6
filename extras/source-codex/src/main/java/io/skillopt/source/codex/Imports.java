package io.skillopt.source.codex;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Warning;
import io.skillopt.support.source.Records;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Codex's list of the sessions that it imported from Claude Code or Cursor. */
record Imports(Map<String, String> originals) {
  private static final JsonFields FIELDS =
      JsonFields.of("records.source_path", "records.imported_thread_id");

  static Imports read(Harvest harvest, Path home) {
    Path file = home.resolve("external_agent_session_imports.json");
    JsonValue list = Records.parse(file, FIELDS);
    if (!list.isPresent() && Files.exists(file)) {
      harvest.warn(
          Warning.of(
              "codex.bad-imports",
              file,
              "it is unreadable or not valid JSON, so an imported session may count twice"));
    }
    Map<String, String> originals = new HashMap<>();
    for (JsonValue entry : list.get("records").items()) {
      originals.put(entry.get("imported_thread_id").text(), entry.get("source_path").text());
    }
    return new Imports(originals);
  }

  /** Starts the copy of the session that a thread was imported from. Its id is its file's name. */
  Optional<SessionDigest.Builder> copyOfOriginal(String thread, String project) {
    return Optional.ofNullable(originals.get(thread))
        .filter(path -> path.endsWith(".jsonl"))
        .map(
            path ->
                SessionDigest.builder(path.replaceAll(".*[/\\\\]|\\.jsonl$", ""), project)
                    .copiedFrom(path.contains("agent-transcripts") ? "cursor" : "claude"));
  }
}
