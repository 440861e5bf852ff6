package io.skillopt.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessesTest {
  @TempDir Path home;

  /** Writes facts as fast as it can, and prints each topic once its write has returned. */
  static final class Writer {
    private Writer() {}

    public static void main(String[] args) throws Exception {
      Tools memory = new Tools(Path.of(args[0]));
      for (int i = 0; i < Integer.parseInt(args[2]); i++) {
        memory.fact(args[1] + i, "value " + i);
        System.out.println(args[1] + i);
      }
    }
  }

  @Test
  void fourProcessesKeepAllTheirWritesAndTheRules() throws Exception {
    Tools memory = new Tools(home);
    memory.call("index");
    memory.save("index.txt", memory.file("index.txt") + "- my rule\n");
    List<Process> writers = new ArrayList<>();
    for (String prefix : List.of("a", "b", "c", "d")) {
      writers.add(start(prefix, 50));
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(memory.listed("facts")).hasSize(200);
    assertThat(memory.file("index.txt")).endsWith("[RULES]\n- my rule\n");
  }

  @Test
  void aKilledWriterLosesNoFinishedWriteAndLeavesNoLock() throws Exception {
    Process writer = start("k", 100_000);
    List<String> finished = new ArrayList<>();
    try (BufferedReader out = writer.inputReader(UTF_8)) {
      for (String line = out.readLine(); line != null; line = out.readLine()) {
        finished.add(line);
        if (finished.size() == 15) {
          writer.toHandle().destroyForcibly();
        }
      }
    }
    writer.waitFor();
    Tools memory = new Tools(home);
    memory.fact("after", "x");
    assertThat(finished).hasSizeGreaterThanOrEqualTo(15);
    assertThat(memory.listed("facts")).containsAll(finished).contains("after");
  }

  @Test
  void threadsWithStoresOfTheirOwnKeepEveryVersionOfOneTopic() throws Exception {
    List<Callable<Object>> writes = new ArrayList<>();
    IntStream.range(0, 20).forEach(i -> writes.add(() -> new Tools(home).fact("db", "port " + i)));
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Object> write : threads.invokeAll(writes)) {
        write.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(
            Tools.column(new Tools(home).call("history", "topic", "db").get("versions"), "content"))
        .hasSize(20)
        .doesNotHaveDuplicates();
  }

  private Process start(String prefix, int count) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Writer.class.getName(),
            home.toString(),
            prefix,
            String.valueOf(count))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
