package io.skillopt;

import static io.skillopt.ScriptedModel.idOf;
import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.state.StateStore;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forgetting a session, whatever has been decided about its rule. */
class ForgetTest {
  private static final String OKAPI = "Pin the okapi version.";
  private static final String SIGN = "Sign each commit.";
  private static final String TESTS = "Write tests first.";
  private final ScriptedModel model = new ScriptedModel();
  private int writesLeft = Integer.MAX_VALUE;
  private Instant now = Instant.parse("2026-03-01T09:00:00Z");
  private String tenant = "acme";

  private final StateStore store =
      new InMemoryStateStore() {
        @Override
        public synchronized void write(String tenant, String key, byte[] value) throws IOException {
          live();
          super.write(tenant, key, value);
        }

        @Override
        public synchronized void delete(String tenant, String key) throws IOException {
          live();
          super.delete(tenant, key);
        }
      };

  private void live() throws IOException {
    if (writesLeft-- <= 0) {
      throw new IOException("no connection");
    }
  }

  private Skillopt.Builder builder() {
    now = now.plusSeconds(60);
    return Skillopt.builder(store, tenant)
        .environment(Map.of())
        .clock(Clock.fixed(now, ZoneOffset.UTC))
        .backend(model);
  }

  private Skillopt open() {
    return builder().build();
  }

