package io.skillopt.source.claude;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaudeSourceTest {
  private static final String HUMAN = "'origin':{'kind':'human'}";

  @TempDir Path home;
  private Path claude;
  private final List<SessionDigest> sessions = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final Harvest.Builder harvest = Harvest.builder(sessions::add, warnings::add);

  @BeforeEach
  void locate() {
    claude = home.resolve(".claude");
  }

  @Test
  void keepsWhatWasTypedAndNothingFiledUnderTheUsersRole() throws IOException {
    new Log("s", 0)
        .user("<bash-script> is a tag in my page", HUMAN)
        .user("PRIVATE", "'isMeta':true")
        .user("PRIVATE", "'isCompactSummary':true")
        .user("PRIVATE", "'isSidechain':true")
        .user("PRIVATE", "'origin':{'kind':'task-notification'}")
        .user("<command-name>/exit</command-name>")
        .record("api-request-blob", "'message':{'role':'user','content':'PRIVATE'}")
        .record(
            "attachment",
            "'attachment':{'type':'queued_command','commandMode':'prompt','prompt':'use tabs'}")
        .answer("Done.")
        .user("<bash-input>ls</bash-input>")
        .answer("PRIVATE listing noted")
        .record(
            "user",
            "'message':{'content':[{'type':'text','text':'<ide_selection>PRIVATE</ide_selection>'},{'type':'text','text':'fix it'}]}")
        .save(claude);

    assertThat(read())
        .containsExactly("s: [<bash-script> is a tag in my page, use tabs] Done. | [fix it] ");
  }

  @Test
  void aCutInterruptedOrFailedTurnHasNoAnswer() throws IOException {
    new Log("s", 0)
        .user("a")
        .answer("Looking.")
        .user("[Request interrupted by user]")
        .user("b")
        .answer("Looking.")
        .answer("PRIVATE error", "'isApiErrorMessage':true")
        .user("c")
        .answer("Looking.")
        .call("Bash", "{}")
        .answer("Done.")
        .user("d")
        .answer("Looking.")
        .call("Bash", "{}")
        .save(claude);

    assertThat(read()).containsExactly("s: [a]  | [b]  | [c] Done. | [d] ");
    assertThat(sessions.get(0).turns())
        .extracting(Turn::ending)
        .containsExactly(Turn.INTERRUPTED, Turn.FAILED, Turn.COMPLETED, Turn.UNKNOWN);
  }

  @Test
  void namesSkillsToolsBranchAndHeadlessRuns() throws IOException {
    new Log("s", 0)
        .user(
            "<command-message>triage</command-message><command-name>/triage</command-name><command-args>bug 7</command-args>",
            "'entrypoint':'sdk-cli','gitBranch':'fix'")
        .call("Skill", "{'skill':'notes','args':'PRIVATE'}")
        .save(claude);

    assertThat(read()).containsExactly("s: [/triage bug 7] ");
    assertThat(sessions.get(0).skills()).containsExactly("triage", "notes");
    assertThat(sessions.get(0).turns().get(0).tools()).containsExactly("Skill");
    assertThat(sessions.get(0).branch()).isEqualTo("fix");
    assertThat(sessions.get(0).isHeadless()).isTrue();
  }

  @Test
  void aBadLineIsSkippedWithAWarningAndRepeatedRecordsCountOnce() throws IOException {
    Log log = new Log("s", 0).user("a");
    log.raw(log.text().strip()).raw("{\"type\":\"user\",\"PRIVATE").answer("Done.").save(claude);

    assertThat(read()).containsExactly("s: [a] Done.");
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("claude.bad-line", "line 3")
        .doesNotContain("PRIVATE");
  }

  @Test
  void aForkThatNamesItsParentNeedsNoParentFile() throws IOException {
    new Log("parent", 0)
        .user("a")
        .answer("A", "'session_id':'parent'")
        .fork("fork", 10)
        .user("b")
        .answer("B", "'session_id':'fork'")
        .save(claude);

    assertThat(read()).containsExactly("fork: [b] B");
  }

  @Test
  void unmarkedForksCountEachTurnOnce() throws IOException {
    Log parent = new Log("z-parent", 0).user("a").answer("A").user("b").answer("B");
    parent.save(claude);
    Log fork = parent.fork("fork", 10).user("c").answer("C");
    fork.save(claude);
    fork.fork("a-grandchild", 20).user("d").answer("D").save(claude);
    parent.fork("compacted", 30).from(2).user("e").answer("E").save(claude);

    assertThat(read())
        .containsExactly(
            "a-grandchild: [d] D", "compacted: [e] E", "fork: [c] C", "z-parent: [a] A | [b] B");
  }

  @Test
  void aParentThatIsNotReadTonightStillOwnsItsTurns() throws IOException {
    Log parent = new Log("parent", 0).user("a").answer("A");
    Files.setLastModifiedTime(parent.save(claude), FileTime.fromMillis(0));
    parent.fork("fork", 10).user("b").answer("B").save(claude);
    harvest.since(Instant.parse("2020-01-01T00:00:00Z"));

    assertThat(read()).containsExactly("fork: [b] B");
  }

  /** Comparing every pair of this many files takes minutes. */
  @Test
  @Timeout(60)
  void aLargeFolderIsReadInLinearTime() throws IOException {
    for (int i = 0; i < 12_000; i++) {
      new Log("s" + i, i).user("cut off").user("a").from(i % 2).save(claude);
    }

    assertThat(read()).hasSize(12_000);
  }

  @ParameterizedTest
  @CsvSource({"/home/dev/sh, /home/dev/sh", "/home/dev, /home/dev/shop"})
  void aWorktreeMadeElsewhereBelongsToTheFolderItWasMadeFrom(String from, String project)
      throws IOException {
    new Log("s", 0)
        .raw("{\"type\":\"worktree-state\",\"worktreeSession\":{\"originalCwd\":\"" + from + "\"}}")
        .user("a")
        .save(claude);
    read();

    assertThat(sessions).extracting(SessionDigest::project).containsExactly(project);
  }

  @Test
  void subAgentsAndOtherProjectsAreNotRead() throws IOException {
    new Log("agent-1", 0).user("PRIVATE").save(claude);
    assertThat(read()).isEmpty();

    new Log("s", 0).user("a").raw("not JSON").save(claude);
    harvest.projects(folder -> false);
    assertThat(read()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFileTooDamagedToNameItsProjectIsStillReported() throws IOException {
    Log log = new Log("s", 0).user("a").answer("A");
    Files.writeString(log.save(claude), log.text().replace('\n', '\r'));
    harvest.projects("/home/dev/shop"::equals);

    assertThat(read()).isEmpty();
    assertThat(warnings).singleElement().asString().contains("line 1 is not valid JSON");
  }

  @Test
  void aSessionWithoutTimesTakesItsFilesTime() throws IOException {
    Path file =
        new Log("s", 0).raw("{\"type\":\"user\",\"message\":{\"content\":\"a\"}}").save(claude);
    read();

    assertThat(sessions.get(0).updated()).isEqualTo(Files.getLastModifiedTime(file).toInstant());
  }

  @Test
  void aMissingStoreSaysWhereItLooked() throws IOException {
    assertThat(read()).isEmpty();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(claude.resolve("projects").toString(), "claude_home");
  }

  private SessionSource source() {
    return new ClaudeSourceProvider().create(Context.builder(home, home).build());
  }

  private List<String> read() throws IOException {
    source().harvest(harvest.build());
    return sessions.stream().map(ClaudeSourceTest::outline).sorted().toList();
  }

  private static String outline(SessionDigest session) {
    return session.turns().stream()
        .map(turn -> turn.prompts() + " " + turn.answer())
        .collect(Collectors.joining(" | ", session.id() + ": ", ""));
  }
}
