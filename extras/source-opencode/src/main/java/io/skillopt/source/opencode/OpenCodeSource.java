package io.skillopt.source.opencode;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the root sessions of the database; a sub-agent's session has a parent. */
final class OpenCodeSource implements SessionSource {
  private static final String SESSIONS =
      "SELECT * FROM session WHERE parent_id IS NULL AND time_updated >= ? ORDER BY time_updated DESC, id";
  private static final String PARTS =
      """
      SELECT message.id, message.time_created, message.data, part.data
      FROM message LEFT JOIN part ON part.message_id = message.id
      WHERE message.session_id = ?
      ORDER BY message.time_created, message.id, part.time_created, part.id
      """;

  /** A session's time is set when a turn starts, and a turn may run long. */
  private static final Duration LONGEST_TURN = Duration.ofDays(1);

  private static final Pattern REPLAY_AGENT = Pattern.compile("skillopt-(?:sleep-)?[0-9a-f]{32}");

  private final Path database;
  private final Path config;
  private final Path userHome;

  OpenCodeSource(Path database, Path config, Path userHome) {
    this.database = database;
    this.config = config;
    this.userHome = userHome;
  }

  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (harvest.findsStore(database, OpenCodeSourceProvider.DATABASE.key())) {
      Database.harvest(harvest, database, connection -> read(harvest, connection));
    }
  }

  private List<SessionDigest> read(Harvest harvest, Connection connection)
      throws SQLException, IOException {
    List<SessionDigest> sessions = new ArrayList<>();
    try (PreparedStatement query = connection.prepareStatement(SESSIONS);
        PreparedStatement parts = connection.prepareStatement(PARTS)) {
      query.setLong(1, harvest.since().minus(LONGEST_TURN).toEpochMilli());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
          }
          JsonValue row = row(rows);
          String directory = row.get("directory").text();
          if (!directory.isEmpty()
              && harvest.wantsProject(directory)
              && !REPLAY_AGENT.matcher(row.get("agent").text()).matches()) {
            try {
              sessions.add(digest(row, parts));
            } catch (UnreadableSessionException e) {
              harvest.warn(e.asWarning(database));
            }
          }
        }
      }
    }
    return sessions;
  }

  /** Columns come and go between versions, so they are read by name and may be absent. */
  private static JsonValue row(ResultSet rows) throws SQLException {
    Map<String, Object> row = new HashMap<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      row.put(rows.getMetaData().getColumnName(column), rows.getObject(column));
    }
    return JsonValue.of(row);
  }

  private static SessionDigest digest(JsonValue session, PreparedStatement parts)
      throws SQLException, UnreadableSessionException {
    Conversation conversation = new Conversation(session);
    parts.setString(1, session.get("id").text());
    try (ResultSet rows = parts.executeQuery()) {
      String current = null;
      while (rows.next()) {
        if (!Objects.equals(current, rows.getString(1))) {
          current = rows.getString(1);
          conversation.startMessage(
              parse(rows.getString(3), Conversation.MESSAGE),
              Instant.ofEpochMilli(rows.getLong(2)));
        }
        conversation.addPart(parse(rows.getString(4), Conversation.PART));
      }
    }
    return conversation.finish();
  }

  private static JsonValue parse(@Nullable String json, JsonFields fields)
      throws UnreadableSessionException {
    return json == null
        ? JsonValue.of(null)
        : JsonValue.parse(json, fields)
            .orElseThrow(
                () ->
                    new UnreadableSessionException(
                        "opencode.bad-json", "a session with a damaged message was skipped"));
  }

  @Override
  public AgentLayout layout(Path project) {
    // OpenCode falls back on CLAUDE.md, which a new AGENTS.md would switch off.
    Path agents = project.resolve("AGENTS.md");
    Path claude = project.resolve("CLAUDE.md");
    return AgentLayout.of(
            !Files.exists(agents) && Files.exists(claude) ? claude : agents,
            project.resolve(".agents/skills"))
        .alsoReading(config.resolve("AGENTS.md"))
        .alsoLoadingSkillsFrom(project.resolve(".opencode/skills"))
        .alsoLoadingSkillsFrom(project.resolve(".claude/skills"))
        .alsoLoadingSkillsFrom(config.resolve("skills"))
        .alsoLoadingSkillsFrom(userHome.resolve(".agents/skills"))
        .alsoLoadingSkillsFrom(userHome.resolve(".claude/skills"));
  }
}