  /** Returns the id of the offer. */
  private String say(String session, String rule, String insteadOf) throws Exception {
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    rule,
                    rule,
                    "replaces",
                    insteadOf.isEmpty() ? "" : idOf(request, "KNOWN", insteadOf)));
    open().record(session, "From now on: " + rule, "Done.");
    open().run();
    return open().offers().stream()
        .filter(offer -> offer.text().equals(rule))
        .findFirst()
        .orElseThrow()
        .id();
  }

  private void adopt(String session, String rule, String insteadOf) throws Exception {
    String offer = say(session, rule, insteadOf);
    open().adopt(offer);
  }

  private void assertNothingIsLeft() throws IOException {
    for (StateStore.Entry entry : store.list(tenant, "")) {
      assertThat(new String(store.read(tenant, entry.key()).orElseThrow(), UTF_8))
          .as(entry.key())
          .doesNotContain("okapi");
    }
  }

  @Test
  void theIdThatAQuoteShowsNamesTheSession() throws Exception {
    say("aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY", OKAPI, "");
    String shown = open().lessons().get(0).quotes().get(0).session();
    assertThat(shown).startsWith("hashed-");
    open().record(shown, Feedback.negative("the okapi again"));
    open().record(shown, "And the okapi?", "Done.");
    assertThat(store.list(tenant, ""))
        .filteredOn(entry -> entry.key().contains("recorded/") && entry.key().endsWith(".jsonl"))
        .hasSize(1);
    open().forget(shown);
    assertNothingIsLeft();
  }

  @ParameterizedTest
  @ValueSource(strings = {"offered", "rejected", "live", "reworded", "rolled back", "removed"})
  void itsRuleGoesInEveryState(String state) throws Exception {
    String id = say("mon", OKAPI, "");
    switch (state) {
      case "offered" -> {}
      case "rejected" -> open().reject(id);
      case "reworded" -> open().adopt(id, "Mind the okapi.");
      default -> open().adopt(id);
    }
    if (state.equals("rolled back")) {
      open().rollback();
    } else if (state.equals("removed")) {
      open().reject(id);
    }
    assertThat(open().forget("mon")).hasSize(List.of("live", "reworded").contains(state) ? 1 : 0);
    assertNothingIsLeft();
    assertThat(open().instructions()).isEmpty();
    assertThat(open().offers()).isEmpty();
    assertThatThrownBy(() -> open().rollback()).hasMessageContaining("nothing to roll back");
    assertThat(open().call("skillopt_history", Map.of()).text()).doesNotContain("  adopted");
  }

  @Test
  void theOtherAdoptionsStillRollBackEvenIfForgettingWasCutShort() throws Exception {
    boolean whole = false;
    for (int writes = 0; !whole; writes += 2) {
      tenant = "t" + writes;
      open().setInstructions("Be kind.\n");
      adopt("sun", SIGN, "");
      String first = open().instructions();
      adopt("mon", OKAPI, "");
      adopt("tue", TESTS, "");
      writesLeft = writes;
      whole = catchThrowable(() -> open().forget("mon")) == null && writesLeft >= 0;
      writesLeft = Integer.MAX_VALUE;
      open().forget("mon");
      assertNothingIsLeft();
      assertThat(open().instructions()).contains(SIGN, TESTS);
      open().rollback();
      assertThat(open().instructions()).isEqualTo(first);
      open().rollback();
      assertThat(open().instructions()).isEqualTo("Be kind.\n");
    }
  }

  @ParameterizedTest
  @CsvSource({"forget, ''", "rollback, ''", "forget, Be kind.", "rollback, Be kind."})
  void theBlockGoesWithItsLastRuleThoughItWasMadeForTheFirst(String how, String own)
      throws Exception {
    if (!own.isEmpty()) {
      open().setInstructions(own);
    }
    adopt("mon", OKAPI, "");
    adopt("tue", TESTS, "");
    open().forget("mon");
    if (how.equals("forget")) {
      open().forget("tue");
    } else {
      open().rollback();
    }
    assertThat(open().instructions()).isEqualTo(own);
    assertThat(store.list(tenant, ""))
        .filteredOn(entry -> entry.key().endsWith("project/AGENTS.md"))
        .hasSize(own.isEmpty() ? 0 : 1);
  }

  @Test
  void alsoFromAFileThatWasEditedSince() throws Exception {
    open().setInstructions("Be kind.\n");
    adopt("mon", OKAPI, "");
    open().setInstructions("Be brief.\n" + open().instructions());
    adopt("tue", TESTS, "");
    open().setInstructions("Be fair.\n" + open().instructions());
    open().forget("mon");
    open().forget("tue");
    assertThat(open().instructions()).isEqualTo("Be fair.\nBe brief.\nBe kind.\n");
  }

  @Test
  void anAdoptionOfSeveralRulesKeepsTheOthers() throws Exception {
    String sign = say("sun", SIGN, "");
    say("mon", OKAPI, "");
    open().call("skillopt_adopt", Map.of("unproven", true));
    assertThat(open().forget("mon")).hasSize(1);
    assertNothingIsLeft();
    assertThat(open().rollback()).containsExactly(sign);
    assertThat(open().instructions()).isEmpty();
  }

  @Test
  void aSkillThatWasMadeForItGoesToo() throws Exception {
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    OKAPI,
                    OKAPI,
                    "scope",
                    "workflow",
                    "name",
                    "feed-okapi",
                    "when",
                    "the okapi is hungry"));
    open().record("mon", "From now on: " + OKAPI, "Done.");
    open().run();
    open().adopt(open().offers().get(0).id());
    assertThat(open().skills()).hasSize(1);
    open().forget("mon");
    assertThat(open().skills()).isEmpty();
    assertNothingIsLeft();
  }

  @Test
  void whatItReplacedIsBack() throws Exception {
    adopt("sun", SIGN, "");
    String first = open().instructions();
    adopt("mon", OKAPI, SIGN);
    assertThat(open().instructions()).doesNotContain(SIGN);
    open().forget("mon");
    assertNothingIsLeft();
    assertThat(open().instructions()).isEqualTo(first);
    assertThat(open().lessons()).extracting(Lesson::rule).containsExactly(SIGN);
    assertThat(open().forget("sun")).hasSize(1);
    assertThat(open().instructions()).isEmpty();
  }

  @Test
  void whatReplacedItRollsBackToWhatCameBefore() throws Exception {
    adopt("sun", SIGN, "");
    String first = open().instructions();
    adopt("mon", OKAPI, SIGN);
    adopt("tue", TESTS, OKAPI);
    assertThat(open().forget("mon")).isEmpty();
    assertNothingIsLeft();
    assertThat(open().instructions()).contains(TESTS).doesNotContain(SIGN);
    open().rollback();
    assertThat(open().instructions()).isEqualTo(first);
    assertThat(open().offers())
        .singleElement()
        .satisfies(offer -> assertThat(offer.diff()).contains("-- " + SIGN, "+- " + TESTS));
  }

  @Test
  void aRollbackThatAnOutageCutsShortIsUndoneOrReportedAsDone() throws Exception {
    for (int writes = 0; writes < 16; writes++) {
      tenant = "outage" + writes;
      adopt("sun", SIGN, "");
      adopt("mon", TESTS, "");
      writesLeft = writes;
      boolean failed = catchThrowable(() -> open().rollback()) != null;
      writesLeft = Integer.MAX_VALUE;
      if (failed) {
        open().rollback();
      }
      assertThat(open().instructions())
          .as("after %d writes", writes)
          .contains(SIGN)
          .doesNotContain(TESTS);
    }
  }

  @Test
  void aHandWrittenLineGetsItsWordsBackAndLaterEditsStay() throws Exception {
    open().setInstructions("- Never pin a version.\n");
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    OKAPI,
                    OKAPI,
                    "contradicts",
                    idOf(request, "INSTRUCTIONS", "Never pin")));
    open().record("mon", "From now on: " + OKAPI, "Done.");
    open().run();
    open().adopt(open().offers().get(0).id());
    assertThat(open().instructions()).isEqualTo("- " + OKAPI + "\n");
    open().setInstructions(open().instructions() + "- Be kind.\n");
    open().forget("mon");
    assertNothingIsLeft();
    assertThat(open().instructions()).isEqualTo("- Never pin a version.\n- Be kind.\n");
  }

  /** Has a night make a rule of a session's bare thumbs-down, and of any earlier one. */
  private void thumbsDown(String session, String request, String rule) throws Exception {
    open().record(session, request, "Ten.");
    open().record(session, Feedback.negative(""));
    Skillopt skillopt =
        builder()
            .setting("gate_mode", "off")
            .optimizer(
                asked ->
                    asked.purpose().equals(Request.REFLECT)
                        ? Reply.of("[{\"op\": \"add\", \"content\": \"" + rule + "\"}]")
                        : lessons())
            .judge(answer -> Mark.of(answer.answer().contains(rule) ? 1 : 0, "it lacks the rule"))
            .build();
    assertThat(skillopt.run().acceptedRules()).containsValue(rule);
    skillopt.adopt();
  }

  @Test
  void aRuleFromThumbsDownsGoesWithTheLastSessionThatTrainedIt() throws Exception {
    thumbsDown("sun", "Quote a price for shipping", OKAPI);
    open().record("sat", "List the open orders", "None.");
    open().record("sat", Feedback.negative(""));
    thumbsDown("mon", "Explain the returns policy", SIGN);

    assertThat(open().forget("sun")).hasSize(1);
    assertNothingIsLeft();
    assertThat(open().instructions()).contains(SIGN);
    open().forget("sat");
    open().forget("mon");
    assertThat(open().instructions()).doesNotContain(SIGN);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRuleFromThumbsDownsStaysThoughItsRequestHasLeftTheArchive(boolean noted) throws Exception {
    thumbsDown("sun", "Quote a price for shipping", SIGN);
    for (StateStore.Entry entry : store.list(tenant, "")) {
      if (entry.key().endsWith("archive.json") || (!noted && entry.key().endsWith("trials.json"))) {
        store.delete(tenant, entry.key());
      }
    }
    thumbsDown("mon", "Explain the returns policy", OKAPI);

    assertThat(open().forget("mon")).hasSize(1);
    assertNothingIsLeft();
    assertThat(open().instructions()).contains(SIGN);
  }
}
