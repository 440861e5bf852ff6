package io.skillopt.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.state.StateStore;
import io.skillopt.support.Resources;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

/** The schema, the connections, and what a database cannot keep. */
@SuppressWarnings("try") // Locks are held, not used.
class DatabaseTest {
  private static final byte[] VALUE = {1, 2, 3};
  private static final MemoryEntry PORT =
      MemoryEntry.builder("shop", MemoryEntry.FACT, "port").content("80").evidence("curl").build();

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
    void severalReplicasStartAtOnce() throws Exception {
      DataSource pool = database.pool(config -> config.setMaximumPoolSize(8));
      List<String> tenants = List.of("a", "b", "c", "d", "e", "f", "g", "h");
      Threads.each(tenants, tenant -> new JdbcStateStore(pool).write(tenant, "a", VALUE));

      assertThat(new JdbcStateStore(pool).tenants()).isEqualTo(tenants);
      assertThat(
              database.admin().query("SELECT version FROM skillopt_schema", row -> row.getInt(1)))
          .containsExactly(1);
    }

    @Test
    void tablesThatWereMadeByHandAreLeftAlone() throws Throwable {
      try (var statement = database.admin().connection().createStatement()) {
        statement.execute(Resources.text(Schema.class, database.dialect().script()));
      }
      Wire wire = new Wire(database.pool());

      assertThat(wire.statementsOf(() -> new JdbcStateStore(wire.source).write("acme", "a", VALUE)))
          .isNotEmpty()
          .noneMatch(statement -> statement.contains("CREATE"));
    }

    @Test
    void aStartThatFailsSaysWhatToDoAndIsTriedAgain() throws Exception {
      Wire wire = new Wire(database.pool());
      StateStore store = new JdbcStateStore(wire.source);
      wire.tap =
          event -> {
            if (event.contains("CREATE TABLE IF NOT EXISTS skillopt_lock")) {
              throw new SQLException("permission denied", "42501");
            }
          };
      assertThatThrownBy(store::tenants)
          .hasMessageContainingAll(database.dialect().script(), "permission denied");

      wire.tap = event -> {};
      store.tryLock("acme", "night").orElseThrow().close();
    }

    @Test
    void aLaterSchemaIsRefused() throws Exception {
      DataSource pool = database.pool();
      new JdbcStateStore(pool).write("acme", "a", VALUE);
      database.admin().update("UPDATE skillopt_schema SET version = 2");

      assertThatThrownBy(() -> new JdbcStateStore(pool).delete("acme", "a"))
          .hasMessageContainingAll("version 2", "upgrade skillopt");
      assertThatThrownBy(() -> new JdbcMemoryStore(pool).list("shop"))
          .isInstanceOfSatisfying(
              SkilloptException.class, e -> assertThat(e.code()).isEqualTo("newer_format"));
      assertThat(database.admin().finds("SELECT 1 FROM skillopt_value")).isTrue();
    }

    @Test
    void aCallNeitherJoinsNorEndsSpringsTransaction() throws Exception {
      DataSource pool = database.pool(config -> config.setMaximumPoolSize(3));
      database.admin().update("CREATE TABLE orders (id INTEGER)");
      JdbcTemplate orders = new JdbcTemplate(pool);
      for (DataSource given : List.of(pool, new TransactionAwareDataSourceProxy(pool))) {
        StateStore store = new JdbcStateStore(given);
        new TransactionTemplate(new DataSourceTransactionManager(pool))
            .executeWithoutResult(
                status -> {
                  orders.update("INSERT INTO orders VALUES (1)");
                  try (Closeable lock = store.tryLock("acme", "night").orElseThrow()) {
                    store.append("acme", "a", VALUE);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                  assertThat(orders.queryForList("SELECT id FROM orders")).hasSize(1);
                  status.setRollbackOnly();
                });
      }

      assertThat(orders.queryForList("SELECT id FROM orders")).isEmpty();
      assertThat(new JdbcStateStore(pool).read("acme", "a").orElseThrow()).hasSize(6);
    }

    @Test
    void aConnectionGoesBackAsItCame() throws Exception {
      try (Connection connection = database.pool().getConnection()) {
        connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        for (boolean autoCommit : List.of(true, false)) {
          connection.setAutoCommit(autoCommit);
          StateStore store = new JdbcStateStore(new SingleConnectionDataSource(connection, true));
          store.write("acme", "a" + autoCommit, VALUE);

          assertThat(
                  database
                      .admin()
                      .finds("SELECT 1 FROM skillopt_value WHERE name = ?", "a" + autoCommit))
              .isTrue();
          assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
          assertThat(connection.getTransactionIsolation())
              .isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
        }
      }
    }

    @Test
    void anAppendTouchesNoEarlierBytes() throws Exception {
      StateStore store = new JdbcStateStore(database.pool());
      for (int i = 0; i < 20; i++) {
        store.append("acme", "log", VALUE);
      }
      assertThat(
              database
                  .admin()
                  .query(
                      "SELECT content FROM skillopt_value UNION ALL SELECT content FROM skillopt_value_part",
                      row -> row.getBytes(1).length))
          .hasSize(20)
          .containsOnly(VALUE.length);

      store.delete("acme", "log");
      assertThat(database.admin().finds("SELECT 1 FROM skillopt_value_part")).isFalse();
    }

    @Test
    void refusesWhatItCouldNotKeepExactly() throws Exception {
      DataSource pool = database.pool();
      StateStore store = new JdbcStateStore(pool);
      MemoryStore memory = new JdbcMemoryStore(pool);
      String revision = memory.write(PORT, MemoryStore.ABSENT).revision();
      for (String bad : List.of("a\0", "a\ud83d", "a".repeat(501))) {
        assertThatThrownBy(() -> store.write("acme", bad, VALUE))
            .isInstanceOf(SkilloptException.class);
        assertThatThrownBy(() -> store.tryLock(bad, "night")).isInstanceOf(SkilloptException.class);
        assertThatThrownBy(
                () -> memory.write(MemoryEntry.builder(bad, MemoryEntry.FACT, "a").build(), ""))
            .isInstanceOf(SkilloptException.class);
      }
      assertThatThrownBy(() -> memory.write(PORT.toBuilder().content("8\0").build(), revision))
          .hasMessageContaining("NUL");

      assertThat(store.tenants()).isEmpty();
      assertThat(memory.history("shop", MemoryEntry.FACT, "port")).isEmpty();
      assertThat(memory.list("shop")).extracting(MemoryEntry::content).containsExactly("80");
    }

    @Test
    void oneOfSeveralWritersCreatesAnEntry() throws Exception {
      MemoryStore memory =
          new JdbcMemoryStore(database.pool(config -> config.setMaximumPoolSize(6)));
      List<String> codes = new CopyOnWriteArrayList<>();
      Threads.each(
          List.of("1", "2", "3", "4", "5", "6"),
          content -> {
            try {
              memory.write(PORT.toBuilder().content(content).build(), MemoryStore.ABSENT);
            } catch (SkilloptException e) {
              codes.add(e.code());
            }
          });

      assertThat(codes).hasSize(5).containsOnly(MemoryStore.CONFLICT);
    }
  }
}
