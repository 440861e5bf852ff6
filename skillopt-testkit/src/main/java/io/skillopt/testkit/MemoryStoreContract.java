package io.skillopt.testkit;

import static io.skillopt.api.memory.MemoryEntry.FACT;
import static io.skillopt.api.memory.MemoryEntry.SOP;
import static io.skillopt.api.memory.MemoryStore.ABSENT;
import static io.skillopt.api.memory.MemoryStore.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryQuery;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the memory operations expect of every {@link MemoryStore}. Extend it in a test class. */
public abstract class MemoryStoreContract {
  /** For subclasses. */
  protected MemoryStoreContract() {}

  /** Returns an empty store, which may keep its files in this folder. The suite closes it. */
  protected abstract MemoryStore store(Path folder) throws Exception;

  @Test
  void anEmptyStoreFindsNothing(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      assertThat(store.list("shop")).isEmpty();
      assertThat(store.read("shop", FACT, "port")).isEmpty();
      assertThat(store.history("shop", FACT, "port")).isEmpty();
      assertThat(store.search(MemoryQuery.of("port"))).isEmpty();
      assertThat(store.namespaces()).doesNotContain("shop");
    }
  }

  @Test
  void readsBackWhatWasWritten(@TempDir Path folder) throws Exception {
    String content =
        "先运行 `make db`: it's \"slow\".\n\nThen run the tests 🙂" + " Wait.".repeat(600);
    try (MemoryStore store = store(folder)) {
      for (String type : List.of(FACT, SOP)) {
        MemoryEntry written = store.write(entry(ROOT, type, "数据库 setup", content), ABSENT);
        MemoryEntry read = store.read(ROOT, type, "数据库 setup").orElseThrow();

        assertThat(read.content()).isEqualTo(content);
        assertThat(read.evidence()).isEqualTo(written.evidence()).isNotEmpty();
        assertThat(read.revision()).isEqualTo(written.revision()).isNotEqualTo(ABSENT);
      }
    }
  }

  @Test
  void aDeletedEntryIsGoneWithItsVersionsOrElseArchived(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      MemoryEntry first = store.write(entry(ROOT, FACT, "port", "one"), ABSENT);
      MemoryEntry second = store.write(entry(ROOT, FACT, "port", "two"), first.revision());
      store.write(entry(ROOT, SOP, "port", "three"), ABSENT);
      store.write(entry("shop", FACT, "port", "four"), ABSENT);

      store.delete(second);

      assertThat(store.read("shop", FACT, "port"))
          .as("the same topic in another namespace")
          .hasValueSatisfying(other -> assertThat(other.isArchived()).isFalse());
      assertThat(store.list(ROOT))
          .filteredOn(each -> !each.isArchived())
          .extracting(MemoryEntry::content)
          .containsExactly("three");
      if (store.read(ROOT, FACT, "port").isEmpty()) {
        assertThat(store.history(ROOT, FACT, "port")).isEmpty();
      }
    }
  }

  @Test
  void deletesOneEarlierVersionOrSaysThatItStays(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      List<MemoryEntry> entries =
          List.of(port(""), entry(ROOT, SOP, "port", ""), entry("shop", FACT, "port", ""));
      for (MemoryEntry entry : entries) {
        String revision = ABSENT;
        for (String content : List.of("one", "two", "one", "three")) {
          revision = store.write(entry.toBuilder().content(content).build(), revision).revision();
        }
      }

      boolean gone = store.deleteVersion(store.history(ROOT, FACT, "port").get(2));

      for (MemoryEntry entry : entries) {
        assertThat(store.history(entry.namespace(), entry.type(), "port"))
            .extracting(MemoryEntry::content)
            .isEqualTo(
                gone && entry.equals(entries.get(0))
                    ? List.of("one", "two")
                    : List.of("one", "two", "one"));
        assertThat(store.read(entry.namespace(), entry.type(), "port").map(MemoryEntry::content))
            .hasValue("three");
      }
    }
  }

  @Test
  void keepsNamespacesTypesAndTopicsApart(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      store.write(entry(ROOT, FACT, "port", "one"), ABSENT);
      store.write(entry(ROOT, SOP, "port", "two"), ABSENT);
      store.write(entry(ROOT, FACT, "port forwarding", "three"), ABSENT);
      store.write(entry("shop", FACT, "port", "four"), ABSENT);

      assertThat(store.list(ROOT))
          .extracting(MemoryEntry::content)
          .containsExactlyInAnyOrder("one", "two", "three");
      assertThat(store.list("shop")).extracting(MemoryEntry::content).containsExactly("four");
      assertThat(store.namespaces()).contains("shop");
    }
  }

  @Test
  void keepsAttributesAlsoWhenNothingElseChanges(@TempDir Path folder) throws Exception {
    Map<String, Object> attributes =
        Map.of(
            "sourceSession", "monday",
            "related", List.of("backups", "数据库"),
            "review", Map.of("done", true));
    try (MemoryStore store = store(folder)) {
      MemoryEntry first =
          store.write(port("8080").toBuilder().attributes(attributes).build(), ABSENT);

      for (MemoryEntry stored :
          List.of(first, store.list(ROOT).get(0), store.read(ROOT, FACT, "port").orElseThrow())) {
        assertThat(stored.attributes()).containsAllEntriesOf(attributes);
      }
      store.write(
          first.toBuilder().attributes(Map.of("sourceSession", "tuesday")).build(),
          first.revision());

      assertThat(store.list(ROOT).get(0).attributes()).containsEntry("sourceSession", "tuesday");
      store.write(port("8081"), store.list(ROOT).get(0).revision());

      assertThat(store.list(ROOT).get(0).attributes())
          .as("a text that no session wrote, and that none may take along when it is forgotten")
          .doesNotContainKey("sourceSession");
    }
  }

  /** Tenants and projects are kept apart by namespaces whose names are alike. */
  @Test
  void matchesANamespaceExactly(@TempDir Path folder) throws Exception {
    String longName = "shop__" + "x".repeat(193);
    List<String> names = List.of("shop", "shop__a", "shop--a", longName + "1", longName + "2");
    try (MemoryStore store = store(folder)) {
      for (String name : names) {
        MemoryEntry first = store.write(entry(name, FACT, "port", "old " + name), ABSENT);
        store.write(entry(name, FACT, "port", name), first.revision());
      }

      assertThat(store.namespaces()).containsAll(names);
      for (String name : names) {
        assertThat(store.list(name)).extracting(MemoryEntry::namespace).containsExactly(name);
        assertThat(store.history(name, FACT, "port"))
            .extracting(MemoryEntry::content)
            .containsExactly("old " + name);
      }
      assertThat(store.search(MemoryQuery.of("port").in(names.subList(0, 2))))
          .extracting(hit -> hit.entry().namespace())
          .containsExactlyInAnyOrder("shop", "shop__a");
      assertThat(store.index(ROOT)).doesNotContain("port");
    }
  }

  /** A database's default collation often folds letter case. */
  @Test
  void keepsNamespacesApartThatDifferInLetterCase(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      MemoryEntry first = store.write(entry("shop", FACT, "port", "one"), ABSENT);
      store.write(entry("shop", FACT, "port", "two"), first.revision());

      assertThat(store.list("Shop")).isEmpty();
      assertThat(store.read("Shop", FACT, "port")).isEmpty();
      assertThat(store.history("Shop", FACT, "port")).isEmpty();
      assertThat(store.search(MemoryQuery.of("port").in(List.of("Shop")))).isEmpty();
      assertThat(store.index("Shop")).doesNotContain("port");

      MemoryEntry other = store.write(entry("Shop", FACT, "port", "one"), ABSENT);
      other = store.write(entry("Shop", FACT, "port", "three"), other.revision());

      assertThat(store.namespaces()).contains("shop", "Shop");
      assertThat(store.list("Shop")).extracting(MemoryEntry::content).containsExactly("three");

      store.deleteVersion(store.history("Shop", FACT, "port").get(0));
      store.delete(other);

      assertThat(store.list("shop")).extracting(MemoryEntry::content).containsExactly("two");
      assertThat(store.history("shop", FACT, "port")).hasSize(1);
    }
  }

  @Test
  void newEvidenceMakesANewVersion(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      MemoryEntry first = store.write(port("8080"), ABSENT);
      store.write(first.toBuilder().evidence("curl answered").build(), first.revision());

      assertThat(store.list(ROOT))
          .extracting(MemoryEntry::evidence)
          .containsExactly("curl answered");
      assertThat(store.history(ROOT, FACT, "port"))
          .extracting(MemoryEntry::evidence)
          .containsExactly(first.evidence());
    }
  }

  @Test
  void refusesAStaleWriteAndChangesNothing(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      MemoryEntry first = store.write(port("8080"), ABSENT);
      store.write(port("8081"), first.revision());

      assertThat(tryWrite(store, port("8082"), first.revision())).isFalse();
      assertThat(tryWrite(store, port("8083"), ABSENT)).isFalse();
      assertThat(store.list(ROOT)).extracting(MemoryEntry::content).containsExactly("8081");
      assertThat(store.history(ROOT, FACT, "port")).hasSize(1);
    }
  }

  @Test
  void letsOneOfSeveralWritersWin(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      String revision = store.write(port("8080"), ABSENT).revision();
      List<Boolean> won = Together.run(6, n -> () -> tryWrite(store, port("900" + n), revision));

      assertThat(won).containsOnlyOnce(true);
      assertThat(store.list(ROOT))
          .extracting(MemoryEntry::content)
          .containsExactly("900" + won.indexOf(true));
    }
  }

  @Test
  void keepsEarlierVersionsOldestFirst(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      String revision = ABSENT;
      for (String content : List.of("8080", "8081", "8081", "8082")) {
        revision = store.write(port(content), revision).revision();
      }

      assertThat(store.history(ROOT, FACT, "port"))
          .extracting(MemoryEntry::content)
          .containsExactly("8080", "8081");
    }
  }

  @Test
  void anArchivedEntryLeavesTheIndexButIsKept(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      MemoryEntry live = store.write(entry(ROOT, FACT, "kestrel", "Runs on 8080."), ABSENT);
      assertThat(store.index(ROOT)).contains("kestrel");
      store.write(live.toBuilder().archived(true).build(), live.revision());

      assertThat(store.index(ROOT)).doesNotContain("kestrel");
      assertThat(store.list(ROOT)).singleElement().matches(MemoryEntry::isArchived);
      assertThat(store.search(MemoryQuery.of("kestrel"))).hasSize(1);
      assertThat(store.search(MemoryQuery.of("kestrel").withArchived(false))).isEmpty();
    }
  }

  @Test
  void searchPutsTheBestMatchFirst(@TempDir Path folder) throws Exception {
    try (MemoryStore store = store(folder)) {
      store.write(entry(ROOT, FACT, "backups", "The database is dumped nightly."), ABSENT);
      store.write(entry(ROOT, SOP, "release", "Migrate the staging database first."), ABSENT);
      store.write(entry("shop", FACT, "staging", "Its staging database is shared."), ABSENT);
      MemoryQuery query = MemoryQuery.of("(staging \"database");

      assertThat(store.search(query))
          .extracting(hit -> hit.entry().topic())
          .startsWith("release")
          .doesNotContain("staging");
      assertThat(store.search(query.withLimit(1))).hasSize(1);
    }
  }

  private static boolean tryWrite(MemoryStore store, MemoryEntry entry, String revision)
      throws IOException {
    try {
      store.write(entry, revision);
      return true;
    } catch (SkilloptException e) {
      assertThat(e.code()).isEqualTo(MemoryStore.CONFLICT);
      return false;
    }
  }

  private static MemoryEntry port(String content) {
    return entry(ROOT, FACT, "port", content);
  }

  private static MemoryEntry entry(String namespace, String type, String topic, String content) {
    return MemoryEntry.builder(namespace, type, topic)
        .content(content)
        .evidence("make check passed")
        .build();
  }
}
