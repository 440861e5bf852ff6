package io.skillopt.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutLuceneTest {
  /** Calls every tool, on a store of its own and on files, and prints what a search finds. */
  static final class Embedder {
    private Embedder() {}

    public static void main(String[] args) throws Exception {
      Path home = Path.of(args[0]);
      for (Tools memory : List.of(new Tools(home, home, new MapStore()), new Tools(home))) {
        memory.fact("db", "port 1");
        memory.fact("db", "port 2");
        for (String operation : List.of("rollback", "archive", "rollback", "history")) {
          memory.call(operation, "topic", "db");
        }
        memory.call("index");
        System.out.println(
            memory.listed("facts")
                + " "
                + memory.found("port")
                + " "
                + memory.read("db").substring(0, 6));
      }
    }
  }

  @Test
  void everyToolWorks(@TempDir Path home) throws Exception {
    List<String> all = List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    List<String> kept =
        all.stream().filter(entry -> !entry.matches(".*lucene-[^/\\\\]*\\.jar")).toList();
    assertThat(kept).hasSize(all.size() - 2);

    Process embedder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                String.join(File.pathSeparator, kept),
                Embedder.class.getName(),
                home.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(new String(embedder.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("[db] [db] port 1", "[db] [db] port 1");
    assertThat(embedder.waitFor()).isZero();
  }
}
