package io.skillopt.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** A transaction on a borrowed connection, which goes back with the settings that it came with. */
final class Transaction implements AutoCloseable {
  private final Connection connection;
  private final int usualIsolation;
  private boolean wasAutoCommit;
  private boolean isolationChanged;

  /** The usual isolation level is given, since asking for it costs a round trip. */
  Transaction(Connection connection, int usualIsolation) {
    this.connection = connection;
    this.usualIsolation = usualIsolation;
  }

  Sql begin(int isolation) throws SQLException {
    wasAutoCommit = connection.getAutoCommit();
    if (isolation != usualIsolation) {
      if (!wasAutoCommit) {
        connection.commit(); // A pool that sets a connection up leaves a transaction open.
      }
      connection.setTransactionIsolation(isolation);
      isolationChanged = true;
    }
    connection.setAutoCommit(false);
    return new Sql(connection);
  }

  /** Returns whether the database still answers on this connection. */
  boolean isAlive() throws SQLException {
    return connection.isValid(/* seconds */ 10);
  }

  /** Rolls back what was not committed. */
  @Override
  public void close() {
    try (connection) {
      connection.rollback();
      connection.setAutoCommit(wasAutoCommit);
      if (isolationChanged) {
        connection.setTransactionIsolation(usualIsolation);
      }
    } catch (SQLException e) {
      // The connection is gone, and its transaction with it. What was committed stands.
    }
  }
}
