package io.skillopt.source.opencode;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void readsTheTablesOfVersion2(@TempDir Path home) throws Exception {
    store(home, fixture("opencode-2.sql"));
    List<SessionDigest> sessions = read(home);
    assertThat(sessions).hasSize(1);
    assertThat(turns(sessions.get(0)))
        .containsExactly(
            "[Add a logger, use pnpm] Added. [shell] completed", "[Now deploy it]  [] interrupted");
    assertThat(sessions.get(0).turns().get(0).isRefusal(1)).isTrue();
    assertThat(sessions.get(0).skills()).containsExactly("logs");

    store(
        home,
        "CREATE TABLE session_part (message_id, ordinal, data);"
            + "INSERT INTO session_part VALUES ('m7', 0, '{\"type\":\"tool\",\"name\":\"read\"}');");
    assertThat(turns(read(home).get(0))).endsWith("[Now deploy it]  [read] interrupted");
  }

  @Test
  void aMigratedSessionCountsOnceInTheTablesWhereItWentOn(@TempDir Path home) throws Exception {
    store(home, fixture() + fixture("opencode-2.sql"));
    assertThat(read(home)).extracting(session -> session.turns().size()).containsExactly(2);
    store(home, "UPDATE session SET time_updated = 1767607200100;");
    assertThat(read(home)).extracting(session -> session.turns().size()).containsExactly(3);
  }

  @Test
  void readsAChannelsDatabaseButNoBackup(@TempDir Path home) throws Exception {
    writeHistory(home);
    Path usual = home.resolve(".local/share/opencode/opencode.db");
    Files.copy(usual, usual.resolveSibling("opencode.db.bak"));
    Files.move(usual, usual.resolveSibling("opencode-local.db"));
    assertThat(read(home)).hasSize(1);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<system-reminder>\\nNever stop.\\n</system-reminder>",
        "Never stop.\\n<!-- OMO_INTERNAL_INITIATOR -->"
      })
  void aPluginsMessageStartsNoTurn(String message, @TempDir Path home) throws Exception {
    store(home, fixture().replace("Now deploy it", message));
    assertThat(read(home).get(0).turns()).hasSize(2);
  }

  @Test
  void version1HasRefusalsTypedAnswersAndUndoneTurns(@TempDir Path home) throws Exception {
    store(
        home,
        fixture()
            + """
            ALTER TABLE session ADD revert;
            UPDATE session SET revert = '{"messageID":"m05"}';
            INSERT INTO part VALUES
              ('q1', 'm01', 'one', 1767607200002, '{"type":"tool","tool":"shell","state":{"error":
                "The user rejected permission to use this specific tool call with the following feedback: no curl"}}'),
              ('q2', 'm02', 'one', 1767607200002, '{"type":"tool","tool":"question","state":{
                "input":{"questions":[{"options":[{"label":"GET"}]}]},"metadata":{"answers":[["GET","HEAD too"]]}}}');
            """);
    List<Turn> turns = read(home).get(0).turns();
    assertThat(turns).hasSize(1);
    assertThat(turns.get(0).prompts()).containsExactly("Add a health route", "no curl", "HEAD too");
    assertThat(turns.get(0).isRefusal(1)).isTrue();
    assertThat(turns.get(0).isRefusal(2)).isFalse();
  }

  @Test
  @Timeout(60)
  void manySessionsAreReadInOnePassWithoutIndexes(@TempDir Path home) throws Exception {
    store(
        home,
        fixture()
            + """
            CREATE TABLE n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 30000)
              SELECT 's' || i AS id FROM c;
            INSERT INTO session SELECT id, NULL, '/srv/shop', NULL, NULL, 0, 0 FROM n;
            INSERT INTO message SELECT id, id, 0, '{"role":"user"}' FROM n;
            INSERT INTO part SELECT id, id, id, 0, '{"type":"text","text":"a"}' FROM n;
            """);
    assertThat(read(home).stream().filter(session -> !session.turns().isEmpty()).count())
        .isEqualTo(30_001);
  }

  @Test
  void aClaudeFileIsNotSwitchedOffUntilVersion2IgnoresIt(@TempDir Path home) throws Exception {
    write(home.resolve("repo/.git/HEAD"), "");
    Path above = write(home.resolve("repo/CLAUDE.md"), "x");
    Path personal = write(home.resolve(".claude/CLAUDE.md"), "x");
    Path project = Files.createDirectory(home.resolve("repo/app"));
    AgentLayout layout = source(home).layout(project);
    assertThat(layout.instructionFiles())
        .containsExactly(project.resolve("CLAUDE.md"), above, personal);
    assertThat(layout.personalFile()).contains(personal);
    assertThat(layout.limit().objection(project.resolve("CLAUDE.md"), 9)).isEmpty();
    assertThat(layout.limit().objection(project.resolve("AGENTS.md"), 9).orElseThrow())
        .contains(above.toString());

    Files.createDirectories(home.resolve(".local/share/opencode/shell"));
    layout = source(home).layout(project);
    assertThat(layout.instructionFiles())
        .startsWith(project.resolve("AGENTS.md"))
        .contains(home.resolve("AGENTS.md"))
        .doesNotContain(above);
    assertThat(layout.personalFile()).contains(home.resolve(".config/opencode/AGENTS.md"));
  }

  @Test
  void onlyTheUsersSettingsNameFilesOutsideTheProject(@TempDir Path home) throws Exception {
    Path inside = write(home.resolve("shop/docs/style.md"), "x");
    Path diary = write(home.resolve("diary.md"), "x");
    write(
        home.resolve("shop/opencode.jsonc"),
        "\uFEFF{ // ours\r\n\"instructions\": [\"docs/*.md\", \"../diary.md\", \"~/diary.md\",],}");
    assertThat(source(home).layout(home.resolve("shop")).instructionFiles())
        .contains(inside)
        .doesNotContain(diary);

    write(home.resolve(".config/opencode/opencode.json"), "{\"instructions\": [\"~/diary.md\"]}");
    assertThat(source(home).layout(home.resolve("shop")).instructionFiles()).contains(diary);
  }
}
