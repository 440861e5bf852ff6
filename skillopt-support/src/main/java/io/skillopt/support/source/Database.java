package io.skillopt.support.source;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A SQLite database that its agent may have open, read in one read-only transaction. */
public final class Database {
  /** The value of {@code SQLITE_OPEN_READONLY}. */
  private static final String READ_ONLY = "1";

  /** Translates one database. */
  @FunctionalInterface
  public interface Reader {
    List<SessionDigest> read(Database database) throws SQLException, IOException;
  }

  private final Path file;
  private final Connection connection;

  private Database(Path file, Connection connection) {
    this.file = file;
    this.connection = connection;
  }

  /**
   * Hands over the sessions of each database that has changed.
   *
   * @param driver the source's SQLite driver
   * @param code the code of the warning for a database that cannot be read
   * @param agent the agent's name, for that warning
   */
  public static void harvest(
      Harvest harvest, List<Path> files, Driver driver, String code, String agent, Reader reader)
      throws IOException {
    harvest.readFiles(
        files,
        file -> Instant.ofEpochMilli(logOf(file).toFile().lastModified()),
        file -> {
          try (Connection connection = open(driver, file)) {
            connection.setAutoCommit(false);
            return reader.read(new Database(file, connection));
          } catch (SQLException e) {
            throw new UnreadableSessionException(
                code,
                "it is locked, damaged or not %s's database (SQLite code %d)"
                    .formatted(agent, e.getErrorCode()));
          }
        });
  }

  private static Connection open(Driver driver, Path file) throws SQLException, IOException {
    Properties properties = new Properties();
    properties.setProperty("open_mode", READ_ONLY);
    // Even a reader leaves -wal and -shm files beside a database that nobody has open.
    String mode = usesLog(file) && Files.notExists(logOf(file)) ? "?immutable=1" : "?mode=ro";
    return driver.connect("jdbc:sqlite:" + file.toUri() + mode, properties);
  }

  private static Path logOf(Path file) {
    return Path.of(RealPaths.orSame(file) + "-wal");
  }

  /** Byte 18 of the header is 2 in write-ahead mode. */
  private static boolean usesLog(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(18).length == 18 && in.read() == 2;
    }
  }

  public Path file() {
    return file;
  }

  public boolean has(String table) throws SQLException, IOException {
    return !rows("SELECT name FROM sqlite_master WHERE name = ?", table).isEmpty();
  }

  /** Returns a query's rows. Columns come and go between versions, so they are read by name. */
  public List<JsonValue> rows(String sql, String... parameters) throws SQLException, IOException {
    List<JsonValue> rows = new ArrayList<>();
    each(sql, rows::add, parameters);
    return rows;
  }

  /**
   * Runs one query for many sessions, and hands over its rows one by one. A query for each session
   * would take quadratic time wherever an index is missing.
   *
   * @param sql a query that has {@code IN (SELECT value FROM json_each(?))} for the ids
   */
  public void eachOf(Collection<String> ids, String sql, Consumer<JsonValue> reader)
      throws SQLException, IOException {
    each(sql, reader, Json.compact(List.copyOf(ids)));
  }

  private void each(String sql, Consumer<JsonValue> reader, String... parameters)
      throws SQLException, IOException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        query.setString(i + 1, parameters[i]);
      }
      try (ResultSet found = query.executeQuery()) {
        List<String> columns = new ArrayList<>();
        while (columns.size() < found.getMetaData().getColumnCount()) {
          columns.add(found.getMetaData().getColumnLabel(columns.size() + 1));
        }
        while (found.next()) {
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
          }
          Map<String, @Nullable Object> row = new HashMap<>();
          for (int i = 0; i < columns.size(); i++) {
            row.put(columns.get(i), found.getObject(i + 1));
          }
          reader.accept(JsonValue.of(row));
        }
      }
    }
  }
}
