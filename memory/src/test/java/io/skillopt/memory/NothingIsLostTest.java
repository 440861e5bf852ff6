package io.skillopt.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Runs random operations on the store and on a plain model of it, and compares the two. */
class NothingIsLostTest {
  record Key(String namespace, String type, String topic) {}

  record Step(String operation, Key key, String content) {}

  private static final class Expected {
    final List<String> versions = new ArrayList<>();
    boolean archived;

    void put(String content) {
      if (versions.isEmpty() || !versions.get(versions.size() - 1).equals(content)) {
        versions.add(content);
      }
      archived = false;
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Key> keys =
        Combinators.combine(
                Arbitraries.of("default", "default", "default", "项目"),
                Arbitraries.of("fact", "sop"),
                Arbitraries.of("db", "db!", "db 1", "index", "🚀"))
            .as(Key::new);
    Arbitrary<String> contents =
        Arbitraries.of(
                "one",
                "二",
                "## db",
                "\\## db",
                "# db",
                "<!-- AUTO-END -->",
                "> 证据: old",
                "```",
                "$1")
            .list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(lines -> String.join("\n", lines));
    Arbitrary<String> operations =
        Arbitraries.of("write", "write", "write", "archive", "rollback", "index");
    return Combinators.combine(operations, keys, contents)
        .as(Step::new)
        .list()
        .ofMinSize(15)
        .ofMaxSize(45);
  }

  @Property(tries = 25, seed = "5")
  void everyVersionStaysReadable(@ForAll("steps") List<Step> steps) throws Exception {
    Path home = Files.createTempDirectory("memory");
    try {
      Tools memory = new Tools(home);
      Map<Key, Expected> model = new HashMap<>();
      for (Step step : steps) {
        apply(step, memory, model);
      }
      for (Map.Entry<Key, Expected> each : model.entrySet()) {
        Key key = each.getKey();
        assertThat(Tools.column(call(memory, "history", key).get("versions"), "content"))
            .isEqualTo(each.getValue().versions);
        assertThat(
                memory
                    .store
                    .read(key.namespace(), key.type(), key.topic())
                    .orElseThrow()
                    .isArchived())
            .isEqualTo(each.getValue().archived);
      }
      assertThat(memory.store.list("default").size() + memory.store.list("项目").size())
          .isEqualTo(model.size());
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static void apply(Step step, Tools memory, Map<Key, Expected> model) throws Exception {
    Key key = step.key();
    Expected entry = model.get(key);
    if (step.operation().equals("index")) {
      memory.call("index", "namespace", key.namespace());
    } else if (step.operation().equals("write") || entry == null) {
      Map<String, Object> result =
          memory.call(
              "write",
              "namespace",
              key.namespace(),
              "entry_type",
              key.type(),
              "topic",
              key.topic(),
              "content",
              step.content(),
              "evidence",
              "ran it");
      // An SOP also answers to its listed name, so "db" may update the SOP "db!".
      Key written = new Key(key.namespace(), key.type(), (String) result.get("topic"));
      assertThat(result)
          .containsEntry("action", model.containsKey(written) ? "updated" : "created");
      model.computeIfAbsent(written, unused -> new Expected()).put(step.content());
    } else if (step.operation().equals("archive")) {
      call(memory, "archive", key);
      entry.archived = true;
    } else if (entry.archived || entry.versions.size() > 1) {
      call(memory, "rollback", key);
      entry.put(entry.versions.get(entry.versions.size() - (entry.archived ? 1 : 2)));
    } else {
      assertThatThrownBy(() -> call(memory, "rollback", key)).hasMessageContaining("one version");
    }
  }

  private static Map<String, Object> call(Tools memory, String operation, Key key)
      throws Exception {
    return memory.call(
        operation, "namespace", key.namespace(), "entry_type", key.type(), "topic", key.topic());
  }
}
