package io.skillopt.source.dsh;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Feedback;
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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DshSourceTest {
  @TempDir Path home;
  private Path root;
  private Context.Builder context;
  private final List<SessionDigest> sessions = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final Harvest.Builder harvest = Harvest.builder(sessions::add, warnings::add);

  @BeforeEach
  void locate() {
    root = home.resolve(".dsh/sessions");
    context = Context.builder(home, home);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void keepsOnlyWhatThePersonSawInPlainAndCompressedLogs(int version) throws IOException {
    Log log =
        new Log("s", version)
            .turn("a", "A")
            .packedChunks()
            .message("user", "PRIVATE summary", "'surfaceOp':{'op':'replace'}")
            .event("acme/note", "{}", "'ignorable':true")
            .event("session/end-seed", "{}")
            .event("turn/start", "{}")
            .message("user", "b")
            .message("user", "no, c")
            .event(
                "assistant/message",
                "{'interrupted':true,'message':{'content':[{'type':'text','text':'par'}]}}")
            .end("aborted");

    Path plain = log.savePlain(root);
    assertThat(read()).containsExactly("s: [a] A | [b, no, c] ");
    Files.delete(plain);
    log.save(root);
    assertThat(read()).containsExactly("s: [a] A | [b, no, c] ");
    assertThat(sessions.get(0).turns())
        .extracting(Turn::ending)
        .containsExactly(Turn.COMPLETED, Turn.INTERRUPTED);
  }

  @Test
  void childrenEmptySessionsAndOtherProjectsAreLeftOut() throws IOException {
    new Log("child", 0, "'origin':'subagent'").turn("PRIVATE", "A").save(root);
    new Log("deep", 0, "'delegationDepth':1").turn("PRIVATE", "A").save(root);
    new Log("empty", 0).event("session/title", "{}").save(root);
    assertThat(read()).isEmpty();

    new Log("other", 0).turn("a", "A").raw("not JSON").save(root);
    harvest.projects(folder -> false);
    assertThat(read()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aForkHasOnlyItsOwnTurns() throws IOException {
    new Log("v0", 0, "'seedLength':5").turn("PRIVATE", "A").turn("b", "B").save(root);
    new Log("v4", 4, "'isSeeded':true")
        .turn("PRIVATE", "A")
        .event("session/end-seed", "{'inherited':true}")
        .turn("PRIVATE", "A")
        .event("session/end-seed", "{'inherited':true}")
        .turn("b", "B")
        .event("session/end-seed", "{}")
        .turn("c", "C")
        .save(root);
    new Log("cut-in-its-seed", 4, "'isSeeded':true").turn("PRIVATE", "A").save(root);

    assertThat(read()).containsExactly("v0: [b] B", "v4: [b] B | [c] C");
  }

  @Test
  void anUnknownNewerGenerationHidesTheStaleOne() throws IOException {
    new Log("s", 0).turn("stale", "A").save(root);
    new Log("s", 5).turn("PRIVATE", "A").save(root);

    assertSkipped("dsh.unknown-version");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PRIVATE",
        "['PRIVATE']",
        "{'type':'turn/end','seq':9,'time':1,'data':{}}",
        "{'type':'turn/end','seq':5}"
      })
  void aMalformedLineSkipsTheWholeSession(String line) throws IOException {
    new Log("s", 0).turn("PRIVATE", "A").raw(line).savePlain(root);

    assertSkipped("dsh.malformed");
  }

  @Test
  void anUnknownEventIsNamedAndASettingAdmitsIt() throws IOException {
    new Log("s", 0).turn("a", "A").event("acme/note", "{'text':'PRIVATE'}").save(root);

    assertSkipped("dsh.unknown-event");
    assertThat(warnings.get(0).reason()).contains("acme/note", "dsh_ignore_events");
    context.setting("dsh_ignore_events", "acme/note");
    assertThat(read()).containsExactly("s: [a] A");
  }

  @Test
  void aCutAtAnyByteLosesOnlyTheFramesItTouches() throws IOException {
    Log log = new Log("s", 0).turn("a", "A").message("user", "b");
    int lastFrame = log.frames().get(6).length;
    byte[] bytes = log.compressed();
    Path file = log.save(root);

    for (int cut = 1; cut <= lastFrame; cut++) {
      Files.write(file, Arrays.copyOf(bytes, bytes.length - cut));
      assertThat(read()).containsExactly("s: [a] A");
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void aSkillCountsOnlyIfItLoaded() throws IOException {
    new Log("s", 4)
        .message("user", "a")
        .event("user/message", "{'source':{'kind':'skill-invocation','name':'typed'}}")
        .event("tool/call", "{'name':'skill','callId':'1','arguments':'{\\'name\\':\\'loaded\\'}'}")
        .event(
            "tool/call", "{'name':'skill','callId':'2','arguments':'{\\'name\\':\\'missing\\'}'}")
        .event("tool/result", "{'message':{'source':{'callId':'2'},'isError':true}}")
        .event("tool/ptc-dispatch", "{'name':'skill','arguments':{'name':'inner'}}")
        .event("tool/ptc-dispatch", "{'name':'skill','arguments':{'name':'broken'},'isError':true}")
        .event("tool/code-dispatch", "{'name':'read'}")
        .save(root);
    read();

    assertThat(sessions.get(0).skills()).containsExactly("typed", "loaded", "inner");
    assertThat(sessions.get(0).turns().get(0).tools()).containsExactly("skill", "read");
  }

  @Test
  void theLastWordOnAMessageLandsOnItsTurn() throws IOException {
    new Log("s", 4)
        .turn("a", "A")
        .turn("b", "B")
        .event("feedback/record", "{'text':'remember this'}")
        .event("feedback/message-put", "{'item':{'messageId':'A','rating':'positive'}}")
        .event(
            "feedback/message-put",
            "{'item':{'messageId':'A','rating':'negative','note':'floats'}}")
        .event("feedback/message-put", "{'item':{'messageId':'B','rating':'negative'}}")
        .event("feedback/message-delete", "{'messageId':'B'}")
        .save(root);
    read();

    List<Turn> turns = sessions.get(0).turns();
    assertThat(turns.get(0).feedback())
        .singleElement()
        .matches(item -> item.isNegative() && item.text().equals("floats"));
    assertThat(turns.get(1).feedback()).extracting(Feedback::text).containsExactly("remember this");
  }

  @Test
  void aRatingOutsideTheLogRevivesAnOldSession() throws IOException {
    Instant rated = Instant.parse("2026-05-01T00:00:00Z");
    Files.setLastModifiedTime(new Log("s", 0).turn("a", "A").save(root), FileTime.fromMillis(0));
    harvest.since(rated);
    assertThat(read()).isEmpty();

    Path store =
        Files.createDirectory(root.resolveSibling("storages")).resolve("message_feedback.json");
    String item = "{'messageId':'A','rating':'negative','updatedAt':" + rated.toEpochMilli() + "}";
    Files.writeString(
        store, ("{'tables':{'sessions':{'s':{'items':[" + item + "]}}}}").replace('\'', '"'));
    read();

    assertThat(sessions.get(0).updated()).isEqualTo(rated);
    assertThat(sessions.get(0).turns().get(0).feedback())
        .singleElement()
        .matches(Feedback::isNegative);
  }

  @Test
  void aMissingStoreSaysWhereItLooked() throws IOException {
    context.environment(Map.of("DSH_HOME", home.resolve("moved").toString()));

    assertThat(read()).isEmpty();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(home.resolve("moved/sessions").toString(), "dsh_session_root");
  }

  @Test
  void rulesGoToAFileThatExistsAndSkillsToTheRepositorysRoot() throws IOException {
    Path project = Files.createDirectories(home.resolve("repo/app"));
    Files.createDirectory(home.resolve("repo/.git"));
    SessionSource source = new DshSourceProvider().create(context.build());

    assertThat(source.layout(project).instructionFiles()).startsWith(project.resolve("AGENTS.md"));
    assertThat(source.layout(project).skillRoots()).startsWith(home.resolve("repo/.dsh/skills"));
    Path claude = Files.createFile(project.resolve("CLAUDE.md"));
    assertThat(source.layout(project).instructionFiles()).startsWith(claude);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job/registered",
        "job/settled",
        "agent/retry",
        "subagent-name/bound",
        "team/mode",
        "workspace-root/change",
        "action-cards/decision"
      })
  void anEventOfDshsOwnCostsNoSession(String type) throws IOException {
    new Log("s", 4).turn("a", "A").event(type, "{'text':'PRIVATE'}").save(root);

    assertThat(read()).containsExactly("s: [a] A");
  }

  @Test
  void anEarlyLogHasFlatMessagesAndTimesInSeconds() throws IOException {
    String typed = "'source':{'kind':'user'},'content':[{'type':'text','text':'%s'}]";
    new Log("s", 0)
        .raw(
            "{'type':'user/message','seq':0,'time':1767225600,'data':{"
                + typed.formatted("a")
                + "}}")
        .save(root);
    read();
    assertThat(sessions.get(0).updated()).isEqualTo("2026-01-01T00:00:00Z");

    new Log("s", 0)
        .message("user", "a")
        .event("steering/message", "{" + typed.formatted("b") + "}")
        .event("steering/message", "{'message':{" + typed.formatted("c") + "}}")
        .event("tool/call", "{'name':'skill','callId':'1','arguments':{'name':'missing'}}")
        .event("tool/result", "{'callId':'1','isError':true,'content':[]}")
        .event("assistant/message", "{'content':[{'type':'text','text':'A'}]}")
        .save(root);
    assertThat(read()).containsExactly("s: [a, b, c] A");
    assertThat(sessions.get(0).skills()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'content':[{'type':'tool-result','isError':true,'content':[%s]}]",
        "'isError':true,'content':[%s]"
      })
  void theReasonForSendingAPlanBackIsARefusal(String result) throws IOException {
    String text =
        "{'type':'text','text':'Error: The user chose to keep planning; their feedback: %s'}";
    String data = "{'message':{'source':{'callId':'%s'}," + result.formatted(text) + "}}";
    new Log("s", 4)
        .message("user", "a")
        .event("tool/call", "{'name':'exit_plan_mode','callId':'1'}")
        .event("tool/call", "{'name':'bash','callId':'2'}")
        .event("tool/result", data.formatted("1", "smaller steps"))
        .event("tool/result", data.formatted("2", "PRIVATE"))
        .save(root);

    assertThat(read()).containsExactly("s: [a, smaller steps] ");
    assertThat(sessions.get(0).turns().get(0).isRefusal(1)).isTrue();
  }

  @Test
  void typedAnswersAndSideConversationsCountButAGuestsPromptDoesNot() throws IOException {
    String answers = "{'answers':[{'selected':['PRIVATE']},{'custom':'%s'}]}".replace("'", "\\'");
    new Log("s", 4, "'origin':'side'")
        .message("user", "a")
        .event(
            "tool/ptc-dispatch",
            "{'name':'ask_user_question','content':[{'type':'text','text':'"
                + answers.formatted("b")
                + "'}]}")
        .message("user-question-reply", answers.formatted("c"))
        .event(
            "user/message",
            "{'source':{'kind':'user','principal':{}},'content':[{'type':'text','text':'PRIVATE'}]}")
        .save(root);

    assertThat(read()).containsExactly("s: [a, b, c] ");
  }

  @Test
  void theLayoutHasEveryFolderFromTheRepositorysRootAndOneBudget() throws IOException {
    Path project = Files.createDirectories(home.resolve("repo/apps/shop/web")).getParent();
    Files.createDirectory(home.resolve("repo/.git"));
    Path between = Files.writeString(home.resolve("repo/apps/CLAUDE.local.md"), "x".repeat(60_000));
    Path nested = Files.writeString(project.resolve("web/CLAUDE.md"), "x");
    AgentLayout layout = new DshSourceProvider().create(context.build()).layout(project);

    assertThat(layout.instructionFiles())
        .contains(between)
        .doesNotContain(home.resolve("AGENTS.md"));
    assertThat(layout.conditionalFiles()).containsExactly(nested);
    assertThat(layout.folderFile(project.resolve("web")).orElseThrow().path()).isEqualTo(nested);
    assertThat(layout.personalFile()).contains(home.resolve(".dsh/AGENTS.md"));
    assertThat(layout.limit().objection(project.resolve("AGENTS.md"), 1000)).isEmpty();
    assertThat(layout.limit().objection(project.resolve("AGENTS.md"), 6000).orElseThrow())
        .contains("64 KiB");
    assertThat(layout.limit().objection(nested, 6000)).isEmpty();
  }

  private void assertSkipped(String code) throws IOException {
    assertThat(read()).isEmpty();
    assertThat(warnings).singleElement().asString().contains(code).doesNotContain("PRIVATE");
  }

  private List<String> read() throws IOException {
    sessions.clear();
    warnings.clear();
    new DshSourceProvider().create(context.build()).harvest(harvest.build());
    return sessions.stream().map(DshSourceTest::outline).sorted().toList();
  }

  static String outline(SessionDigest session) {
    return session.turns().stream()
        .map(turn -> turn.prompts() + " " + turn.answer())
        .collect(Collectors.joining(" | ", session.id() + ": ", ""));
  }
}
