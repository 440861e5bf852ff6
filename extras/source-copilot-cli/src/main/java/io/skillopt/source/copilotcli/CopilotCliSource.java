package io.skillopt.source.copilotcli;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads prompts and answers from the store, and the rest from each session's {@link EventLog}. */
final class CopilotCliSource implements SessionSource {
  private static final String SESSIONS =
      "SELECT * FROM sessions WHERE cwd <> '' ORDER BY updated_at DESC, id";
  private static final String TURNS =
      "SELECT * FROM turns WHERE session_id = ? ORDER BY turn_index";
  private static final String FILES =
      "SELECT * FROM session_files WHERE session_id = ? ORDER BY rowid";
  private static final String TABLE = "SELECT name FROM sqlite_master WHERE name = ?";
  private static final Pattern FOLDER_NAME = Pattern.compile("[\\w-]+");

  private final Path store;
  private final Path home;

  CopilotCliSource(Path store, Path home) {
    this.store = store;
    this.home = home;
  }

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (harvest.findsStore(store, CopilotCliSourceProvider.STORE.key())) {
      Database.harvest(harvest, store, connection -> read(harvest, connection));
    }
  }

  private List<SessionDigest> read(Harvest harvest, Connection connection)
      throws SQLException, IOException {
    List<SessionDigest> sessions = new ArrayList<>();
    boolean listsFiles = !rows(connection, TABLE, "session_files").isEmpty();
    for (JsonValue session : rows(connection, SESSIONS)) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      String id = session.get("id").text();
      List<JsonValue> turns =
          harvest.wantsProject(session.get("cwd").text()) ? rows(connection, TURNS, id) : List.of();
      // The session's own time is set before its last turn ends.
      Instant updated =
          Stream.concat(
                  Stream.of(session.get("updated_at"), session.get("created_at")),
                  turns.stream().map(turn -> turn.get("timestamp")))
              .flatMap(value -> time(value).stream())
              .max(Comparator.naturalOrder())
              .orElse(Instant.EPOCH);
      if (!turns.isEmpty() && !updated.isBefore(harvest.since())) {
        EventLog events = new EventLog();
        if (FOLDER_NAME.matcher(id).matches()) {
          events.read(
              harvest, store.resolveSibling("session-state").resolve(id).resolve("events.jsonl"));
        }
        sessions.add(
            digest(
                session,
                updated,
                turns,
                listsFiles ? rows(connection, FILES, id) : List.of(),
                events));
      }
    }
    return sessions;
  }

  private static SessionDigest digest(
      JsonValue row,
      Instant updated,
      List<JsonValue> turns,
      List<JsonValue> files,
      EventLog events) {
    SessionDigest.Builder session =
        SessionDigest.builder(row.get("id").text(), row.get("cwd").text())
            .branch(row.get("branch").text())
            .activeAt(updated);
    events.skills().forEach(session::skill);
    for (JsonValue exchange : turns) {
      String prompt = exchange.get("user_message").text().strip();
      String answer = exchange.get("assistant_response").text().strip();
      Turn.Builder turn =
          Turn.builder(time(exchange.get("timestamp")).orElse(updated))
              .answer(answer)
              .ending(answer.isEmpty() ? Turn.UNKNOWN : Turn.COMPLETED);
      if (!prompt.isEmpty()) {
        events.complete(turn.prompt(prompt), prompt);
      }
      for (JsonValue file : files) {
        JsonValue index =
            file.get("turn_index").isNumber()
                ? file.get("turn_index")
                : turns.get(0).get("turn_index");
        if (file.get("tool_name").isText()
            && index.number() == exchange.get("turn_index").number()) {
          turn.tool(file.get("tool_name").text());
        }
      }
      session.turn(turn.build());
    }
    return session.build();
  }

  /** Reads ISO 8601, or SQLite's own form, which is in UTC and does not say so. */
  private static Optional<Instant> time(JsonValue value) {
    return value.time().or(() -> JsonValue.of(value.text().replace(' ', 'T') + "Z").time());
  }

  /** Columns come and go between versions, so they are read by name and may be absent. */
  private static List<JsonValue> rows(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        query.setString(i + 1, parameters[i]);
      }
      List<JsonValue> rows = new ArrayList<>();
      try (ResultSet found = query.executeQuery()) {
        while (found.next()) {
          Map<String, Object> row = new HashMap<>();
          for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
            row.put(found.getMetaData().getColumnName(column), found.getObject(column));
          }
          rows.add(JsonValue.of(row));
        }
      }
      return rows;
    }
  }

  @Override
  public AgentLayout layout(Path project) {
    return AgentLayout.of(project.resolve("AGENTS.md"), project.resolve(".agents/skills"))
        .alsoReading(project.resolve(".github/copilot-instructions.md"))
        .alsoReading(home.resolve("copilot-instructions.md"))
        .alsoLoadingSkillsFrom(project.resolve(".github/skills"))
        .alsoLoadingSkillsFrom(project.resolve(".claude/skills"))
        .alsoLoadingSkillsFrom(home.resolve("skills"));
  }
}
