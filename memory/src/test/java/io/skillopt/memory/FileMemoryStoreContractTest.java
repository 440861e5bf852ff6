package io.skillopt.memory;

import io.skillopt.api.memory.MemoryStore;
import io.skillopt.testkit.MemoryStoreContract;
import java.nio.file.Path;

class FileMemoryStoreContractTest extends MemoryStoreContract {
  @Override
  protected MemoryStore store(Path folder) {
    return new Tools(folder).store;
  }
}
