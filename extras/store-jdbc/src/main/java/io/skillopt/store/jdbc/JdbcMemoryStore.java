package io.skillopt.store.jdbc;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.Json;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Keeps memory in PostgreSQL or H2, with the default index and search. One serves every tenant, and
 * each call borrows one connection. Thread-safe.
 */
public final class JdbcMemoryStore implements MemoryStore {
  private static final int LONGEST_NAMESPACE = 200;
  private static final int LONGEST_TOPIC = 400;
  private static final String COLUMNS =
      "namespace, kind, topic, revision, content, evidence, archived, attributes";
  private static final String SELECT = "SELECT " + COLUMNS + ", updated FROM skillopt_memory";
  private static final String ROW = " WHERE namespace = ? AND kind = ? AND topic = ?";

  private final Database database;

  /** Connects on first use, and then creates the tables if they are missing. */
  public JdbcMemoryStore(DataSource dataSource) {
    database = new Database(dataSource);
  }

  @Override
  public List<String> namespaces() throws IOException {
    return database.query(
        "SELECT DISTINCT namespace FROM skillopt_memory ORDER BY namespace",
        row -> row.getString(1));
  }

  @Override
  public List<MemoryEntry> list(String namespace) throws IOException {
    return database.query(
        SELECT + " WHERE namespace = ? ORDER BY kind, topic", JdbcMemoryStore::entry, namespace);
  }

  @Override
  public Optional<MemoryEntry> read(String namespace, String type, String topic)
      throws IOException {
    return database.query(SELECT + ROW, JdbcMemoryStore::entry, namespace, type, topic).stream()
        .findFirst();
  }

  @Override
  public List<MemoryEntry> history(String namespace, String type, String topic) throws IOException {
    return database.query(
        SELECT + "_history" + ROW + " ORDER BY revision",
        JdbcMemoryStore::entry,
        namespace,
        type,
        topic);
  }

  @Override
  public MemoryEntry write(MemoryEntry entry, String expectedRevision) throws IOException {
    if (!List.of(MemoryEntry.FACT, MemoryEntry.SOP).contains(entry.type())) {
      throw SkilloptException.refused("invalid_argument", "an entry's type must be fact or sop");
    }
    Sql.limit("a namespace", entry.namespace(), LONGEST_NAMESPACE);
    Sql.limit("a topic", entry.topic(), LONGEST_TOPIC);
    return database.commit(sql -> write(sql, entry, expectedRevision));
  }

  @Override
  public void delete(MemoryEntry entry) throws IOException {
    Object[] key = {entry.namespace(), entry.type(), entry.topic()};
    database.commit(
        sql -> {
          lock(sql, key, entry.revision());
          sql.update("DELETE FROM skillopt_memory_history" + ROW, key);
          return sql.update("DELETE FROM skillopt_memory" + ROW, key);
        });
  }

  @Override
  public boolean deleteVersion(MemoryEntry version) throws IOException {
    database.commit(
        sql ->
            sql.update(
                "DELETE FROM skillopt_memory_history" + ROW + " AND revision = ?",
                version.namespace(),
                version.type(),
                version.topic(),
                Long.parseLong(version.revision())));
    return true;
  }

  private static Optional<MemoryEntry> lock(Sql sql, Object[] key, String expectedRevision)
      throws SQLException, IOException {
    Optional<MemoryEntry> current =
        sql.query(SELECT + ROW + " FOR UPDATE", JdbcMemoryStore::entry, key).stream().findFirst();
    if (!current.map(MemoryEntry::revision).orElse(ABSENT).equals(expectedRevision)) {
      throw SkilloptException.failed(CONFLICT, "the entry has changed; read it again");
    }
    return current;
  }

  private static MemoryEntry write(Sql sql, MemoryEntry entry, String expectedRevision)
      throws SQLException, IOException {
    Object[] key = {entry.namespace(), entry.type(), entry.topic()};
    Optional<MemoryEntry> current = lock(sql, key, expectedRevision);
    if (current.isPresent()
        && !(current.get().content().equals(entry.content())
            && current.get().evidence().equals(entry.evidence()))) {
      sql.update(
          "INSERT INTO skillopt_memory_history ("
              + COLUMNS
              + ", updated) SELECT namespace, kind, topic, revision, content, evidence, archived,"
              + " '{}', CURRENT_TIMESTAMP FROM skillopt_memory"
              + ROW,
          key);
    }
    sql.update(
        current.isPresent()
            ? "UPDATE skillopt_memory SET content = ?, evidence = ?, archived = ?, attributes = ?,"
                + " revision = revision + 1, updated = CURRENT_TIMESTAMP"
                + ROW
            : "INSERT INTO skillopt_memory (content, evidence, archived, attributes, namespace,"
                + " kind, topic, revision, updated) VALUES (?, ?, ?, ?, ?, ?, ?, 1, CURRENT_TIMESTAMP)",
        entry.content(),
        entry.evidence(),
        entry.isArchived(),
        Json.compact(entry.attributes()),
        entry.namespace(),
        entry.type(),
        entry.topic());
    return sql.query(SELECT + ROW, JdbcMemoryStore::entry, key).get(0);
  }

  private static MemoryEntry entry(ResultSet row) throws SQLException, IOException {
    Map<String, Object> attributes = new LinkedHashMap<>();
    Json.parse(row.getString("attributes"))
        .fields()
        .forEach(
            (name, field) ->
                Optional.ofNullable(field.value()).ifPresent(value -> attributes.put(name, value)));
    return MemoryEntry.builder(
            row.getString("namespace"), row.getString("kind"), row.getString("topic"))
        .content(row.getString("content"))
        .evidence(row.getString("evidence"))
        .archived(row.getBoolean("archived"))
        .attributes(attributes)
        .revision(row.getString("revision"))
        .updated(Sql.time(row, "updated"))
        .build();
  }
}
