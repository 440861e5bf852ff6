package io.skillopt.source.opencode;

import io.skillopt.support.source.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * The queries for the tables of one major version. Both give a session's messages in order, with
 * one row for each part that is stored apart from its message.
 */
record Schema(String sessions, String messages) {
  private static final String SESSIONS =
      "SELECT * FROM %s WHERE parent_id IS NULL ORDER BY time_updated DESC, id";
  private static final String VERSION_1 =
      """
      SELECT m.session_id, m.id, m.time_created, m.data, p.data AS part
      FROM message m LEFT JOIN part p ON p.message_id = m.id
      WHERE m.session_id IN (SELECT value FROM json_each(?))
      ORDER BY m.session_id, m.time_created, m.id, p.time_created, p.id
      """;
  private static final String VERSION_2 =
      """
      SELECT session_id, id, time_created, type, data FROM session_message
      WHERE session_id IN (SELECT value FROM json_each(?))
      ORDER BY session_id, seq
      """;
  private static final String VERSION_2_WITH_PARTS =
      """
      SELECT m.session_id, m.id, m.time_created, m.type, m.data, p.data AS part
      FROM session_message m LEFT JOIN session_part p ON p.message_id = m.id
      WHERE m.session_id IN (SELECT value FROM json_each(?))
      ORDER BY m.session_id, m.seq, p.ordinal
      """;

  /** Returns those of a database, oldest first. With no known table, the first query fails. */
  static List<Schema> in(Database database) throws SQLException, IOException {
    Schema first = new Schema(SESSIONS.formatted("session"), VERSION_1);
    if (!database.has("session_v2")) {
      return List.of(first);
    }
    Schema second =
        new Schema(
            SESSIONS.formatted("session_v2"),
            database.has("session_part") ? VERSION_2_WITH_PARTS : VERSION_2);
    return database.has("session") && database.has("message")
        ? List.of(first, second)
        : List.of(second);
  }
}
