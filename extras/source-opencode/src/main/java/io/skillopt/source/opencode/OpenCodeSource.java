package io.skillopt.source.opencode;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.support.source.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.sqlite.JDBC;

/**
 * Reads the root sessions of OpenCode's databases; a sub-agent's session has a parent.
 *
 * @param databases at least one
 */
record OpenCodeSource(List<Path> databases, OpenCodeLayout files) implements SessionSource {
  /** A session's time is set when a turn starts, and a turn may run long. */
  private static final Duration LONGEST_TURN = Duration.ofDays(1);

  private static final Pattern REPLAY_AGENT = Pattern.compile("skillopt-(?:sleep-)?[0-9a-f]{32}");

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (harvest.findsStore(databases.get(0), OpenCodeSourceProvider.DATABASE.key())) {
      Database.harvest(
          harvest,
          databases,
          new JDBC(),
          "opencode.bad-database",
          "OpenCode",
          database -> read(harvest, database));
    }
  }

  /**
   * OpenCode 2 copies the older sessions into its own tables and leaves the old ones. The copy
   * lacks some marks, so it counts only once it has gone on.
   */
  private static List<SessionDigest> read(Harvest harvest, Database database)
      throws SQLException, IOException {
    List<Schema> schemas = Schema.in(database);
    Map<String, Conversation> sessions = new LinkedHashMap<>();
    for (Schema schema : schemas) {
      for (JsonValue row : database.rows(schema.sessions())) {
        if (isWanted(harvest, row)) {
          sessions.merge(
              row.get("id").text(),
              new Conversation(row, schema),
              (old, copy) -> copy.updated().isAfter(old.updated()) ? copy : old);
        }
      }
    }
    for (Schema schema : schemas) {
      Map<String, Conversation> own = new HashMap<>(sessions);
      own.values().removeIf(session -> !session.schema().equals(schema));
      database.eachOf(
          own.keySet(),
          schema.messages(),
          row -> Objects.requireNonNull(own.get(row.get("session_id").text())).add(row));
    }
    List<SessionDigest> digests = new ArrayList<>();
    for (Conversation session : sessions.values()) {
      try {
        digests.add(session.finish());
      } catch (UnreadableSessionException e) {
        harvest.warn(e.asWarning(database.file()));
      }
    }
    return digests;
  }

  private static boolean isWanted(Harvest harvest, JsonValue session) {
    String directory = session.get("directory").text();
    Instant updated = session.get("time_updated").time().orElse(Instant.EPOCH);
    return !updated.plus(LONGEST_TURN).isBefore(harvest.since())
        && !session.get("id").text().isEmpty()
        && !directory.isEmpty()
        && harvest.wantsProject(directory)
        && !REPLAY_AGENT.matcher(session.get("agent").text()).matches();
  }

  @Override
  public AgentLayout layout(Path project) {
    return files.of(project);
  }
}
