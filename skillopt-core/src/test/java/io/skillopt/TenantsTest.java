package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.state.StateStore;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenants whose state and documents are in a store, through the typed API. */
class TenantsTest {
  private static final String RULE = "Pin every version.";
  private final ScriptedModel model = new ScriptedModel();
  private final Mortal store = new Mortal();
  private Instant now = Instant.parse("2026-03-01T09:00:00Z");

  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** Once it has died, nothing more reaches it, as after kill -9. */
  private static final class Mortal extends InMemoryStateStore {
    int writesLeft = Integer.MAX_VALUE;
    boolean down;

    private void live() {
      if (writesLeft-- <= 0) {
        throw new Killed();
      }
    }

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

    @Override
    public synchronized Optional<Entry> find(String tenant, String key) throws IOException {
      if (down) {
        throw new IOException("no connection");
      }
      return super.find(tenant, key);
    }
  }

  @BeforeEach
  void mine() {
    model.miner = request -> lessons(lesson(request, RULE, "pin versions"));
  }

  private Skillopt.Builder builder(String tenant) {
    now = now.plusSeconds(60);
    return Skillopt.builder(store, tenant)
        .environment(Map.of())
        .clock(Clock.fixed(now, ZoneOffset.UTC))
        .backend(model);
  }

  private Skillopt replica(String tenant) {
    return builder(tenant).build();
  }

  private void chat(String tenant) throws IOException {
    replica(tenant).record("wording", "Install the zebra one", "Done.");
    replica(tenant).record("wording", "always pin versions", "Done.");
    for (int i = 0; i < 7; i++) {
      replica(tenant).record("s" + i, "Install lib" + i + " for part" + i, "Done.");
    }
  }

  private String everything(String tenant) throws IOException {
    StringBuilder all = new StringBuilder();
    for (StateStore.Entry entry : store.list(tenant, "")) {
      all.append(new String(store.read(tenant, entry.key()).orElseThrow(), UTF_8));
    }
    return all.toString();
  }

  @Test
  void anyReplicaServesATenantAndNoOtherTenantSeesIt() throws Exception {
    chat("acme");
    replica("acme").setInstructions("Be kind.\n");
    assertThat(replica("acme").run().isAccepted()).isTrue();
    assertThat(replica("globex").run().isAccepted()).isFalse();

    Offer offer = replica("acme").offers().get(0);
    assertThat(offer.verdict()).isEqualTo(Offer.Verdict.PROVEN);
    assertThat(offer.quotes()).extracting(Lesson.Quote::text).containsExactly("pin versions");
    assertThat(offer.diff()).contains(" Be kind.", "+- " + RULE);
    replica("acme").adopt(offer.id(), "Pin them all.");
    assertThat(replica("acme").instructions()).startsWith("Be kind.").contains("- Pin them all.");
    assertThat(replica("acme").audit())
        .filteredOn(AuditedRule::learned)
        .singleElement()
        .satisfies(
            rule -> {
              assertThat(rule.before().said()).isEqualTo(1);
              assertThat(rule.verdict()).isEqualTo(AuditedRule.Verdict.NO_CHANCE_YET);
            });
    assertThat(everything("globex")).doesNotContain("Pin", "zebra");

    assertThat(replica("acme").rollback()).containsExactly(offer.id());
    assertThat(replica("acme").instructions()).isEqualTo("Be kind.\n");
    replica("acme").reject(offer.id());
    assertThat(replica("acme").offers()).isEmpty();
  }

  @Test
  void oneNightAtATimeWorksOnATenant() throws Exception {
    chat("acme");
    List<String> refusals = new ArrayList<>();
    model.miner =
        request -> {
          refusals.add(
              Assertions.catchThrowableOfType(SkilloptException.class, () -> replica("acme").run())
                  .code());
          refusals.add("running " + isRunning("acme") + ", the other " + isRunning("globex"));
          return lessons();
        };
    replica("acme").run();
    assertThat(refusals).containsExactly("already_running", "running true, the other false");
    assertThat(isRunning("acme")).isFalse();
  }

