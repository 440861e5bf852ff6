package io.skillopt.source.opencode;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** Reads a SQLite database that its agent may have open, in one read-only transaction. */
final class Database {
  interface Reader {
    List<SessionDigest> read(Connection connection) throws SQLException, IOException;
  }

  private Database() {}

  static void harvest(Harvest harvest, Path file, Reader reader) throws IOException {
    Path log = Path.of(file.toRealPath() + "-wal");
    Instant logged = Instant.ofEpochMilli(log.toFile().lastModified());
    harvest.readFiles(
        List.of(file),
        each -> logged,
        each -> {
          SQLiteConfig config = new SQLiteConfig();
          config.setReadOnly(true);
          // Even a reader leaves -wal and -shm files beside a database that nobody has open.
          String mode = usesLog(file) && Files.notExists(log) ? "?immutable=1" : "?mode=ro";
          try (Connection connection =
              config.createConnection("jdbc:sqlite:" + file.toUri() + mode)) {
            connection.setAutoCommit(false);
            return reader.read(connection);
          } catch (SQLException e) {
            throw new UnreadableSessionException(
                "opencode.bad-database",
                "it is locked, damaged or not OpenCode's database (SQLite code "
                    + e.getErrorCode()
                    + ")");
          }
        });
  }

  /** Byte 18 of the header is 2 in write-ahead mode. */
  private static boolean usesLog(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(18).length == 18 && in.read() == 2;
    }
  }
}
