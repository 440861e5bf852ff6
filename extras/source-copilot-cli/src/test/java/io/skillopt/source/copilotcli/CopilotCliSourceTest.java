package io.skillopt.source.copilotcli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopilotCliSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new CopilotCliSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("session-store.sql");
  }

  static void store(Path home, String text) throws Exception {
    try (Connection database = open(home);
        Statement sql = database.createStatement()) {
      sql.executeUpdate(text);
    }
  }

  private static Connection open(Path home) throws IOException, SQLException {
    Path file = home.resolve(".copilot/session-store.db");
    Files.createDirectories(file.getParent());
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
  }

  @Override
  protected SessionSource source(Path home) {
    return sourceIn(home);
  }

  @Override
  protected void writeHistory(Path home) throws Exception {
    store(home, fixture());
    write(home.resolve(".copilot/session-state/one/events.jsonl"), fixture("events.jsonl"));
  }

  @Override
  protected String storeName() {
    return "session-store.db";
  }

  @Test
  void readsAnOlderStoreWithoutEventsWhileTheAgentIsWriting(@TempDir Path home) throws Exception {
    store(home, fixture());
    try (Connection agent = open(home);
        Statement sql = agent.createStatement()) {
      sql.executeUpdate(
          "DROP TABLE session_files; ALTER TABLE turns DROP COLUMN timestamp; BEGIN; DELETE FROM turns;");
      SessionDigest session = read(home).get(0);
      assertThat(session.turns())
          .extracting(Turn::ending)
          .containsExactly("completed", "completed", "unknown");
      assertThat(session.updated()).isEqualTo("2026-01-05T10:00:02Z");
    }
  }
}
