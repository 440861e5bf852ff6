package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The part of {@link StateStoreContract} on telling keys and tenants apart. */
@SuppressWarnings("try") // Locks are held, not used.
abstract class StateNamesContract extends StateValuesContract {
  /** Names that patterns, collations, normal forms, padding or narrow encodings make alike. */
  static final List<String> ALIKE =
      List.of(
          "ab",
          "aB",
          "ab ",
          "a_",
          "a%",
          "a*",
          "a?",
          "a!",
          "a!_",
          "a\\",
          "a\\b",
          "a'",
          "a/b",
          "a/",
          "a",
          "\u00e1b",
          "a\u0301b",
          "a数",
          "a据",
          "a🙂",
          "a🙃");

  @Test
  void matchesKeysExactly(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    for (String key : ALIKE) {
      store.write(ACME, key, bytes(key));
    }
    for (String key : ALIKE) {
      assertThat(text(store, ACME, key)).isEqualTo(key);
      assertThat(store.find(ACME, key).map(StateStore.Entry::key)).contains(key);
      store.delete(ACME, key);
      assertThat(store.find(ACME, key)).isEmpty();
    }
  }

  @Test
  void findsTheFirstOfSomeKeysThatHasAValue(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    store.write(ACME, "b", bytes("one"));
    store.write(ACME, "c", bytes("two"));
    store.write("globex", "a", bytes("three"));

    assertThat(store.findFirst(ACME, List.of("a", "c", "b"))).isEqualTo(store.find(ACME, "c"));
    assertThat(store.findFirst(ACME, List.of("b", "c"))).isEqualTo(store.find(ACME, "b"));
    assertThat(store.findFirst(ACME, List.of("a", "d"))).isEmpty();
    assertThat(store.findFirst(ACME, List.of())).isEmpty();
  }

  @Test
  void aPrefixIsPlainText(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    for (String key : ALIKE) {
      store.write(ACME, key, bytes(key));
    }
    for (String prefix : ALIKE) {
      assertThat(keys(store, ACME, prefix))
          .as("keys that start with %s", prefix)
          .containsExactlyInAnyOrderElementsOf(
              ALIKE.stream().filter(key -> key.startsWith(prefix)).toList());
    }
  }

  @Test
  void keepsTenantsApart(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    for (String tenant : ALIKE) {
      store.write(tenant, "c", bytes(tenant));
      store.append(tenant, "c", bytes(tenant));
    }
    assertThat(store.read("a", "b/c")).isEmpty();
    assertThat(store.read("a", "bc")).isEmpty();
    for (String tenant : ALIKE) {
      assertThat(text(store, tenant, "c")).isEqualTo(tenant + tenant);
      assertThat(keys(store, tenant, "")).containsExactly("c");
      store.delete(tenant, "c");
      assertThat(store.find(tenant, "c")).isEmpty();
    }
  }

  @Test
  void takesTheLongestNames(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    String tenant = incompressible(StateStore.LONGEST_TENANT - 1);
    String key = incompressible(StateStore.LONGEST_KEY - 1);
    store.write(tenant + 1, key + 1, bytes("one"));
    store.write(tenant + 1, key + 2, bytes("two"));
    store.append(tenant + 1, key + 1, bytes("!"));

    assertThat(text(store, tenant + 1, key + 1)).isEqualTo("one!");
    assertThat(store.list(tenant + 2, "")).isEmpty();
    store.tryLock(tenant + 1, key + 1).orElseThrow().close();
  }

  @Test
  void namesTheTenantsThatHaveAValueInOrder(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    for (String tenant : List.of("initech", "acme", "Zenith", "gone")) {
      store.write(tenant, "a", bytes("one"));
      store.write(tenant, "b", bytes("two"));
    }
    store.delete("gone", "a");
    store.delete("gone", "b");

    try (Closeable lock = store.tryLock("locked", "night").orElseThrow()) {
      assertThat(store.tenants()).containsExactly("Zenith", "acme", "initech");
    }
  }

  private static String incompressible(int length) {
    int[] characters = new Random(length).ints(length, 0x4e00, 0x9f00).toArray();
    return new String(characters, 0, length);
  }
}
