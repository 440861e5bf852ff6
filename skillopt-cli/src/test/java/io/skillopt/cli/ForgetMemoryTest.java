package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.skillopt.Skillopt;
import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.state.StateStore;
import io.skillopt.memory.FileMemoryStoreProvider;
import io.skillopt.support.Node;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forgetting one of the sessions that wrote a memory entry. */
class ForgetMemoryTest {
  @TempDir Path home;
  private int writesLeft = Integer.MAX_VALUE;

  private final StateStore state =
      new InMemoryStateStore() {
        @Override
        public synchronized void write(String tenant, String key, byte[] value) throws IOException {
          live();
          super.write(tenant, key, value);
        }

        @Override
        public synchronized void delete(String tenant, String key) throws IOException {
          live();
          super.delete(tenant, key);
        }
      };

  private void live() throws IOException {
    if (writesLeft-- <= 0) {
      throw new IOException("no connection");
    }
  }

  private Skillopt.Builder tenant(String name) {
    return Skillopt.builder(state, name).environment(Map.of());
  }

  private MemoryStore files() {
    return new FileMemoryStoreProvider().create(Context.builder(home, home).build());
  }

  /** Each step is {@code session:content}, with no session for a person, or else an operation. */
  private static void play(Skillopt skillopt, String steps) throws Exception {
    for (String step : steps.split(" ", -1)) {
      String[] parts = step.split(":", -1);
      if (parts.length == 1) {
        skillopt.call("memory_" + step, Map.of("topic", "Plan"));
      } else {
        (parts[0].isEmpty() ? skillopt.memory() : skillopt.memory().from(parts[0]))
            .writeFact("Plan", parts[1], "billing said so");
      }
    }
  }

  private static String versions(Skillopt skillopt) throws Exception {
    return String.join(
        " ",
        new Node(skillopt.call("memory_history", Map.of("topic", "Plan")).data())
            .get("versions")
            .items(version -> version.get("content").text()));
  }

  private void assertNothingIsLeft(String tenant) throws IOException {
    for (StateStore.Entry entry : state.list(tenant, "")) {
      assertThat(new String(state.read(tenant, entry.key()).orElseThrow(), UTF_8))
          .as(entry.key())
          .doesNotContain("okapi", "monday");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "monday:okapi friday:gold, gold",
    "friday:gold monday:okapi, gold",
    ":tin monday:okapi friday:gold monday:okapis, tin gold",
    ":tin monday:okapi, tin",
    "friday:gold monday:okapi rollback, gold",
    "monday:okapi friday:gold rollback, gold",
    "friday:gold monday:gold sunday:tin, gold tin",
    "monday:gold friday:gold sunday:tin, gold tin",
    "friday:gold monday:gold, gold",
    ":gold monday:gold, gold",
    "monday:gold :gold, gold",
  })
  void onlyItsOwnVersionsGoEvenIfThatWasCutShort(String steps, String left) throws Exception {
    boolean whole = false;
    for (int writes = 0; !whole; writes++) {
      try (Skillopt acme = tenant("t" + writes).build()) {
        play(acme, steps);
        writesLeft = writes;
        whole = catchThrowable(() -> acme.forget("monday")) == null && writesLeft >= 0;
        writesLeft = Integer.MAX_VALUE;
        acme.forget("monday");

        assertThat(versions(acme)).as("after %d writes", writes).isEqualTo(left);
        assertThat(acme.memory().facts()).containsExactly("Plan");
        assertNothingIsLeft("t" + writes);
      }
    }
  }

  @Test
  void whatIsLeftGoesWithItsOwnSessionsAndStaysArchived() throws Exception {
    try (Skillopt acme = tenant("acme").build()) {
      play(acme, "sunday:tin friday:gold saturday:gold monday:okapi archive");
      acme.forget("monday");
      acme.forget("saturday");
      assertThat(versions(acme)).isEqualTo("tin gold");
      assertThat(acme.memory().facts()).isEmpty();

      acme.forget("friday");
      assertThat(versions(acme)).isEqualTo("tin");
      acme.forget("sunday");
      assertThat(acme.memory().search("tin")).isEmpty();
    }
  }

