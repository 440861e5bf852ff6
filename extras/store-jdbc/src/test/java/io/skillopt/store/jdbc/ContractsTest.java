package io.skillopt.store.jdbc;

import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.state.StateStore;
import io.skillopt.testkit.MemoryStoreContract;
import io.skillopt.testkit.StateStoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Both contracts on both databases, with pools of two connections. */
class ContractsTest {
  abstract static class State extends StateStoreContract {
    @RegisterExtension final Scratch database;

    State(Scratch database) {
      this.database = database;
    }

    @Override
    protected StateStore store(Path folder) throws Exception {
      return new JdbcStateStore(database.pool());
    }

    @Override
    protected StateStore replica(StateStore store) throws Exception {
      return new JdbcStateStore(database.pool(Scratch::strict));
    }
  }

  abstract static class Memory extends MemoryStoreContract {
    @RegisterExtension final Scratch database;

    Memory(Scratch database) {
      this.database = database;
    }

    @Override
    protected MemoryStore store(Path folder) throws Exception {
      return new JdbcMemoryStore(database.pool(Scratch::strict));
    }
  }

  @Nested
  class StateOnH2 extends State {
    StateOnH2() {
      super(Scratch.h2());
    }
  }

  @Nested
  class MemoryOnH2 extends Memory {
    MemoryOnH2() {
      super(Scratch.h2());
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = Scratch.POSTGRES, matches = ".+")
  class StateOnPostgres extends State {
    StateOnPostgres() {
      super(Scratch.postgres());
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = Scratch.POSTGRES, matches = ".+")
  class MemoryOnPostgres extends Memory {
    MemoryOnPostgres() {
      super(Scratch.postgres());
    }
  }
}
