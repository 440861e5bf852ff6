package io.skillopt.store.jdbc;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.Stream;

/** All that differs between the databases. */
enum Dialect {
  POSTGRESQL(Connection.TRANSACTION_READ_COMMITTED) {
    /** "skillopt" in ASCII. */
    private static final long SCHEMA_LOCK = 0x736b696c6c6f7074L;

    @Override
    void awaitTurnToCreate(Sql sql) throws SQLException, IOException {
      sql.finds("SELECT pg_advisory_xact_lock(?)", SCHEMA_LOCK);
    }

    /**
     * The transaction writes nothing, and its last statement takes no snapshot, so it does not hold
     * vacuum back. With the keepalives, the server ends it a minute after its host has vanished.
     */
    @Override
    void appear(Sql sql, long holder) throws SQLException, IOException {
      sql.finds(
          "SELECT pg_advisory_xact_lock(?), set_config('tcp_keepalives_idle', '30', true),"
              + " set_config('tcp_keepalives_interval', '10', true),"
              + " set_config('tcp_keepalives_count', '3', true)",
          holder);
      sql.update("SET LOCAL idle_in_transaction_session_timeout = 0");
    }

    @Override
    boolean isPresent(Sql sql, long holder) throws SQLException, IOException {
      return sql.finds("SELECT 1 WHERE NOT pg_try_advisory_xact_lock_shared(?)", holder);
    }
  },

  H2(Connection.TRANSACTION_READ_UNCOMMITTED) {
    @Override
    void appear(Sql sql, long holder) throws SQLException {
      sql.update("INSERT INTO skillopt_holder VALUES (?)", holder);
    }

    @Override
    boolean isPresent(Sql sql, long holder) throws SQLException, IOException {
      return sql.finds("SELECT 1 FROM skillopt_holder WHERE holder = ?", holder);
    }
  };

  /** The isolation level that {@link #isPresent} needs. */
  final int seesHolders;

  Dialect(int seesHolders) {
    this.seesHolders = seesHolders;
  }

  static Dialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return Stream.of(values())
        .filter(dialect -> dialect.name().equalsIgnoreCase(product))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "invalid_config", "store-jdbc works on PostgreSQL and H2, not on " + product));
  }

  /** Returns the name of the resource that creates the tables. */
  String script() {
    return name().toLowerCase(Locale.ROOT) + ".sql";
  }

  /** Keeps other replicas from creating the tables until this transaction ends, where it can. */
  void awaitTurnToCreate(Sql sql) throws SQLException, IOException {}

  /** Makes a holder present until this transaction ends. */
  abstract void appear(Sql sql, long holder) throws SQLException, IOException;

  abstract boolean isPresent(Sql sql, long holder) throws SQLException, IOException;
}