  @Test
  void aCutShortForgetLeavesEachVersionItsProject() throws Exception {
    MemoryStore store = files();
    Path blog = Files.createDirectory(home.resolve("blog")).toRealPath();
    Path shop = Files.createDirectory(home.resolve("shop")).toRealPath();
    try (Skillopt first = sharing(blog, store);
        Skillopt second = sharing(shop, store)) {
      share(first, "monday", "okapi");
      share(second, "sunday", "tin");
      share(first, "friday", "gold");
      store.deleteVersion(store.history("default", MemoryEntry.FACT, "Plan").get(0));

      first.forget("monday");

      first.call("memory_rollback", Map.of("topic", "Plan"));
      assertThat(store.list("default").get(0).attributes())
          .containsEntry("writtenBy", shop.toString());
    }
  }

  private static void share(Skillopt skillopt, String session, String content) throws Exception {
    skillopt.call(
        "memory_write",
        Map.of(
            "entry_type", "fact",
            "topic", "Plan",
            "content", content,
            "evidence", "billing said so",
            "sourceSession", session,
            "namespace", "default"));
  }

  @Test
  void eachVersionThatStaysKeepsItsProject() throws Exception {
    MemoryStore store = files();
    Path blog = Files.createDirectory(home.resolve("blog")).toRealPath();
    Path shop = Files.createDirectory(home.resolve("shop")).toRealPath();
    try (Skillopt first = sharing(blog, store);
        Skillopt second = sharing(shop, store)) {
      for (String step : List.of("monday:okapi", "sunday:tin", "friday:gold", "monday:okapis")) {
        String[] parts = step.split(":", -1);
        share(parts[0].equals("friday") ? second : first, parts[0], parts[1]);
      }
      first.forget("monday");
      assertThat(store.list("default").get(0).attributes())
          .containsEntry("writtenBy", shop.toString());

      for (Path writer : List.of(blog, shop)) {
        first.call(
            "memory_rollback", Map.of("topic", "Plan", "version", writer.equals(blog) ? 1 : 2));
        assertThat(store.list("default").get(0).attributes())
            .containsEntry("writtenBy", writer.toString());
      }
    }
  }

  private Skillopt sharing(Path project, MemoryStore store) {
    return Skillopt.builder(project)
        .home(home)
        .environment(Map.of())
        .setting("memory_shared", true)
        .memoryStore(store)
        .build();
  }

  @Test
  void aStoreThatCannotDeleteNeverShowsAForgottenVersionAgain() throws Exception {
    try (Skillopt acme = tenant("acme").memoryStore(new FourMethods(files())).build()) {
      play(acme, "friday:gold monday:okapi");
      acme.forget("monday");
      acme.forget("monday");
      assertThat(versions(acme)).isEqualTo("gold okapi gold");
      assertThat(acme.memory().facts()).containsExactly("Plan");

      acme.forget("friday");
      assertThat(acme.memory().facts()).isEmpty();
      play(acme, "sunday:tin");
      assertThat(acme.memory().facts()).containsExactly("Plan");
      acme.forget("sunday");
      assertThat(acme.memory().facts()).isEmpty();
    }
  }

  private record FourMethods(MemoryStore store) implements MemoryStore {
    @Override
    public List<String> namespaces() throws IOException {
      return store.namespaces();
    }

    @Override
    public List<MemoryEntry> list(String namespace) throws IOException {
      return store.list(namespace);
    }

    @Override
    public MemoryEntry write(MemoryEntry entry, String expectedRevision) throws IOException {
      return store.write(entry, expectedRevision);
    }

    @Override
    public List<MemoryEntry> history(String namespace, String type, String topic)
        throws IOException {
      return store.history(namespace, type, topic);
    }
  }
}
