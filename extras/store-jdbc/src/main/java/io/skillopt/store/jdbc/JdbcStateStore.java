package io.skillopt.store.jdbc;

import io.skillopt.api.state.StateStore;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Keeps every tenant's state in PostgreSQL or H2. Make one for each process. Thread-safe.
 *
 * <p>All its locks together keep one connection, and each call borrows one more. So the pool needs
 * two connections, beyond those that threads hold while they call skillopt.
 *
 * <p>If that one connection dies, other replicas may take the locks over. Once one has, this store
 * fails every write for that tenant until the lost lock is closed.
 */
public final class JdbcStateStore implements StateStore {
  private static final String ROW = " WHERE tenant = ? AND name = ?";
  private static final String ENTRIES = "SELECT name, size, modified FROM skillopt_value";

  private final Database database;
  private final Locks locks;

  /** Connects on first use, and then creates the tables if they are missing. */
  public JdbcStateStore(DataSource dataSource) {
    database = new Database(dataSource);
    locks = new Locks(database);
  }

  @Override
  public Optional<byte[]> read(String tenant, String key) throws IOException {
    List<byte[]> parts =
        database.query(
            "SELECT content, 0 AS ends_at FROM skillopt_value"
                + ROW
                + " UNION ALL SELECT content, ends_at FROM skillopt_value_part"
                + ROW
                + " ORDER BY ends_at",
            row -> row.getBytes(1),
            tenant,
            key,
            tenant,
            key);
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    parts.forEach(value::writeBytes);
    return parts.isEmpty() ? Optional.empty() : Optional.of(value.toByteArray());
  }

  @Override
  public void write(String tenant, String key, byte[] value) throws IOException {
    change(
        tenant,
        key,
        sql -> {
          int found =
              sql.update(
                  "UPDATE skillopt_value SET content = ?, size = ?, modified = CURRENT_TIMESTAMP"
                      + ROW,
                  value,
                  value.length,
                  tenant,
                  key);
          return found == 0
              ? create(sql, tenant, key, value)
              : sql.update("DELETE FROM skillopt_value_part" + ROW, tenant, key);
        });
  }

  /** Adds a row, and neither reads nor rewrites the earlier ones. */
  @Override
  public void append(String tenant, String key, byte[] more) throws IOException {
    change(
        tenant,
        key,
        sql -> {
          int found =
              sql.update(
                  "UPDATE skillopt_value SET size = size + ?, modified = CURRENT_TIMESTAMP" + ROW,
                  more.length,
                  tenant,
                  key);
          if (found == 0) {
            return create(sql, tenant, key, more);
          }
          return more.length == 0
              ? 0
              : sql.update(
                  "INSERT INTO skillopt_value_part (tenant, name, ends_at, content)"
                      + " SELECT tenant, name, size, ? FROM skillopt_value"
                      + ROW,
                  more,
                  tenant,
                  key);
        });
  }

  private static int create(Sql sql, String tenant, String key, byte[] value) throws SQLException {
    return sql.update(
        "INSERT INTO skillopt_value (tenant, name, content, size, modified)"
            + " VALUES (?, ?, ?, ?, CURRENT_TIMESTAMP)",
        tenant,
        key,
        value,
        value.length);
  }

  @Override
  public void delete(String tenant, String key) throws IOException {
    change(tenant, key, sql -> sql.update("DELETE FROM skillopt_value" + ROW, tenant, key));
  }

  private void change(String tenant, String key, Database.Work<Integer> work) throws IOException {
    limit(tenant, key);
    locks.deleteClosed();
    database.commit(
        sql -> {
          locks.fence(sql, tenant);
          return work.run(sql);
        });
  }

  @Override
  public Optional<Entry> find(String tenant, String key) throws IOException {
    return findFirst(tenant, List.of(key));
  }

  @Override
  public Optional<Entry> findFirst(String tenant, List<String> keys) throws IOException {
    if (keys.isEmpty()) {
      return Optional.empty();
    }
    return database
        .query(
            String.join(" UNION ALL ", Collections.nCopies(keys.size(), ENTRIES + ROW)),
            JdbcStateStore::entry,
            keys.stream().flatMap(key -> Stream.of(tenant, key)).toArray())
        .stream()
        .min(Comparator.comparingInt(entry -> keys.indexOf(entry.key())));
  }

  @Override
  public List<Entry> list(String tenant, String prefix) throws IOException {
    return database.query(
        ENTRIES + " WHERE tenant = ? AND name LIKE ? ESCAPE '!'",
        JdbcStateStore::entry,
        tenant,
        prefix.replaceAll("[!%_]", "!$0") + "%");
  }

  private static Entry entry(ResultSet row) throws SQLException {
    return new Entry(row.getString("name"), row.getLong("size"), Sql.time(row, "modified"));
  }

  @Override
  public Optional<Closeable> tryLock(String tenant, String name) throws IOException {
    limit(tenant, name);
    return locks.tryLock(tenant, name);
  }

  @Override
  public boolean isLocked(String tenant, String name) throws IOException {
    limit(tenant, name);
    return locks.isLocked(tenant, name);
  }

  @Override
  public List<String> tenants() throws IOException {
    return database
        .query("SELECT DISTINCT tenant FROM skillopt_value", row -> row.getString(1))
        .stream()
        .sorted()
        .toList();
  }

  private static void limit(String tenant, String key) {
    Sql.limit("a tenant's name", tenant, LONGEST_TENANT);
    Sql.limit("a key", key, LONGEST_KEY);
  }
}
