package io.skillopt.store.jdbc;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;

/** Runs statements on one connection. */
record Sql(Connection connection) {
  /** Reads the current row. */
  @FunctionalInterface
  interface Row<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  /** Returns the number of rows that changed. */
  int update(String statement, Object... arguments) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, arguments);
      return prepared.executeUpdate();
    }
  }

  <T> List<T> query(String statement, Row<T> reader, Object... arguments)
      throws SQLException, IOException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, arguments);
      try (ResultSet rows = prepared.executeQuery()) {
        List<T> all = new ArrayList<>();
        while (rows.next()) {
          all.add(reader.read(rows));
        }
        return all;
      }
    }
  }

  /** Returns whether a query finds a row. */
  boolean finds(String statement, Object... arguments) throws SQLException, IOException {
    return !query(statement, row -> true, arguments).isEmpty();
  }

  static Instant time(ResultSet row, String column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }

  /** Refuses a name that is about to be stored, if it is longer than an index is sure to take. */
  static void limit(String what, String name, int longest) {
    if (name.codePointCount(0, name.length()) > longest) {
      throw SkilloptException.refused(
          "invalid_argument", what + " may have up to " + longest + " characters");
    }
  }

  private static void bind(PreparedStatement prepared, Object[] arguments) throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      // A driver sends half a surrogate pair as "?", which would make one name of two.
      if (arguments[i] instanceof String text
          && text.codePoints()
              .anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
        throw SkilloptException.refused(
            "invalid_argument",
            "a database cannot keep text with a NUL character or half a surrogate pair");
      }
      prepared.setObject(i + 1, arguments[i]);
    }
  }
}
