package io.skillopt.source.copilotcli;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.support.source.Database;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.sqlite.JDBC;

/**
 * Lists the sessions of the store, and reads each from its {@link EventLog} or else from the store.
 */
record CopilotCliSource(Path store, CopilotCliLayout files) implements SessionSource {
  private static final String SESSIONS =
      "SELECT * FROM sessions WHERE cwd <> '' ORDER BY updated_at DESC, id";
  private static final String TURNS =
      "SELECT * FROM turns WHERE session_id IN (SELECT value FROM json_each(?)) ORDER BY session_id, turn_index";
  private static final String FILES =
      "SELECT * FROM session_files WHERE session_id IN (SELECT value FROM json_each(?)) ORDER BY rowid";
  private static final Pattern FOLDER_NAME = Pattern.compile("[\\w-]+");

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (harvest.findsStore(store, CopilotCliSourceProvider.STORE.key())) {
      Database.harvest(
          harvest,
          List.of(store),
          new JDBC(),
          "copilot_cli.bad-database",
          "Copilot CLI",
          database -> read(harvest, database));
    }
  }

  private List<SessionDigest> read(Harvest harvest, Database database)
      throws SQLException, IOException {
    Map<String, StoredSession> wanted = new LinkedHashMap<>();
    for (JsonValue row : database.rows(SESSIONS)) {
      if (row.get("id").isText() && harvest.wantsProject(row.get("cwd").text())) {
        wanted.put(row.get("id").text(), new StoredSession(row));
      }
    }
    Function<JsonValue, StoredSession> owner =
        row -> Objects.requireNonNull(wanted.get(row.get("session_id").text()));
    database.eachOf(wanted.keySet(), TURNS, row -> owner.apply(row).addTurn(row));
    if (database.has("session_files")) {
      database.eachOf(wanted.keySet(), FILES, row -> owner.apply(row).addFile(row));
    }
    List<SessionDigest> sessions = new ArrayList<>();
    for (Map.Entry<String, StoredSession> session : wanted.entrySet()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      if (session.getValue().hasTurnsSince(harvest.since())) {
        sessions.add(session.getValue().digest(events(harvest, session.getKey())));
      }
    }
    return sessions;
  }

  private EventLog events(Harvest harvest, String id) {
    return FOLDER_NAME.matcher(id).matches()
        ? EventLog.read(
            harvest, store.resolveSibling("session-state").resolve(id).resolve("events.jsonl"))
        : new EventLog();
  }

  @Override
  public AgentLayout layout(Path project) {
    return files.of(project);
  }
}
