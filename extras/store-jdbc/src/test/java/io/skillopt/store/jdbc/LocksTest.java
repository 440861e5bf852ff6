package io.skillopt.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Locks whose connection fails. */
@SuppressWarnings("try") // Locks are held, not used.
class LocksTest {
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
    void aReplicaThatLostItsLockWritesNoMore() throws Exception {
      StateStore old = new JdbcStateStore(database.pool());
      StateStore next = new JdbcStateStore(database.pool());
      Closeable lost = old.tryLock("acme", "night").orElseThrow();
      database.endOpenTransactions();
      assertThat(old.tryLock("acme", "night")).isEmpty();

      try (Closeable taken = next.tryLock("acme", "night").orElseThrow()) {
        next.write("acme", "a", new byte[] {1});
        assertThatThrownBy(() -> old.write("acme", "a", new byte[] {2}))
            .hasMessageContaining("took over");
        assertThatThrownBy(() -> old.append("acme", "a", new byte[] {2}))
            .hasMessageContaining("took over");
        old.write("globex", "a", new byte[] {2});
      }
      assertThatThrownBy(() -> old.delete("acme", "a")).hasMessageContaining("took over");
      assertThat(next.read("acme", "a").orElseThrow()).containsExactly(1);

      try (Closeable taken = next.tryLock("acme", "night").orElseThrow();
          Closeable fresh = old.tryLock("globex", "night").orElseThrow()) {
        lost.close();
        assertThat(old.tryLock("acme", "night")).isEmpty();
        assertThat(next.tryLock("globex", "night")).isEmpty();
        old.append("acme", "a", new byte[] {3});
      }
    }

    @Test
    void aLockIsNotTakenOverUnderAWriteInFlight() throws Exception {
      Wire wire = new Wire(database.pool());
      StateStore old = new JdbcStateStore(wire.source);
      StateStore next = new JdbcStateStore(database.pool());
      try (Closeable lost = old.tryLock("acme", "night").orElseThrow()) {
        database.endOpenTransactions();
        List<Optional<Closeable>> attempts = new ArrayList<>();
        wire.tap =
            event -> {
              if (event.equals(Wire.COMMIT)) {
                attempts.add(next.tryLock("acme", "night"));
              }
            };
        old.write("acme", "a", new byte[] {1});
        wire.tap = event -> {};

        assertThat(attempts).containsExactly(Optional.empty());
        next.tryLock("acme", "night").orElseThrow().close();
      }
    }

    @Test
    void oneOfSeveralReplicasTakesOver() throws Exception {
      List<StateStore> replicas = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        replicas.add(new JdbcStateStore(database.pool()));
      }
      List<Closeable> taken = new CopyOnWriteArrayList<>();
      try (Closeable lost = replicas.remove(0).tryLock("acme", "night").orElseThrow()) {
        database.endOpenTransactions();
        Threads.each(replicas, replica -> replica.tryLock("acme", "night").ifPresent(taken::add));
      }
      assertThat(taken).hasSize(1);
      taken.get(0).close();
    }

    /** Another lock keeps the holder present, and with it any row that was left behind. */
    @Test
    void aFailureInTakingOrClosingLeavesNoLockBehind() throws Exception {
      HikariDataSource pool = database.pool();
      Wire wire = new Wire(pool);
      StateStore store = new JdbcStateStore(wire.source);
      StateStore other = new JdbcStateStore(database.pool());
      try (Closeable kept = store.tryLock("globex", "night").orElseThrow()) {
        for (int events = 0; ; events++) {
          wire.failOnceAfter(events);
          Throwable thrown =
              catchThrowable(() -> store.tryLock("acme", "night").orElseThrow().close());
          wire.tap = event -> {};
          if (thrown == null) {
            break;
          }
          assertThat(thrown).isInstanceOf(IOException.class);
          store.write("globex", "a", new byte[0]);
          other.tryLock("acme", "night").orElseThrow().close();
        }
      }
      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }

    @Test
    void aPoolOfOneGivesNoLockAndSaysWhy() throws Exception {
      StateStore store =
          new JdbcStateStore(
              database.pool(
                  config -> {
                    config.setMaximumPoolSize(1);
                    config.setMinimumIdle(1);
                    config.setConnectionTimeout(1000);
                  }));

      assertThatThrownBy(() -> store.tryLock("acme", "night"))
          .hasMessageContaining("two connections");
      store.write("acme", "a", new byte[0]);
    }

    @Test
    void aLockDoesNotHoldVacuumBack() throws Exception {
      assumeTrue(database.dialect() == Dialect.POSTGRESQL);
      StateStore store = new JdbcStateStore(database.pool(Scratch::strict));
      try (Closeable lock = store.tryLock("acme", "night").orElseThrow()) {
        assertThat(
                database
                    .admin()
                    .query(
                        "SELECT backend_xid IS NULL AND backend_xmin IS NULL FROM pg_stat_activity"
                            + " WHERE application_name = ? AND state = 'idle in transaction'",
                        row -> row.getBoolean(1),
                        database.name()))
            .containsExactly(true);
      }
    }
  }
}
