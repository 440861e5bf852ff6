package io.skillopt.source.claude;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTextTest {
  private static final String REFUSED =
      "The user doesn\\u0027t want to proceed with this tool use. It was rejected. ";
  private static final String SDK = "'entrypoint':'sdk-ts'";

  @TempDir Path home;
  private final Log log = new Log("s", 0);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'%sTo tell you how to proceed, the user said:\\nuse make'",
        "'%sThe user provided the following reason for the rejection:  use make'",
        "[{'type':'text','text':'%sSo the user said:\\r\\nuse make'}]",
        "'%sSo the user said:\\nuse make\\n\\n<system-reminder>PRIVATE</system-reminder>'",
        "'%sSo the user said:\\nuse make\\n\\nNote: The user\\u0027s next message may contain PRIVATE'"
      })
  void theReasonForARefusalIsReadOnceHoweverManyCallsItStops(String result) throws IOException {
    String content = result.formatted(REFUSED);
    log.user("build it").result(content, true).result(content, true).answer("Built.");

    Turn turn = read().turns().get(0);

    assertThat(turn.prompts()).containsExactly("build it", "use make");
    assertThat(List.of(turn.isRefusal(0), turn.isRefusal(1))).containsExactly(false, true);
    assertThat(turn.answer()).isEqualTo("Built.");
  }

  @Test
  void newerVersionsKeepTheReasonInAFieldAndSayWhetherItWasTyped() throws IOException {
    String message =
        "'message':{'content':[{'type':'tool_result','is_error':true,'content':'PRIVATE'}]}";
    log.user("build it")
        .record("user", message, "'userFeedback':'use make','feedbackTyped':true")
        .record("user", message, "'userFeedback':'PRIVATE','feedbackTyped':false");

    assertThat(prompts()).isEqualTo("[[build it, use make]]");
  }

  @Test
  void aResultThatOnlyLooksLikeThePersonsWordsIsLeftOut() throws IOException {
    String refusal = "'" + REFUSED + "So the user said:\\nPRIVATE'";
    log.user("build it")
        .result(refusal, false)
        .result("'Exit code 1\\nthe user said: PRIVATE'", true)
        .result("'" + REFUSED + "STOP what you are doing.'", true)
        .result(
            "'" + REFUSED + "So the user said:\\nThe user wants to clarify these questions.'", true)
        .result("'User has answered your questions: \\'a\\'=\\'PRIVATE b c d e f g h\\''", false)
        .record(
            "user",
            "'message':{'content':[{'type':'tool_result','is_error':true,'content':"
                + refusal
                + "}]}",
            "'permissionDecision':{'decision':'accept'}");

    assertThat(prompts()).isEqualTo("[[build it]]");
  }

  @Test
  void aNoteTypedWithAnApprovalJoinsTheRunningTurn() throws IOException {
    log.user("build it")
        .result("'PRIVATE'", false, "{'type':'text','text':'then tag it'}")
        .result("'PRIVATE'", false, "{'type':'text','text':'Tool loaded.'}")
        .result(
            "'PRIVATE'",
            false,
            "{'type':'text','text':'<system-reminder>PRIVATE</system-reminder>'}");

    assertThat(prompts()).isEqualTo("[[build it, then tag it]]");
    assertThat(read().turns().get(0).isRefusal(1)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'Which?'='Red', 'Say, 'where'?'='Top, then left'             | []
          'Which?'='teal', 'Say, 'where'?'='Top, then left'            | [teal]
          'Which?'='Red, Blue, or 'a', 'b'', 'Say, 'where'?'='Red'     | [or "a", "b"]
          'Which?'='Red' selected preview:\\nPRIVATE user notes: darker | [darker]
          'Which?'='teal ' user notes: teal                            | [teal]
          'Which?'=(no option selected) notes: ask Kim                 | [ask Kim]
          """)
  void aDialogGivesFreeTextButNoLabelOrQuestion(String answers, String typed) throws IOException {
    ask(
        "{'questions':[{'question':'Which?','options':[{'label':'Red'},{'label':'Blue'}]},"
            + "{'question':'Say, \\'where\\'?','options':[{'label':'Top, then left'}]}]}",
        answers);

    List<String> prompts = read().turns().get(0).prompts();

    assertThat(prompts.subList(1, prompts.size())).hasToString(typed);
  }

  @Test
  void withoutItsOptionsADialogGivesOnlyWhatIsTooLongForALabel() throws IOException {
    ask("{}", "'Which?'='Dark red', 'Why?'='because the old one is hard to read'");

    assertThat(prompts()).isEqualTo("[[paint it, because the old one is hard to read]]");
  }

  private void ask(String input, String answers) {
    log.user("paint it")
        .record(
            "assistant",
            "'message':{'content':[{'type':'tool_use','id':'t','name':'AskUserQuestion','input':"
                + input
                + "}]}")
        .result(
            "'Your questions have been answered: "
                + answers.replace("'", "\\'")
                + ". You can now continue with these answers in mind.'",
            false);
  }

  @Test
  void theQueueGivesWhatTheTurnTookAndNothingElse() throws IOException {
    log.user("a")
        .queue("enqueue", "{\\'task_id\\':\\'PRIVATE\\'}")
        .queue(
            "enqueue",
            "<task-notification>PRIVATE</task-notification>\\nFull transcript available at: /x")
        .queue("enqueue", "withdrawn")
        .queue("popAll", "withdrawn")
        .queue("enqueue", "/model")
        .queue("enqueue", "taken")
        .queue("remove", "")
        .queue("remove", "")
        .queue("remove", "")
        .queue("enqueue", "next")
        .answer("A")
        .queue("dequeue", "")
        .user("next")
        .queue("enqueue", "still waiting");

    assertThat(prompts()).isEqualTo("[[a, taken], [next]]");
  }

  @Test
  void aQueuedMessageWithARecordOfItsOwnCountsOnceInEitherOrder() throws IOException {
    String attached =
        "'attachment':{'type':'queued_command','commandMode':'prompt','prompt':'%s'%s}";
    log.user("a")
        .queue("enqueue", "b")
        .queue("remove", "b")
        .call("Read", "{}")
        .record("attachment", attached.formatted("b", ""))
        .queue("enqueue", "c")
        .record("attachment", attached.formatted("c", ""))
        .queue("remove", "")
        .queue("enqueue", "PRIVATE")
        .queue("remove", "")
        .record("attachment", attached.formatted("PRIVATE", ",'origin':{'kind':'channel'}"))
        .queue("enqueue", "d")
        .queue("remove", "")
        .user("d");

    assertThat(prompts()).isEqualTo("[[a, b, c], [d]]");
  }

  @Test
  void theSameWordsTypedAgainAfterAReplyCountAgain() throws IOException {
    log.user("a").queue("enqueue", "push").queue("remove", "").answer("A").user("push");

    assertThat(prompts()).isEqualTo("[[a, push], [push]]");
  }

  @Test
  void aPlanIsTheAgentsButARemarkOnItIsThePersons() throws IOException {
    String plan = "Implement the following plan:\\n\\nPRIVATE";
    log.user(plan, "'planContent':'PRIVATE'")
        .answer("Done.")
        .user(plan + "\\n\\nUser feedback on this plan: skip step 2", "'planContent':'PRIVATE'")
        .user("Implement the following plan: one, two");

    assertThat(prompts())
        .isEqualTo("[[], [skip step 2], [Implement the following plan: one, two]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <system_instruction>\\nPRIVATE\\n</system_instruction>\\n\\nfix it     | [[a], [fix it]]
          fix it<system-reminder>PRIVATE</system-reminder>                   | [[a], [fix it]]
          <ide_selection>P</ide_selection> <ide_x>P</ide_x> fix it           | [[a], [fix it]]
          why <ide_x>?\\r\\n<ide_x>PRIVATE</ide_x>                             | [[a], [why <ide_x>?]]
          is <ide_x>b</ide_x> valid?                                         | [[a], [is <ide_x>b</ide_x> valid?]]
          <div>b</div>                                                       | [[a], [<div>b</div>]]
          <system_instruction>PRIVATE and cut short                          | [[a]]
          <teammate-message id=b>\\nPRIVATE\\n</teammate-message>              | [[a]]
          Stop hook feedback:\\nPRIVATE                                       | [[a]]
          Operation stopped by hook: PRIVATE                                 | [[a]]
          """)
  void wrappersAndNoticesAreNotTyped(String message, String typed) throws IOException {
    log.user("a").answer("A").user(message);

    assertThat(prompts()).isEqualTo(typed);
  }

  @Test
  @Timeout(10)
  void aMessageFullOfUnclosedTagsIsReadInOnePass() throws IOException {
    String text = "a" + " <system-reminder>".repeat(200_000);
    log.user(text);

    assertThat(read().turns().get(0).prompts()).containsExactly(text);
  }

  @Test
  void aRewoundTurnIsLeftOut() throws IOException {
    log.user("a").answer("A").user("b").answer("B").user("c").answer("C");
    log.rewindTo(1).user("<command-name>/model</command-name>").user("d").answer("D");

    assertThat(prompts()).isEqualTo("[[a], [d]]");
    assertThat(read().turns()).extracting(Turn::answer).containsExactly("A", "D");
  }

  @Test
  void aRewindToAToolResultIsSeenThoughTheResultIsPassedOver() throws IOException {
    log.user("a").call("Read", "{}").user("b").answer("B").rewindTo(2).user("c");

    assertThat(prompts()).isEqualTo("[[a], [c]]");
  }

  @Test
  void aBranchWithinATurnOrAnUnknownParentUndoesNothing() throws IOException {
    log.user("a").call("Read", "{}").rewindTo(1).result("'PRIVATE'", false).answer("A");
    log.user("b").answer("B").rewindTo(99).user("c");

    assertThat(prompts()).isEqualTo("[[a], [b], [c]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<event>\\n<n>%d</n>\\n</event>",
        "Ticket %d has changed. Never guess, and always answer with one line.",
        "{\\'event\\':%d}"
      })
  void aProgramsLaterMessagesAreLeftOut(String template) throws IOException {
    log.user("You sort tickets.", SDK).answer("Ready.");
    for (int i = 0; i < 3; i++) {
      log.user(template.formatted(i), SDK).answer("Sorted.");
    }

    assertThat(prompts()).isEqualTo("[[You sort tickets.]]");
    assertThat(read().isHeadless()).isTrue();
  }

  @Test
  void messagesThatComeFasterThanAnyoneReadsAreAProgramsToo() throws IOException {
    for (String step : List.of("1", "2", "3")) {
      log.raw(
          "{'type':'user',%s,'timestamp':'2026-01-01T00:00:00.%s00Z','message':{'content':'step %s'}}"
              .formatted(SDK, step, step)
              .replace('\'', '"'));
    }

    assertThat(prompts()).isEqualTo("[[step 1]]");
  }

  @Test
  void aPersonBehindAFrontEndIsStillAPerson() throws IOException {
    String wrapper = "<system_instruction>" + "PRIVATE ".repeat(20) + "</system_instruction>\\n";
    for (String typed : List.of("add a page", "go on", "go on", "no, use tabs")) {
      log.user(wrapper + typed, SDK).answer("Done.");
    }

    assertThat(prompts()).isEqualTo("[[add a page], [go on], [go on], [no, use tabs]]");
  }

  private String prompts() throws IOException {
    return read().turns().stream().map(Turn::prompts).toList().toString();
  }

  private SessionDigest read() throws IOException {
    log.save(home);
    List<SessionDigest> sessions = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    new ClaudeSource(home, home).harvest(Harvest.builder(sessions::add, warnings::add).build());
    assertThat(warnings).isEmpty();
    return sessions.get(0);
  }
}
