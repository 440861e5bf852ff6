package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the host expects of every {@link StateStore}. Extend it in a test class.
 *
 * <p>It runs in one JVM, so two promises are left to your own tests: that a write survives a crash,
 * and that a lock ends with its process.
 */
@SuppressWarnings("try") // Locks are held, not used.
public abstract class StateStoreContract {
  private static final String ACME = "acme";

  /** Names that patterns, collations, normal forms, padding or narrow encodings make alike. */
  private static final List<String> ALIKE =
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

  /** For subclasses. */
  protected StateStoreContract() {}

  /** Returns an empty store, which may keep its files in this folder. */
  protected abstract StateStore store(Path folder) throws Exception;

  /**
   * Returns the same store as another process would open it. By default it is the store itself,
   * which cannot show that values and locks are shared.
   */
  protected StateStore replica(StateStore store) throws Exception {
    return store;
  }

  @Test
  void anEmptyStoreFindsNothing(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    store.delete(ACME, "a");

    assertThat(store.read(ACME, "a")).isEmpty();
    assertThat(store.find(ACME, "a")).isEmpty();
    assertThat(store.list(ACME, "")).isEmpty();
    assertThat(store.tenants()).isEmpty();
  }

  @Test
  void keepsAnyBytes(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    byte[] value = new byte[9 << 20]; // A document may have 8 MB, and is stored with more.
    new Random(1).nextBytes(value);
    store.write(ACME, "a", value);

    assertThat(Arrays.mismatch(store.read(ACME, "a").orElseThrow(), value))
        .as("the first byte that differs")
        .isEqualTo(-1);
  }

  /** The host keeps a folder as an empty value. */
  @Test
  void anEmptyValueExists(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    store.write(ACME, "a/", new byte[0]);
    store.append(ACME, "b", new byte[0]);

    for (String key : List.of("a/", "b")) {
      assertThat(text(store, ACME, key)).isEmpty();
      assertThat(store.find(ACME, key).map(StateStore.Entry::size)).contains(0L);
    }
    assertThat(keys(store, ACME, "")).containsExactlyInAnyOrder("a/", "b");
  }

  @Test
  void sharesNoArrayWithItsCaller(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    byte[] value = bytes("one");
    store.write(ACME, "a", value);
    value[0] = 'x';
    store.read(ACME, "a").orElseThrow()[1] = 'x';

    assertThat(text(store, ACME, "a")).isEqualTo("one");
  }

  @Test
  void appendsInOrderUntilAWriteOrADeleteStartsAfresh(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    for (String part : "a,b,,c,d,e,f,g,h,i,j,k,l".split(",", -1)) {
      store.append(ACME, "log", bytes(part));
    }
    assertThat(text(store, ACME, "log")).isEqualTo("abcdefghijkl");

    store.write(ACME, "log", bytes("1"));
    store.append(ACME, "log", bytes("2"));
    assertThat(text(store, ACME, "log")).isEqualTo("12");

    store.delete(ACME, "log");
    assertThat(store.read(ACME, "log")).isEmpty();
    assertThat(store.find(ACME, "log")).isEmpty();
    store.append(ACME, "log", bytes("3"));
    assertThat(text(store, ACME, "log")).isEqualTo("3");
  }

  /** The host deletes a recorded session by its time. */
  @Test
  void anEntryTellsTheSizeAndTheLastChange(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    store.write(ACME, "a", bytes("数"));
    for (boolean appending : List.of(false, true)) {
      Instant before = store.find(ACME, "a").orElseThrow().modified();
      assertThat(Duration.between(before, Instant.now()).abs()).isLessThan(Duration.ofMinutes(10));
      long size = 3;
      // A store's clock may count whole seconds.
      for (int i = 0;
          i < 300 && !store.find(ACME, "a").orElseThrow().modified().isAfter(before);
          i++) {
        Thread.sleep(10);
        if (appending) {
          store.append(ACME, "a", bytes("据"));
          size += 3;
        } else {
          store.write(ACME, "a", bytes("据"));
        }
      }
      StateStore.Entry entry = store.find(ACME, "a").orElseThrow();

      assertThat(entry.modified()).isAfter(before);
      assertThat(entry.key()).isEqualTo("a");
      assertThat(entry.size()).isEqualTo(size);
      assertThat(store.list(ACME, "")).containsExactly(entry);
    }
  }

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

  @Test
  void aReplicaSeesEachChangeAtOnce(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    StateStore replica = replica(store);
    assertThat(replica.read(ACME, "a")).isEmpty();
    store.write(ACME, "a", bytes("one"));
    assertThat(text(replica, ACME, "a")).isEqualTo("one");
    store.append(ACME, "a", bytes("!"));
    assertThat(text(replica, ACME, "a")).isEqualTo("one!");
    store.delete(ACME, "a");
    assertThat(replica.read(ACME, "a")).isEmpty();
  }

