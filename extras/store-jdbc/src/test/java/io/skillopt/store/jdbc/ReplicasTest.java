package io.skillopt.store.jdbc;

import static io.skillopt.store.jdbc.Service.RULE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.state.StateStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole product, as replicas on one database. */
class ReplicasTest {
  private static final String BY_HAND = "Be kind.\n";

  @Nested
  class OnH2 extends Cases {
    OnH2() {
      super(Scratch.h2());
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = Scratch.POSTGRES, matches = ".+")
  class OnPostgres extends Cases {
    OnPostgres() {
      super(Scratch.postgres());
    }
  }

  abstract static class Cases {
    @RegisterExtension final Scratch database;

    Cases(Scratch database) {
      this.database = database;
    }

    @Test
    void twoReplicasRunManyTenantsAtOnceOnTwoConnectionsEach() throws Exception {
      StateStore one = new JdbcStateStore(database.pool());
      StateStore two = new JdbcStateStore(database.pool(Scratch::strict));
      List<String> tenants = List.of("acme", "Acme", "acme ", "ac_e", "ac%", "../acme");
      Threads.each(
          tenants,
          tenant -> {
            try (Skillopt first = Service.tenant(one, tenant).build();
                Skillopt second = Service.tenant(two, tenant).build()) {
              first.setInstructions("Serve <" + tenant + ">.\n");
              Service.chat(first);
              assertThat(second.run().isAccepted()).isTrue();
              first.adopt();
              assertThat(second.instructions())
                  .startsWith("Serve <" + tenant + ">.")
                  .containsOnlyOnce(RULE);
            }
          });

      assertThat(two.tenants()).containsExactlyInAnyOrderElementsOf(tenants);
    }

    @Test
    void anAdoptionWhoseCommitGetsNoAnswerStands() throws Exception {
      Wire wire = new Wire(database.pool());
      Skillopt skillopt = prepared(new JdbcStateStore(wire.source));
      Service.tenant(new JdbcStateStore(wire.source), "acme").build().run();
      AtomicBoolean saving = new AtomicBoolean();
      wire.tap =
          event -> {
            if (event.startsWith("UPDATE") && event.endsWith("ledger.json>")) {
              saving.set(true);
            } else if (event.equals(Wire.COMMITTED) && saving.getAndSet(false)) {
              throw new SQLException(Wire.OUTAGE);
            }
          };
      skillopt.adopt();
      wire.tap = event -> {};

      assertWhole(skillopt);
    }

    @Test
    void twoReplicasWriteOneMemoryAtOnce() throws Exception {
      List<StateStore> stores =
          List.of(new JdbcStateStore(database.pool()), new JdbcStateStore(database.pool()));
      List<Integer> writers = List.of(0, 1, 2, 3);
      Threads.each(
          writers,
          n ->
              Service.tenant(stores.get(n % 2), "acme")
                  .build()
                  .memory()
                  .writeFact("port " + n, "It is open", "curl answered"));

      assertThat(Service.tenant(stores.get(0), "acme").build().memory().facts())
          .hasSameSizeAs(writers);
    }

    @Test
    void aNightThatLostItsLockFailsAndLeavesItsSuccessorsWorkAlone() throws Exception {
      Skillopt next = prepared(new JdbcStateStore(database.pool()));
      AtomicBoolean first = new AtomicBoolean(true);
      Skillopt old =
          Service.tenant(new JdbcStateStore(database.pool()), "acme")
              .setting("workers", 1)
              .backend(
                  request -> {
                    if (first.getAndSet(false)) {
                      assertThatThrownBy(next::run).hasMessageContaining("already running");
                      assertThatCode(
                              () -> {
                                database.endOpenTransactions();
                                next.run();
                              })
                          .doesNotThrowAnyException();
                    }
                    return Service.answer(request);
                  })
              .build();

      assertThatThrownBy(old::run).hasMessageContaining("took over");
      assertWhole(old);
    }

    /**
     * In the trial, with the lessons stored, with the document changed, and just after the commit.
     */
    @ParameterizedTest
    @ValueSource(
        strings = {
          "(calls\\.jsonl>\nCOMMIT\n.*?){9}",
          "lessons\\.json>\nCOMMIT\nCOMMITTED",
          "<project/AGENTS\\.md>\nCOMMIT\nCOMMITTED",
          "<project/AGENTS\\.md>.*ledger\\.json>\nCOMMIT\nCOMMITTED"
        })
    void aReplicaThatIsKilledLosesNothing(String moment) throws Exception {
      Skillopt survivor = prepared(new JdbcStateStore(database.pool()));
      Process replica =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Replica.class.getName(),
                  database.remoteUrl(),
                  "acme",
                  moment)
              .redirectErrorStream(true)
              .start();
      try (BufferedReader output = replica.inputReader(UTF_8)) {
        assertThat(output.lines().anyMatch(Replica.HALTED::equals)).isTrue();
        assertThatThrownBy(survivor::run).hasMessageContaining("already running");
        survivor.record("meanwhile", "Name the okapi", "Done.");
      } finally {
        replica.toHandle().destroyForcibly();
      }
      assertThat(replica.waitFor()).as("the status after SIGKILL").isIn(128 + 9, /* Windows */ 1);

      // The database needs a moment to notice.
      for (int i = 0;
          i < 3000 && catchThrowable(survivor::run) instanceof SkilloptException e;
          i++) {
        assertThat(e.code()).isEqualTo("already_running");
        Thread.sleep(10);
      }
      assertWhole(survivor);
      assertThat(survivor.call("skillopt_harvest", Map.of()).text())
          .contains("okapi", "zebra", "lib6");
    }
  }

  static Skillopt prepared(StateStore store) throws IOException {
    Skillopt skillopt = Service.tenant(store, "acme").setting("auto_adopt", true).build();
    skillopt.setInstructions(BY_HAND);
    Service.chat(skillopt);
    return skillopt;
  }

  /** The rule is live, once, with its evidence, and can be undone. */
  static void assertWhole(Skillopt skillopt) throws IOException {
    assertThat(skillopt.instructions()).startsWith(BY_HAND).containsOnlyOnce(RULE);
    assertThat(skillopt.lessons())
        .singleElement()
        .satisfies(lesson -> assertThat(lesson.quotes()).hasSize(1));
    assertThat(skillopt.rollback()).hasSize(1);
    assertThat(skillopt.instructions()).isEqualTo(BY_HAND);
  }
}
