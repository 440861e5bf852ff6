package io.skillopt.memory;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.skillopt.api.memory.MemoryStore;
import io.skillopt.testkit.MemoryStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

class FileMemoryStoreContractTest extends MemoryStoreContract {
  /** A namespace is a folder, so it tells letter case apart only where the disk does. */
  @BeforeEach
  void letterCaseNeedsTheDisksHelp(TestInfo test, @TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("probe"));
    assumeFalse(
        test.getDisplayName().contains("LetterCase") && Files.exists(folder.resolve("PROBE")));
  }

  @Override
  protected MemoryStore store(Path folder) {
    return new Tools(folder).store;
  }
}
