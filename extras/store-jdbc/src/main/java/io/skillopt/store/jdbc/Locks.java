package io.skillopt.store.jdbc;

import java.io.Closeable;
import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * The locks of one store. Thread-safe.
 *
 * <p>A lock is a row with its holder and a random token. Anyone may take over a row whose holder
 * has no {@link Presence}, so a lock ends with its process and no clock is involved. A replica that
 * has merely lost its connection looks dead too. Each of its writes therefore locks the tenant's
 * rows and checks their tokens, in the write's own transaction: the write commits before the
 * takeover, or not at all.
 */
final class Locks {
  private static final String ROW = " WHERE tenant = ? AND name = ?";

  private record Lock(String tenant, String name, long token) {}

  private final SecureRandom random = new SecureRandom();
  private final Database database;
  private final Presence presence;

  /** Sorted, so that all writers lock the rows in one order. */
  private final Set<Lock> held =
      new ConcurrentSkipListSet<>(Comparator.comparing(Lock::name).thenComparingLong(Lock::token));

  /** Closed, but perhaps still in the table, where they count for as long as their holder does. */
  private final Set<Lock> closed = ConcurrentHashMap.newKeySet();

  Locks(Database database) {
    this.database = database;
    presence = new Presence(database);
  }

  Optional<Closeable> tryLock(String tenant, String name) throws IOException {
    if (held.stream().anyMatch(lock -> lock.tenant().equals(tenant) && lock.name().equals(name))) {
      return Optional.empty();
    }
    deleteClosed();
    List<Long> before = holder(tenant, name);
    if (!before.isEmpty() && presence.has(before.get(0))) {
      return Optional.empty();
    }
    Lock lock = new Lock(tenant, name, random.nextLong());
    long holder = presence.join();
    boolean taken = false;
    try {
      taken = database.commit(sql -> take(sql, lock, holder, before));
    } catch (IOException e) {
      closed.add(lock); // The commit may have arrived, and only its answer been lost.
      throw e.getCause() instanceof SQLTransientConnectionException
          ? new IOException(
              e.getMessage() + "; a lock needs two connections of the pool", e.getCause())
          : e;
    } finally {
      if (!taken) {
        presence.leave();
      }
    }
    if (!taken) {
      return Optional.empty();
    }
    held.add(lock);
    return Optional.of(() -> release(lock));
  }

  boolean isLocked(String tenant, String name) throws IOException {
    deleteClosed();
    List<Long> holder = holder(tenant, name);
    return !holder.isEmpty() && presence.has(holder.get(0));
  }

  private List<Long> holder(String tenant, String name) throws IOException {
    return database.query(
        "SELECT holder FROM skillopt_lock" + ROW, row -> row.getLong(1), tenant, name);
  }

  private static boolean take(Sql sql, Lock lock, long holder, List<Long> gone)
      throws SQLException, IOException {
    // A row that is locked has a write in flight, or another taker.
    if (!gone.isEmpty()
        && sql.finds(
            "SELECT 1 FROM skillopt_lock" + ROW + " AND holder = ? FOR UPDATE SKIP LOCKED",
            lock.tenant(),
            lock.name(),
            gone.get(0))) {
      sql.update("DELETE FROM skillopt_lock" + ROW, lock.tenant(), lock.name());
    }
    return sql.update(
            "INSERT INTO skillopt_lock (tenant, name, holder, token) SELECT ?, ?, ?, ?"
                + " WHERE NOT EXISTS (SELECT 1 FROM skillopt_lock"
                + ROW
                + ")",
            lock.tenant(),
            lock.name(),
            holder,
            lock.token(),
            lock.tenant(),
            lock.name())
        == 1;
  }

  /** Keeps this store's locks on a tenant until the transaction ends, or fails if one is lost. */
  void fence(Sql sql, String tenant) throws SQLException, IOException {
    for (Lock lock : held) {
      if (lock.tenant().equals(tenant)
          && !sql.finds(
              "SELECT 1 FROM skillopt_lock" + ROW + " AND token = ? FOR UPDATE",
              tenant,
              lock.name(),
              lock.token())
          && held.contains(lock)) {
        throw new IOException(
            "this replica lost its connection to the database, and another took over its lock on "
                + tenant
                + "; nothing was written, so try again");
      }
    }
  }

  private void release(Lock lock) throws IOException {
    if (held.remove(lock)) {
      closed.add(lock);
      try {
        deleteClosed();
      } finally {
        presence.leave();
      }
    }
  }

  /** Frees the locks that an outage kept from being freed when they were closed. */
  void deleteClosed() throws IOException {
    for (Lock lock : List.copyOf(closed)) {
      database.commit(
          sql ->
              sql.update(
                  "DELETE FROM skillopt_lock" + ROW + " AND token = ?",
                  lock.tenant(),
                  lock.name(),
                  lock.token()));
      closed.remove(lock);
    }
  }
}
