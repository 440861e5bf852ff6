package io.skillopt.store.jdbc;

import java.io.IOException;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Shows other replicas that this one lives, by one transaction that stays open while it holds any
 * lock. The database ends that transaction when the process dies. Each transaction has a random
 * number, the holder, which never comes back once it is gone. Thread-safe.
 */
final class Presence {
  private final SecureRandom random = new SecureRandom();
  private final Database database;
  private @Nullable Transaction open;
  private long holder;
  private int users;

  Presence(Database database) {
    this.database = database;
  }

  /** Returns a holder that is present. Unless it throws, the caller must {@link #leave}. */
  synchronized long join() throws IOException {
    try {
      if (open == null || !open.isAlive()) {
        end();
        holder = random.nextLong();
        open = database.borrow();
        database.dialect().appear(open.begin(Connection.TRANSACTION_READ_COMMITTED), holder);
      }
    } catch (SQLException e) {
      end();
      throw Database.failure(e);
    }
    users++;
    return holder;
  }

  synchronized void leave() {
    if (--users == 0) {
      end();
    }
  }

  /** Returns whether a holder, of any replica, is present. */
  boolean has(long anyHolder) throws IOException {
    Dialect dialect = database.dialect();
    return database.commit(dialect.seesHolders, sql -> dialect.isPresent(sql, anyHolder));
  }

  private void end() {
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