  private boolean isRunning(String tenant) throws InterruptedException {
    try {
      return Boolean.TRUE.equals(
          replica(tenant).call("skillopt_status", Map.of()).data().get("running"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aWordingWithASecretIsRefused() throws Exception {
    chat("acme");
    replica("acme").run();
    String offer = replica("acme").offers().get(0).id();
    assertThatThrownBy(() -> replica("acme").adopt(offer, "Log in with DB_PASSWORD=w7tq4nbx"))
        .hasMessageContaining("secret")
        .hasMessageNotContaining("w7tq4nbx");
    assertThat(everything("acme")).doesNotContain("w7tq4nbx");
    assertThat(replica("acme").offers()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatAJudgeThrowsIsNamedAndItsRequestsAreTriedAgain(boolean always) throws Exception {
    chat("acme");
    IllegalStateException thrown = new IllegalStateException("no sandbox");
    AtomicBoolean broken = new AtomicBoolean(true);
    Skillopt skillopt =
        builder("acme")
            .judge(
                answer -> {
                  if (broken.get() && (always || !answer.request().contains("lib0"))) {
                    throw thrown;
                  }
                  return Mark.of(answer.answer().contains(RULE) ? 1 : 0, "");
                })
            .build();
    if (always) {
      assertThatThrownBy(skillopt::run)
          .hasMessageContainingAll("the judge threw", "no sandbox")
          .hasCause(thrown);
    } else {
      assertThat(skillopt.run().toString()).contains("the judge threw", "no sandbox");
    }
    broken.set(false);
    assertThat(skillopt.run().acceptedRules()).containsValue(RULE);
  }

  @Test
  void aReplicaThatDiesAtAnyWriteLosesNothing() throws Exception {
    boolean survived = false;
    for (int writes = 0; !survived; writes += 3) {
      String tenant = "t" + writes;
      chat(tenant);
      store.writesLeft = writes;
      try (Skillopt dying =
          builder(tenant).setting("auto_adopt", true).setting("workers", 1).build()) {
        dying.run();
        survived = true;
      } catch (Killed e) {
        assertThat(writes).isLessThan(1000);
      }
      store.writesLeft = Integer.MAX_VALUE;
      builder(tenant).setting("auto_adopt", true).build().run();
      assertThat(replica(tenant).instructions())
          .as("after %d writes", writes)
          .containsOnlyOnce(RULE);
      replica(tenant).rollback();
      assertThat(replica(tenant).instructions()).isEmpty();
    }
  }

  @Test
  void anOutageNeverPassesForAnEmptyState() throws Exception {
    Skillopt skillopt = replica("acme");
    store.down = true;
    assertThatThrownBy(skillopt::instructions)
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("no connection");
  }

  @Test
  void stateMayBeInTheStoreAndDocumentsOnDisk(@TempDir Path folder) throws Exception {
    Path project = Files.createDirectory(folder.resolve("shop"));
    try (Skillopt skillopt =
        Skillopt.builder(project).home(folder).stateStore(store, "acme").backend(model).build()) {
      skillopt.record("s", "always pin versions", "Done.");
      skillopt.run();
      skillopt.adopt(skillopt.offers().get(0).id());
      assertThat(project.resolve("AGENTS.md")).content().contains(RULE);
      skillopt.rollback();
    }
    assertThat(project.resolve("AGENTS.md")).doesNotExist();
    assertThat(folder.resolve(".skillopt-sleep")).doesNotExist();
  }

  @Test
  void aForgottenSessionLeavesNoWordAndTakesItsRuleAlong() throws Exception {
    chat("acme");
    replica("acme").run();
    replica("acme").adopt();
    assertThat(replica("acme").forget("s3")).isEmpty();
    assertThat(everything("acme")).doesNotContain("lib3").contains("lib4", "zebra");

    assertThat(replica("acme").forget("wording")).hasSize(1);
    assertThat(everything("acme")).doesNotContain("zebra", "pin versions");
    replica("acme").run();
    assertThat(replica("acme").lessons()).isEmpty();
    assertThat(replica("acme").instructions()).doesNotContain(RULE);
  }

  @Test
  void sessionIdsThatLookLikeSecretsStayApartAndAreNotStored() throws Exception {
    List<String> ids = List.of("ann@example.com", "bob@example.com");
    Supplier<Skillopt> hiding =
        () -> builder("acme").setting("redact_patterns", List.of("\\w+@example\\.com")).build();
    for (String id : ids) {
      hiding.get().record(id, "always pin versions", "Done.");
    }
    hiding.get().run();
    assertThat(hiding.get().lessons().get(0).quotes())
        .extracting(Lesson.Quote::session)
        .hasSize(2)
        .doesNotHaveDuplicates();
    assertThat(everything("acme")).doesNotContain("@example");
    hiding.get().forget(ids.get(0));
    assertThat(hiding.get().lessons().get(0).quotes()).hasSize(1);
  }

  @Test
  void aGivenSourceNeedNotNameAProject() throws Exception {
    SessionDigest session =
        SessionDigest.builder("s", "")
            .turn(Turn.builder(now).prompt("always pin versions").build())
            .build();
    assertThat(
            builder("acme")
                .source("chats", harvest -> harvest.add(session))
                .build()
                .run()
                .undecidedRules())
        .containsValue(RULE);
  }

  @Test
  void aLateBareThumbsDownTeachesAboutItsOwnTurn() throws Exception {
    String turn = replica("acme").record("first", "Quote a price for shipping", "Ten.");
    replica("acme").record("first", "Explain the returns policy", "Thirty days.");
    for (int i = 0; i < 8; i++) {
      replica("acme").record("s" + i, "Quote for lib" + i + " and part" + i, "Ten.");
    }
    replica("acme").record("first", turn, Feedback.negative(""));
    assertThatThrownBy(() -> replica("acme").record("first", "nope", Feedback.negative("")))
        .hasMessageContaining("no turn");
    List<String> reflected = new ArrayList<>();
    Backend optimizer =
        request -> {
          if (!request.purpose().equals(Request.REFLECT)) {
            return lessons();
          }
          reflected.add(request.prompt());
          return Reply.of(
              "[{\"op\": \"add\", \"target\": \"memory\", \"content\": \"Name the currency.\"}]");
        };
    NightResult night =
        builder("acme")
            .optimizer(optimizer)
            .agent(
                attempt -> {
                  attempt.reportUsage(1000, 500);
                  return "Ten. " + attempt.instructions();
                })
            .judge(answer -> Mark.of(answer.answer().contains("currency") ? 1 : 0, "no currency"))
            .build()
            .run();
    assertThat(reflected)
        .singleElement()
        .asString()
        .contains("price for shipping")
        .doesNotContain("returns policy");
    assertThat(night.acceptedRules()).containsValue("Name the currency.");
    assertThat(((Number) night.data().get("tokens_used")).intValue()).isGreaterThan(18 * 1500);

    replica("acme").adopt();
    assertThat(replica("acme").forget("s0")).isEmpty();
    assertThat(replica("acme").forget("first")).hasSize(1);
    assertThat(replica("acme").instructions()).doesNotContain("currency");
  }

  @Test
  void aFailedAssertionOrANullIsOneFailedCallAndWhatWasReportedCounts() throws Exception {
    chat("acme");
    AtomicInteger attempts = new AtomicInteger();
    AtomicInteger marks = new AtomicInteger();
    NightResult night =
        builder("acme")
            .agent(
                attempt -> {
                  int number = attempts.incrementAndGet();
                  if (number == 2) {
                    attempt.reportUsage(100_000, 0);
                    throw new AssertionError("expected 2");
                  }
                  return number == 3 ? null : "Done.";
                })
            .judge(
                answer -> {
                  assertThat(marks.incrementAndGet()).isNotEqualTo(2);
                  return Mark.of(1, "fine");
                })
            .build()
            .run();
    assertThat(marks).hasValueGreaterThan(2);
    assertThat(((Number) night.data().get("tokens_used")).intValue()).isGreaterThan(100_000);
  }

  @Test
  void aNoteOnATurnWithoutTextIsRead() throws Exception {
    String turn = replica("acme").record("cats", "", "A cat.");
    replica("acme").record("cats", turn, Feedback.negative("Always name the breed."));
    replica("acme").run();
    assertThat(model.mining())
        .singleElement()
        .matches(it -> it.prompt().contains("name the breed"));
  }

  @Test
  void whatAnEmbeddersBackendThrowsIsTheCause() throws Exception {
    chat("acme");
    IllegalStateException thrown = new IllegalStateException("pool closed");
    assertThatThrownBy(
            () ->
                builder("acme")
                    .backend(
                        request -> {
                          throw thrown;
                        })
                    .build()
                    .run())
        .hasCause(thrown);
  }
}