  @Test
  void losesAndMixesNoneOfSeveralAppends(@TempDir Path folder) throws Exception {
    List<StateStore> both = withReplica(store(folder));
    List<List<String>> sent =
        Together.run(
            6,
            n ->
                () -> {
                  List<String> lines =
                      IntStream.range(0, 25).mapToObj(i -> n + " says " + i).toList();
                  for (String line : lines) {
                    both.get(n % 2).append(ACME, "log", bytes(line + "\n"));
                  }
                  return lines;
                });

    List<String> stored = text(both.get(0), ACME, "log").lines().toList();
    assertThat(stored).hasSize(6 * 25);
    sent.forEach(lines -> assertThat(stored).containsSubsequence(lines));
  }

  @Test
  void aReaderSeesAWholeValueWhileOthersReplaceIt(@TempDir Path folder) throws Exception {
    List<StateStore> both = withReplica(store(folder));
    List<String> values = List.of("a".repeat(3000), "b".repeat(2000), "c".repeat(1000));
    both.get(0).write(ACME, "a", bytes(values.get(0)));
    Together.run(
        6,
        n ->
            () -> {
              for (int i = 0; i < 25; i++) {
                both.get(n % 2).write(ACME, "a", bytes(values.get(n % 3)));
                assertThat(text(both.get(n % 2), ACME, "a")).isIn(values);
              }
              return n;
            });
  }

  @Test
  void aLockHasOneHolderUntilItIsClosed(@TempDir Path folder) throws Exception {
    List<StateStore> both = withReplica(store(folder));
    for (StateStore holder : both) {
      try (Closeable lock = holder.tryLock(ACME, "night").orElseThrow()) {
        for (StateStore other : both) {
          assertThat(other.isLocked(ACME, "night")).isTrue();
          assertThat(other.tryLock(ACME, "night")).isEmpty();
        }
      }
      for (StateStore other : both) {
        assertThat(other.isLocked(ACME, "night")).isFalse();
      }
    }
  }

  @Test
  void oneOfSeveralTakersGetsALockAndAnyThreadMayCloseIt(@TempDir Path folder) throws Exception {
    List<StateStore> both = withReplica(store(folder));
    for (int round = 0; round < 10; round++) {
      List<Closeable> taken =
          Together.<Optional<Closeable>>run(6, n -> () -> both.get(n % 2).tryLock(ACME, "night"))
              .stream()
              .flatMap(Optional::stream)
              .toList();
      for (Closeable lock : taken) {
        lock.close();
      }
      assertThat(taken).hasSize(1);
    }
  }

  @Test
  void closingALockAgainLeavesTheNextHolderAlone(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    Closeable first = store.tryLock(ACME, "night").orElseThrow();
    first.close();
    try (Closeable second = store.tryLock(ACME, "night").orElseThrow()) {
      first.close();
      assertThat(replica(store).tryLock(ACME, "night")).isEmpty();
    }
  }

  /** A service runs many tenants' nights at once, and each of them reads and writes. */
  @Test
  void manyLocksAreApartAndLeaveTheStoreUsable(@TempDir Path folder) throws Exception {
    StateStore store = store(folder);
    List<Closeable> locks = new ArrayList<>();
    try {
      for (String name : ALIKE) {
        store.tryLock(ACME, name).ifPresent(locks::add);
        store.tryLock(name, "night").ifPresent(locks::add);
      }
      assertThat(locks).hasSize(2 * ALIKE.size());
      assertThat(store.list(ACME, "")).isEmpty();
      for (StateStore writer : withReplica(store)) {
        writer.append(ACME, "a", bytes("x"));
      }
      assertThat(text(store, ACME, "a")).isEqualTo("xx");
    } finally {
      for (Closeable lock : locks) {
        lock.close();
      }
    }
  }

  private List<StateStore> withReplica(StateStore store) throws Exception {
    return List.of(store, replica(store));
  }

  private static String incompressible(int length) {
    int[] characters = new Random(length).ints(length, 0x4e00, 0x9f00).toArray();
    return new String(characters, 0, length);
  }

  private static List<String> keys(StateStore store, String tenant, String prefix)
      throws IOException {
    return store.list(tenant, prefix).stream().map(StateStore.Entry::key).toList();
  }

  private static String text(StateStore store, String tenant, String key) throws IOException {
    Optional<byte[]> value = store.read(tenant, key);
    assertThat(value).as("the value of %s for %s", key, tenant).isPresent();
    return new String(value.orElseThrow(), UTF_8);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
