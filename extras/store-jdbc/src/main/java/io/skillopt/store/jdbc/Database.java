package io.skillopt.store.jdbc;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Lends each piece of work one connection, once the tables are there. No thread waits for a
 * connection while it has another, so a small pool cannot deadlock. Thread-safe.
 */
final class Database {
  private static final int ATTEMPTS = 20;

  /**
   * The states in which another writer came first: a duplicate key, a failure to serialise, a
   * deadlock, and H2's table that exists already, lock timeout and concurrent update.
   */
  private static final Set<String> LOST_A_RACE =
      Set.of("23505", "40001", "40P01", "42S01", "HYT00", "90131");

  /** What is done in a transaction. It may be run again. */
  @FunctionalInterface
  interface Work<T> {
    T run(Sql sql) throws SQLException, IOException;
  }

  private record Traits(Dialect dialect, int isolation) {}

  private final DataSource source;
  private volatile @Nullable Traits traits;

  Database(DataSource source) {
    this.source = outsideTransactions(source);
  }

  /** Spring's proxy would lend the caller's own transaction, which a commit here would end. */
  private static DataSource outsideTransactions(DataSource source) {
    for (Class<?> type = source.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName()
          .equals("org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy")) {
        try {
          return outsideTransactions(
              (DataSource) type.getMethod("getTargetDataSource").invoke(source));
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException("pass the DataSource that this proxy wraps", e);
        }
      }
    }
    return source;
  }

  Dialect dialect() throws IOException {
    return traits().dialect();
  }

  /** Runs one query, which sees one state of the database. */
  <T> List<T> query(String statement, Sql.Row<T> reader, Object... arguments) throws IOException {
    Traits known = traits();
    if (known.isolation() != Connection.TRANSACTION_READ_COMMITTED) {
      return commit(sql -> sql.query(statement, reader, arguments));
    }
    try (Connection connection = source.getConnection()) {
      try {
        return new Sql(connection).query(statement, reader, arguments);
      } finally {
        if (!connection.isClosed() && !connection.getAutoCommit()) {
          connection.rollback();
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Does all of the work or none of it. */
  <T> T commit(Work<T> work) throws IOException {
    return commit(Connection.TRANSACTION_READ_COMMITTED, work);
  }

  <T> T commit(int isolation, Work<T> work) throws IOException {
    return commit(traits(), isolation, work);
  }

  private <T> T commit(Traits known, int isolation, Work<T> work) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (Transaction transaction = new Transaction(source.getConnection(), known.isolation())) {
        Sql sql = transaction.begin(isolation);
        T result = work.run(sql);
        sql.connection().commit();
        return result;
      } catch (SQLException e) {
        if (attempt == ATTEMPTS || !LOST_A_RACE.contains(String.valueOf(e.getSQLState()))) {
          throw failure(e);
        }
      }
    }
  }

  /** Returns a transaction that has yet to begin. The caller closes it. */
  Transaction borrow() throws SQLException, IOException {
    int isolation = traits().isolation();
    return new Transaction(source.getConnection(), isolation);
  }

  static IOException failure(SQLException e) {
    String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    return new IOException("skillopt's database failed: " + reason, e);
  }

  private Traits traits() throws IOException {
    Traits known = traits;
    if (known == null) {
      try (Connection connection = source.getConnection()) {
        known = new Traits(Dialect.of(connection), connection.getTransactionIsolation());
        if (!connection.getAutoCommit()) {
          connection.commit();
        }
      } catch (SQLException e) {
        throw failure(e);
      }
      Dialect dialect = known.dialect();
      commit(
          known,
          Connection.TRANSACTION_READ_COMMITTED,
          sql -> {
            Schema.prepare(sql, dialect);
            return true;
          });
      traits = known;
    }
    return known;
  }
}
