package io.skillopt.store.jdbc;

import io.skillopt.api.SkilloptException;
import io.skillopt.support.Resources;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Set;

/** Creates the tables, and checks their version. */
final class Schema {
  private static final int VERSION = 1;
  private static final Set<String> NO_SUCH_TABLE = Set.of("42P01", "42S02", "42S03", "42S04");

  private Schema() {}

  /**
   * Changes nothing if the tables are there. The script may run twice, or beside itself, and writes
   * the version last.
   */
  static void prepare(Sql sql, Dialect dialect) throws SQLException, IOException {
    if (isReady(sql)) {
      return;
    }
    dialect.awaitTurnToCreate(sql);
    String script = Resources.text(Schema.class, dialect.script()).replaceAll("--.*", "");
    for (String statement : script.strip().split(";", 0)) {
      try {
        sql.update(statement);
      } catch (SQLException e) {
        throw new SQLException(
            "cannot create its tables; allow that, or apply "
                + dialect.script()
                + " from the store-jdbc jar by hand: "
                + e.getMessage(),
            e.getSQLState(),
            e);
      }
    }
  }

  private static boolean isReady(Sql sql) throws SQLException, IOException {
    int version;
    try {
      version = sql.query("SELECT MAX(version) FROM skillopt_schema", row -> row.getInt(1)).get(0);
    } catch (SQLException e) {
      if (!NO_SUCH_TABLE.contains(String.valueOf(e.getSQLState()))) {
        throw e;
      }
      sql.connection().rollback();
      return false;
    }
    if (version > VERSION) {
      throw SkilloptException.failed(
          "newer_format",
          "the database has version "
              + version
              + " of skillopt's tables, and this release knows version "
              + VERSION
              + "; upgrade skillopt");
    }
    return version == VERSION;
  }
}
