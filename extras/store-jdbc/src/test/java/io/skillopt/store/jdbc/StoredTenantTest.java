package io.skillopt.store.jdbc;

import static io.skillopt.store.jdbc.Service.RULE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.Memory;
import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.Step;
import io.skillopt.api.state.StateStore;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All that a tenant can do, with the memory in its own tables and in the tenant's stored files. */
class StoredTenantTest {
  @RegisterExtension
  final Scratch database =
      System.getenv().getOrDefault(Scratch.POSTGRES, "").isEmpty()
          ? Scratch.h2()
          : Scratch.postgres();

  @TempDir Path disk;
  private Wire wire;
  private StateStore store;
  private MemoryStore memory;

  @BeforeEach
  void open() throws Exception {
    wire = new Wire(database.pool());
    store = new JdbcStateStore(wire.source);
    memory = new JdbcMemoryStore(wire.source);
  }

  private Skillopt tenant(String name, boolean memoryTables) {
    Skillopt.Builder builder =
        Service.tenant(store, name)
            .environment(Map.of("HOME", disk.toString(), "DSH_HOME", disk.toString()))
            .setting("read_steps", true);
    return (memoryTables ? builder.memoryStore(memory) : builder).build();
  }

  private Skillopt learned(String name, boolean memoryTables) throws Exception {
    Skillopt skillopt = tenant(name, memoryTables);
    Service.chat(skillopt);
    skillopt.run();
    skillopt.adopt();
    skillopt.memory().writeFact("okapi", "It lives in the forest", "the keeper said so");
    return skillopt;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTypedApiWorksAndTouchesNoFile(boolean memoryTables) throws Exception {
    try (DiskWatch watch = new DiskWatch();
        Skillopt acme = tenant("acme", memoryTables)) {
      Service.chat(acme);
      String turn = acme.record("late", "Name the colour", "Blue.");
      acme.record("late", turn, Feedback.positive("thanks"));
      acme.record("late", Step.of(Instant.now(), "bash", Step.Kind.COMMAND, "ls"));
      acme.setInstructions("Be kind.\n");
      assertThat(acme.dryRun().isAccepted()).isTrue();
      assertThat(acme.run().isAccepted()).isTrue();
      String offer = acme.offers().get(0).id();
      acme.adopt(offer, "Pin them all.");
      assertThat(acme.audit()).anyMatch(rule -> rule.text().equals("Pin them all."));
      assertThat(acme.rollback()).containsExactly(offer);
      acme.adopt(offer);
      assertThat(acme.skills()).isEmpty();
      assertThat(acme.forget("wording")).containsExactly(offer);
      assertThat(acme.lessons()).isEmpty();
      assertThat(acme.instructions()).startsWith("Be kind.").doesNotContain("Pin");

      Memory remembered = acme.memory();
      remembered.writeFact("Staging port", "Postgres listens on 5434", "psql connected");
      remembered.writeProcedure("Release 发布", "Tag it, then push the tag", "the build passed");
      assertThat(remembered.facts()).containsExactly("Staging port");
      assertThat(
              remembered.read(Memory.Kind.PROCEDURE, remembered.procedures().get(0)).orElseThrow())
          .contains("push the tag");
      assertThat(remembered.search("postgres"))
          .containsExactly(
              new Memory.Hit(Memory.Kind.FACT, "Staging port", "Postgres listens on 5434"));
      assertThat(acme.memoryIndex()).contains("Staging port");
      assertThatThrownBy(() -> remembered.writeFact("Guess", "It may rain", "none"))
          .hasMessageContaining("evidence");
      remembered.archive(Memory.Kind.FACT, "Staging port");
      assertThat(remembered.read(Memory.Kind.FACT, "Staging port")).isEmpty();
      assertThat(remembered.facts()).isEmpty();

      assertThat(watch.touched).isEmpty();
    }
    assertThat(disk).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyMemoryEntryCanBeReadAndArchived(boolean memoryTables) throws Exception {
    try (Skillopt acme = tenant("acme", memoryTables)) {
      Memory remembered = acme.memory();
      remembered.writeFact("index", "It is a B-tree", "saw the plan");
      remembered.writeProcedure("index", "Rebuild the B-tree nightly", "it ran");

      assertThat(remembered.read(Memory.Kind.FACT, "index"))
          .contains("It is a B-tree\n\n> Evidence: saw the plan");
      assertThat(remembered.read(Memory.Kind.PROCEDURE, "index").orElseThrow())
          .endsWith("nightly\n\n> Evidence: it ran");
      remembered.archive(Memory.Kind.FACT, "index");
      assertThat(remembered.read(Memory.Kind.FACT, "index")).isEmpty();
      assertThat(remembered.search("tree"))
          .singleElement()
          .satisfies(hit -> assertThat(remembered.read(hit.kind(), hit.name())).isPresent());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aForgottenSessionsMemoryGoesWithEveryVersion(boolean memoryTables) throws Exception {
    try (Skillopt acme = tenant("acme", memoryTables);
        Skillopt other = tenant("other", memoryTables)) {
      acme.memory().writeFact("Port", "It is 5434", "psql connected");
      for (Skillopt each : List.of(acme, other)) {
        for (String type : List.of("fact", "sop")) {
          for (String content : List.of("The okapi is shy", "The okapi is bold")) {
            each.call(
                "memory_write",
                Map.of(
                    "topic",
                    "okapi",
                    "entry_type",
                    type,
                    "content",
                    content,
                    "evidence",
                    "saw the okapi",
                    "sourceSession",
                    "s1"));
            each.call("memory_read", Map.of("name", "okapi"));
          }
        }
      }
      acme.forget("s1");

      assertThat(acme.memory().facts()).containsExactly("Port");
      assertThat(acme.memory().procedures()).isEmpty();
      assertThatThrownBy(() -> acme.call("memory_rollback", Map.of("topic", "okapi")))
          .hasMessageContaining("nothing has that name");
      for (StateStore.Entry entry : store.list("acme", "")) {
        assertThat(entry.key() + new String(store.read("acme", entry.key()).orElseThrow(), UTF_8))
            .doesNotContain("okapi");
      }
      assertThat(other.memory().facts()).containsExactly("okapi");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void otherSessionsVersionsOfAnEntryStay(boolean memoryTables) throws Exception {
    try (Skillopt acme = tenant("acme", memoryTables)) {
      for (String content : List.of("An okapi", "A zebra", "Two okapis", "A lion", "No okapi")) {
        Memory session = acme.memory().from(content.contains("okapi") ? "monday" : "friday");
        session.writeProcedure("Feeding", content, "saw it");
      }
      acme.forget("monday");

      assertThat(acme.call("memory_history", Map.of("topic", "Feeding")).text())
          .containsSubsequence("1 (replaced", "A zebra", "2 (current", "A lion")
          .doesNotContain("okapi");
      for (String namespace : memory.namespaces()) {
        assertThat(memory.history(namespace, "sop", "Feeding"))
            .noneMatch(version -> version.attributes().toString().contains("monday"));
      }
      acme.forget("friday");
      assertThat(acme.memory().procedures()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyToolWorksAndReachesNoFileAndNoOtherTenant(boolean memoryTables) throws Exception {
    Skillopt other = learned("Acme", memoryTables);
    String othersNamespace = (String) other.call("memory_list", Map.of()).data().get("namespace");
    List<StateStore.Entry> before = store.list("Acme", "");
    try (DiskWatch watch = new DiskWatch();
        Skillopt acme = tenant("acme", memoryTables)) {
      Tools tools = new Tools(acme);
      assertThat(tools.call("skillopt_lessons")).doesNotContain(RULE);
      Service.chat(acme);
      assertThat(tools.call("skillopt_harvest", "output", "tasks.json")).contains("zebra");
      assertThat(store.find("acme", "project/tasks.json")).isPresent();
      assertThatThrownBy(
              () -> tools.call("skillopt_harvest", "output", disk.resolve("tasks.json").toString()))
          .hasMessageContaining("outside the project");
      assertThat(tools.call("skillopt_dry_run")).contains(RULE);
      assertThat(tools.call("skillopt_run")).contains(RULE);
      String rule = acme.offers().get(0).id();
      assertThat(tools.call("skillopt_status")).contains("/project");
      assertThat(tools.call("skillopt_lessons")).contains(RULE);
      assertThat(tools.call("skillopt_diff")).contains("+- " + RULE);
      assertThat(tools.call("skillopt_adopt")).contains("AGENTS.md");
      assertThat(tools.call("skillopt_why", "rule", rule)).contains("pin versions");
      assertThat(tools.call("skillopt_audit")).contains("1 rule");
      assertThat(tools.call("skillopt_rollback")).contains(RULE);
      assertThat(tools.call("skillopt_reject", "rule", rule)).contains(rule);

      for (String content : List.of("It is 8080", "It is 9090")) {
        tools.call(
            "memory_write",
            "entry_type",
            "fact",
            "topic",
            "port",
            "content",
            content,
            "evidence",
            "curl answered");
      }
      assertThat(tools.call("memory_history", "topic", "port")).contains("8080", "9090");
      tools.call("memory_rollback", "topic", "port");
      assertThat(tools.call("memory_read", "name", "port")).contains("8080");
      assertThat(tools.call("memory_index")).contains("Facts: 1");
      tools.call("memory_archive", "topic", "port");
      assertThat(tools.call("memory_list")).contains("Archived: 1").doesNotContain(othersNamespace);
      assertThat(tools.call("memory_list", "namespace", othersNamespace)).doesNotContain("okapi");
      assertThat(tools.call("memory_search", "query", "okapi", "all_namespaces", true))
          .isEqualTo("Nothing matches.");

      assertThatThrownBy(() -> tools.call("skillopt_run", "backend", "mock"))
          .hasMessageContaining("backend");
      assertThat(tools.unused).isEmpty();
      assertThat(watch.touched).isEmpty();
    }
    assertThat(disk).isEmptyDirectory();
    assertThat(store.list("Acme", "")).containsExactlyInAnyOrderElementsOf(before);
    assertThat(other.memory().facts()).containsExactly("okapi");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFailureAtAnyStatementIsAnErrorAndNeverAnEmptyState(boolean memoryTables) throws Exception {
    Skillopt acme = learned("acme", memoryTables);
    Service.chat(tenant("globex", memoryTables));
    tenant("globex", memoryTables).run();
    List<Callable<Object>> readings =
        List.of(
            acme::instructions,
            acme::lessons,
            acme::memoryIndex,
            acme.memory()::facts,
            () -> acme.memory().read(Memory.Kind.FACT, "okapi"),
            tenant("globex", memoryTables)::offers,
            () -> acme.call("skillopt_harvest", Map.of()).text());
    for (Callable<Object> reading : readings) {
      Object truth = reading.call();
      assertThat(truth).asString().containsAnyOf(RULE, "okapi", "forest", "zebra");
      AtomicBoolean failed = new AtomicBoolean(true);
      for (int events = 0; failed.get(); events++) {
        failed = wire.failOnceAfter(events);
        try {
          assertThat(reading.call()).as("after %d events", events).isEqualTo(truth);
        } catch (IOException | SkilloptException e) {
          assertThat(e).hasMessageContaining(Wire.OUTAGE);
        }
      }
      wire.tap = event -> {};
    }
  }

  @Test
  void aNightThatCannotReadTheRecordedTurnsFails() throws Exception {
    Skillopt acme = tenant("acme", true);
    Service.chat(acme);
    wire.tap =
        event -> {
          if (event.startsWith("SELECT content") && event.contains("/recorded/")) {
            throw new SQLException(Wire.OUTAGE);
          }
        };
    assertThatThrownBy(acme::run).hasMessageContaining(Wire.OUTAGE);

    wire.tap = event -> {};
    assertThat(acme.run().isAccepted()).isTrue();
  }

  @Test
  void theCallsOfEveryChatTakeFewStatements() throws Throwable {
    Skillopt acme = learned("acme", true);

    assertThat(wire.statementsOf(acme::instructions)).hasSizeLessThanOrEqualTo(5);
    assertThat(wire.statementsOf(acme::memoryIndex)).hasSizeLessThanOrEqualTo(2);
    assertThat(wire.statementsOf(() -> acme.record("s1", "Hello", "Hi.")))
        .hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void aFirstNightTakesUnderSixHundredStatements() throws Throwable {
    Skillopt acme = tenant("acme", true);
    Service.chat(acme);

    assertThat(wire.statementsOf(acme::run)).hasSizeLessThan(600);
  }

  /** Calls operations as a model does. */
  private static final class Tools {
    private final Map<String, Operation> all = new HashMap<>();
    final Map<String, Operation> unused = new HashMap<>();

    Tools(Skillopt skillopt) {
      skillopt.operations().forEach(operation -> all.put(operation.name(), operation));
      unused.putAll(all);
    }

    String call(String name, Object... arguments) throws Exception {
      unused.remove(name);
      Result result = all.get(name).call(Json.object(arguments));
      assertThat(result.exitCode()).as(result.text()).isZero();
      return result.text();
    }
  }
}
