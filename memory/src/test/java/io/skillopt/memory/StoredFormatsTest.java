package io.skillopt.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredFormatsTest {
  private static final Path ROOT = Path.of(System.getProperty("skillopt.root"));

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"v0.2", "v0.5"})
  void storesOfTheDshPluginGiveItsResults(String version) throws Exception {
    Path corpus = ROOT.resolve("../shared/corpus/dsh-memory");
    assumeTrue(Files.isDirectory(corpus));
    Tools memory = copyOf(corpus.resolve(version));
    Map<String, Object> expected =
        JsonFiles.read(new Folder(corpus, corpus), version + ".expected.json");
    assertThat(expected).isNotEmpty();
    for (String namespace : expected.keySet()) {
      Map<String, Object> answers = JsonFiles.object(expected.get(namespace));
      assertThat(memory.call("list", "namespace", namespace))
          .containsEntry("facts", answers.get("facts"))
          .containsEntry("sops", answers.get("sops"));
      for (Map.Entry<String, Object> read : JsonFiles.object(answers.get("read")).entrySet()) {
        assertThat(memory.call("read", "name", read.getKey(), "namespace", namespace))
            .containsAllEntriesOf(JsonFiles.object(read.getValue()));
      }
    }
  }

  @Test
  void whatWeDoNotKnowIsKept() throws Exception {
    Tools memory = copyOf(ROOT.resolve("memory/src/test/resources/store"));
    assertThat(memory.listed("facts")).containsExactly("Queue port");
    memory.read("Queue port");
    memory.call("rollback", "topic", "Queue port");
    assertThat(memory.read("Queue port")).isEqualTo("5672\n\n> 证据: the client connected");
    assertThat(memory.read("drain-the-queue")).startsWith("# Drain the queue");
    assertThat(memory.file("memory-meta.json"))
        .contains("\"weight\": 0.10", "\"later\": {\n    \"x\": null\n  }")
        .endsWith("}");
    assertThat(memory.file("file_access_stats.json")).contains("\"count\": 5", "\"by\": \"web\"");
    assertThat(memory.file("index.txt")).endsWith("[RULES]\n- Ask before purging a queue.\n");
  }

  private Tools copyOf(Path store) throws IOException {
    Tools memory = new Tools(home);
    try (Stream<Path> files = Files.walk(store)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        memory.save(store.relativize(file).toString(), Files.readString(file));
      }
    }
    return memory;
  }

  @Test
  void theDshPluginsOwnWordsArePrintedInEnglishAndStayInTheFiles(@TempDir Path other)
      throws Exception {
    Tools tools = new Tools(other);
    String index =
        """
        # [Memory Index - L1]
        分层记忆: L0规则(memory_management_sop.md) | L1索引(this)
        需要细节时用 memory_read / memory_list
        任务完成且【行动验证成功】时主动 memory_write
        <!-- AUTO-BEGIN -->
        [L2] db | 另有 3 条，调用 memory_list 查看
        [L3] （空）
        <!-- AUTO-END -->
        [RULES]
        （红线规则：不提醒就会犯的错。词级维护，禁 overwrite）
        - 先问
        """;
    tools.save("index.txt", index);
    tools.save("facts.md", "## db\nport 1\n> 证据: copied back\n\n> 证据: psql\n");

    assertThat(tools.text("read", "name", "index").replace("- 先问", "own rule"))
        .contains("db | 3 more", "own rule")
        .isASCII();
    assertThat(tools.read("index")).isEqualTo(index);
    assertThat(tools.text("read", "name", "db")).isASCII();
    assertThat(tools.text("search", "query", "port")).contains("copied back").isASCII();
  }
}
