package io.skillopt.source.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rollbacks, reverts, imports, and messages that nobody typed. */
class CodexHistoryTest {
  private static final String THREAD = "019b0000-0000-7000-8000-000000000001";

  @TempDir Path home;
  private final List<String> lines = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private int ordinal;

  @Test
  void aRollbackTakesBackTheLastTurns() throws IOException {
    header("").turn("a").turn("b").turn("<subagent_notification>x</subagent_notification>");
    event("thread_rolled_back", "'num_turns':2").turn("c").save("");
    assertThat(prompts(read().get(0))).containsExactly("a", "c");

    header("").turn("a").event("thread_rolled_back", "'num_turns':9").turn("b").save("");
    assertThat(prompts(read().get(0))).containsExactly("b");
  }

  @Test
  void aRevertedThreadIsOneSessionOverAllItsFiles() throws IOException {
    header("").turn("a");
    int kept = ordinal;
    turn("b").save("");
    ordinal = kept;
    header(",'history_base':{'end_ordinal_exclusive':" + kept + "}").turn("c");
    save("_019b0000-0001-7000-8000-000000000002");

    assertThat(read()).extracting(CodexHistoryTest::prompts).containsExactly(List.of("a", "c"));

    header("").turn("d").save("_019b0000-0002-7000-8000-000000000003");
    assertThat(read()).extracting(CodexHistoryTest::prompts).containsExactly(List.of("d"));
  }

  @Test
  void importedTurnsAreACopyOfTheOriginalAndLaterOnesAreTheThreadsOwn() throws IOException {
    header("").imports().turn("b").save("");
    listImport(
        "{'records':[{'source_path':'/h/.claude/projects/p/s1.jsonl','imported_thread_id':'"
            + THREAD
            + "'}]}");

    List<SessionDigest> sessions = read();
    assertThat(sessions)
        .extracting(SessionDigest::id, SessionDigest::copiedFrom, CodexHistoryTest::prompts)
        .containsExactly(
            tuple("s1", "claude", List.of("a", "/ship now")), tuple(THREAD, "", List.of("b")));
    Turn first = sessions.get(0).turns().get(0);
    assertThat(first.answer()).isEqualTo("Looking.");
    assertThat(first.tools()).containsExactly("Bash");
    assertThat(first.time()).isEqualTo("2026-01-01T00:00:00Z");
  }

  @Test
  void withADamagedListImportedTurnsStayInTheirThread() throws IOException {
    header("").imports().turn("b").save("");
    listImport("{'records':[");

    assertThat(read())
        .extracting(CodexHistoryTest::prompts)
        .containsExactly(List.of("a", "/ship now", "b"));
    assertThat(warnings).extracting(Warning::code).containsExactly("codex.bad-imports");
  }

  @Test
  void aForkOfAnImportedThreadHasOnlyItsOwnTurns() throws IOException {
    header(",'forked_from_id':'parent'").imports().turn("b").save("");

    assertThat(read()).extracting(CodexHistoryTest::prompts).containsExactly(List.of("b"));
  }

  @Test
  void plansAndWrappersAreLeftOutAndTypedAnswersAreKept() throws IOException {
    header("")
        .turn("<system_instruction>PRIVATE</system_instruction>\\na")
        .turn("PLEASE IMPLEMENT THIS PLAN:\\nPRIVATE")
        .turn("# Files mentioned by the user:\\nPRIVATE\\n## My request for Codex:\\nb")
        .turn(
            "<send_user_message_question_reply>[{\\'question\\':\\'PRIVATE\\',\\'answer\\':\\'c\\'}]</send_user_message_question_reply>")
        .event("task_started", "'turn_id':'t'")
        .event("user_message", "'message':'d'")
        .line(
            "retained_context",
            "'type':'verified_answer','questions':[{'answer':'PRIVATE'},{'answer':'PRIVATE\\nuser_note: e'}]")
        .save("");

    assertThat(prompts(read().get(0))).containsExactly("a", "b", "c", "d", "e");
  }

  @ParameterizedTest
  @CsvSource({
    "exec, Continue. Always reply in JSON. Step 3, 1",
    "exec, No: use tabs, 3",
    "cli, Continue. Always reply in JSON. Step 3, 3"
  })
  void aProgramsTemplatedTurnsCountAsOnePrompt(String source, String last, int turns)
      throws IOException {
    header(",'source':'" + source + "'")
        .turn("Review PR 7")
        .turn("Continue. Always reply in JSON. Step 2 of PR 7")
        .turn(last)
        .save("");

    assertThat(read().get(0).turns()).hasSize(turns);
  }

  private CodexHistoryTest imports() {
    return event("task_started", "'turn_id':'external-import-turn-1','started_at':1767225600")
        .event("user_message", "'message':'<system-reminder>PRIVATE</system-reminder>\\na'")
        .event(
            "agent_message", "'message':'Looking.\\n\\n[external_agent_tool_call: Bash]\\nPRIVATE'")
        .event("agent_message", "'message':'[external_agent_tool_result]\\nPRIVATE'")
        .event("agent_message", "'message':'<EXTERNAL SESSION IMPORTED>'")
        .event("task_complete", "'last_agent_message':null")
        .event("task_started", "'turn_id':'external-import-turn-2'")
        .event("user_message", "'message':'[Request interrupted by user]'")
        .event("task_started", "'turn_id':'external-import-turn-3'")
        .event(
            "user_message",
            "'message':'<command-message>ship</command-message>\\n<command-name>/ship</command-name>\\n<command-args>now</command-args>'");
  }

  private void listImport(String json) throws IOException {
    Files.writeString(
        home.resolve(".codex/external_agent_session_imports.json"), json.replace('\'', '"'));
  }

  private CodexHistoryTest header(String more) {
    return line("session_meta", "'id':'" + THREAD + "','cwd':'/srv/shop'" + more);
  }

  private CodexHistoryTest turn(String prompt) {
    return event("task_started", "'turn_id':'t'")
        .event("user_message", "'message':'" + prompt + "'")
        .event("task_complete", "'last_agent_message':'Done.'");
  }

  private CodexHistoryTest event(String type, String fields) {
    return line("event_msg", "'type':'" + type + "'," + fields);
  }

  private CodexHistoryTest line(String type, String payload) {
    lines.add(
        "{'timestamp':'2026-01-05T10:00:00.000Z','ordinal':%d,'type':'%s','payload':{%s}}"
            .formatted(ordinal++, type, payload)
            .replace('\'', '"'));
    return this;
  }

  private void save(String suffix) throws IOException {
    Path folder = Files.createDirectories(home.resolve(".codex/sessions/2026/01/05"));
    Files.write(folder.resolve("rollout-2026-01-05T10-00-00-" + THREAD + suffix + ".jsonl"), lines);
    lines.clear();
  }

  private List<SessionDigest> read() throws IOException {
    List<SessionDigest> sessions = new ArrayList<>();
    CodexSourceTest.sourceIn(home).harvest(Harvest.builder(sessions::add, warnings::add).build());
    return sessions;
  }

  private static List<String> prompts(SessionDigest session) {
    return session.turns().stream().flatMap(turn -> turn.prompts().stream()).toList();
  }
}
