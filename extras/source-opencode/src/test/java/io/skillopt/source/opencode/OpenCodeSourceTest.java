package io.skillopt.source.opencode;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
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

class OpenCodeSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new OpenCodeSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("opencode.sql");
  }

  static void store(Path home, String text) throws Exception {
    try (Connection database = open(home);
        Statement sql = database.createStatement()) {
      sql.executeUpdate(text);
    }
  }

  private static Connection open(Path home) throws IOException, SQLException {
    Path file = home.resolve(".local/share/opencode/opencode.db");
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
  }

  @Override
  protected String storeName() {
    return "opencode.db";
  }

  @Test
  void readsWhatIsCommittedWhileTheAgentIsWriting(@TempDir Path folder) throws Exception {
    Path home = folder.resolve("a b?#%20");
    writeHistory(home);
    try (Connection agent = open(home);
        Statement sql = agent.createStatement()) {
      sql.executeUpdate(
          "UPDATE part SET data = replace(data, 'deploy', 'ship'); BEGIN; DELETE FROM part;");
      assertThat(turns(read(home).get(0))).contains("[Now ship it]  [] failed");
    }
  }

  @Test
  void aForkListsOnlyItsOwnTurnsAndASkillOnlyItsName(@TempDir Path home) throws Exception {
    String skill =
        "Body\\n\\nBase directory for this skill: /s/ship\\nRelative paths in this skill are so.\\n\\nto staging";
    store(
        home,
        fixture().replace("Now deploy it", skill)
            + "UPDATE session SET time_created = time_updated;");
    SessionDigest session = read(home).get(0);
    assertThat(turns(session)).containsExactly("[/ship to staging]  [] failed");
    assertThat(session.skills()).containsExactly("ship");
  }

  @Test
  void aSessionWithBadJsonIsSkipped(@TempDir Path home) throws Exception {
    store(home, fixture() + "UPDATE part SET data = '{' WHERE id = 'p03';");
    assertThat(read(home)).isEmpty();
    assertThat(warnings).extracting(Warning::code).containsExactly("opencode.bad-json");
  }
}
