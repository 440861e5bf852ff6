package io.skillopt.source.copilotcli;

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
import java.util.stream.IntStream;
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

  @Test
  void theEventLogDecidesWhichTurnsThereAreAndWhoTypedWhat(@TempDir Path home) throws Exception {
    store(home, fixture());
    write(
        home.resolve(".copilot/session-state/one/events.jsonl"),
        """
        {'type':'user.message','data':{'content':'Add a health route'}}
        {'type':'permission.completed','data':{'result':{'kind':'denied-interactively-by-user','feedback':'no curl'}}}
        {'type':'permission.completed','data':{'decisionSource':'host_policy','result':{'kind':'denied-interactively-by-user','feedback':'PRIVATE'}}}
        {'type':'user.message','data':{'content':'and test it','delivery':'steering'}}
        {'type':'human_response.recorded','data':{'response':{'planContent':'PRIVATE','approved':true,'feedback':'be brief'}}}
        {'type':'human_response.recorded','data':{'response':{'approved':false,'feedback':'smaller steps'}}}
        {'type':'human_response.recorded','data':{'response':{'content':{'a':'PRIVATE','b':'HEAD too'},'requestedSchema':{'properties':{'a':{'enum':['PRIVATE']}}}}}}
        {'type':'user.message','data':{'content':'PRIVATE','source':'agent-7'}}
        {'type':'user.message','data':{'content':'<system_notification>PRIVATE</system_notification>'}}
        {'type':'assistant.message','data':{'content':'Done.'}}
        {'type':'user.message','data':{'content':'Now deploy it'}}
        """
            .replace('\'', '"'));

    SessionDigest session = read(home).get(0);
    assertThat(turns(session))
        .containsExactly(
            "[Add a health route, no curl, and test it, be brief, smaller steps, HEAD too] Done. [shell] completed",
            "[Now deploy it]  [] unknown");
    assertThat(IntStream.range(0, 6).filter(session.turns().get(0)::isRefusal))
        .containsExactly(1, 4);
  }

  @Test
  void aDamagedEventLogLosesNoTurn(@TempDir Path home) throws Exception {
    store(home, fixture());
    write(
        home.resolve(".copilot/session-state/one/events.jsonl"),
        fixture("events.jsonl").replace("\"Now deploy it\"}}", "\"Now"));

    assertThat(read(home).get(0).turns()).hasSize(3);
    assertThat(warnings).extracting(Warning::code).containsExactly("copilot_cli.bad-events");
  }

  @Test
  void theLayoutFollowsImportsOnlyInsideTheProject(@TempDir Path home) throws Exception {
    Path project = home.resolve("shop");
    write(project.resolve("AGENTS.md"), "See @docs/a.md and @../diary.md, not `@docs/c.md`.");
    Path first = write(project.resolve("docs/a.md"), "@b.md\r\n@../AGENTS.md");
    Path second = write(project.resolve("docs/b.md"), "");
    Path quoted = write(project.resolve("docs/c.md"), "");
    Path diary = write(home.resolve("diary.md"), "");
    Path always =
        write(
            project.resolve(".github/instructions/a.instructions.md"),
            "---\r\napplyTo: '**'\r\n---\r\n");
    Path scoped =
        write(
            project.resolve(".github/instructions/x/b.instructions.md"),
            "---\napplyTo: 'web/**'\n---\n");

    AgentLayout layout = source(home).layout(project);
    assertThat(layout.instructionFiles())
        .contains(first, second, always)
        .doesNotContain(quoted, diary, scoped);
    assertThat(layout.conditionalFiles()).containsExactly(scoped);
    assertThat(layout.personalFile()).contains(home.resolve(".copilot/copilot-instructions.md"));
    assertThat(layout.folderFile(project.resolve("docs")).orElseThrow().path())
        .isEqualTo(project.resolve("docs/AGENTS.md"));
  }
}
