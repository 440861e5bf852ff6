package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the host expects of every {@link StateStore}. Extend it in a test class. The tests here are
 * on replicas and locks; it inherits those on values and names.
 *
 * <p>It runs in one JVM, so two promises are left to your own tests: that a write survives a crash,
 * and that a lock ends with its process.
 */
@SuppressWarnings("try") // Locks are held, not used.
public abstract class StateStoreContract extends StateNamesContract {
  /** For subclasses. */
  protected StateStoreContract() {}

  /** Returns an empty store, which may keep its files in this folder. */
  @Override
  protected abstract StateStore store(Path folder) throws Exception;

  /**
   * Returns the same store as another process would open it. By default it is the store itself,
   * which cannot show that values and locks are shared.
   */
  protected StateStore replica(StateStore store) throws Exception {
    return store;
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
}
