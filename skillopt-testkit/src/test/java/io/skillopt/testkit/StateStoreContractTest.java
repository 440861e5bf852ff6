package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StateStoreContractTest {
  private static Supplier<StateStore> tested = InMemoryStateStore::new;

  static class Suite extends StateStoreContract {
    @Override
    protected StateStore store(Path folder) {
      return tested.get();
    }
  }

  static class SharingNothing extends Suite {
    @Override
    protected StateStore replica(StateStore store) {
      return new InMemoryStateStore();
    }
  }

  @Test
  void passesTheStoreInMemory() {
    tested = InMemoryStateStore::new;
    assertThat(Suites.failures(Suite.class)).isEmpty();
  }

  @Test
  void failsReplicasThatShareNothing() {
    tested = InMemoryStateStore::new;
    assertThat(Suites.failures(SharingNothing.class))
        .contains("aReplicaSeesEachChangeAtOnce", "aLockHasOneHolderUntilItIsClosed");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("brokenStores")
  void failsABrokenStore(String test, Supplier<StateStore> store) {
    tested = store;
    assertThat(Suites.fails(Suite.class, test)).isTrue();
  }

  static Stream<Arguments> brokenStores() {
    return Stream.of(
        caught(
            "matchesKeysExactly",
            () -> renaming(name -> name, name -> name.toLowerCase(Locale.ROOT))),
        caught("keepsTenantsApart", () -> renaming(String::strip, name -> name)),
        caught(
            "takesTheLongestNames",
            () -> renaming(name -> name, name -> name.substring(0, Math.min(255, name.length())))),
        caught("keepsAnyBytes", () -> rewriting(value -> new String(value, UTF_8).getBytes(UTF_8))),
        caught("aPrefixIsPlainText", PrefixAsPattern::new),
        caught("anEmptyValueExists", EmptyAsAbsent::new),
        caught("anEntryTellsTheSizeAndTheLastChange", Timeless::new),
        caught("losesAndMixesNoneOfSeveralAppends", () -> new InSteps(true)),
        caught("aReaderSeesAWholeValueWhileOthersReplaceIt", () -> new InSteps(false)),
        caught("namesTheTenantsThatHaveAValueInOrder", LocksAsValues::new),
        caught("aLockHasOneHolderUntilItIsClosed", Reentrant::new),
        caught("closingALockAgainLeavesTheNextHolderAlone", LocksAsValues::new),
        caught("oneOfSeveralTakersGetsALockAndAnyThreadMayCloseIt", LocksAsValues::new),
        caught("manyLocksAreApartAndLeaveTheStoreUsable", OneLockATenant::new));
  }

  private static Arguments caught(String test, Supplier<StateStore> store) {
    return Arguments.of(test, store);
  }

  private static void roundTrip() {
    LockSupport.parkNanos(2_000_000);
  }

  private static StateStore renaming(UnaryOperator<String> tenants, UnaryOperator<String> keys) {
    return new InMemoryStateStore() {
      @Override
      public synchronized Optional<byte[]> read(String tenant, String key) throws IOException {
        return super.read(tenants.apply(tenant), keys.apply(key));
      }

      @Override
      public synchronized void write(String tenant, String key, byte[] value) throws IOException {
        super.write(tenants.apply(tenant), keys.apply(key), value);
      }
    };
  }

  private static StateStore rewriting(UnaryOperator<byte[]> change) {
    return new InMemoryStateStore() {
      @Override
      public synchronized void write(String tenant, String key, byte[] value) throws IOException {
        super.write(tenant, key, change.apply(value));
      }
    };
  }

  private static class PrefixAsPattern extends InMemoryStateStore {
    @Override
    public synchronized List<Entry> list(String tenant, String prefix) throws IOException {
      String like = Pattern.quote(prefix).replace("_", "\\E.\\Q") + ".*";
      return super.list(tenant, "").stream().filter(entry -> entry.key().matches(like)).toList();
    }
  }

  private static class EmptyAsAbsent extends InMemoryStateStore {
    @Override
    public synchronized Optional<byte[]> read(String tenant, String key) throws IOException {
      return super.read(tenant, key).filter(value -> value.length > 0);
    }
  }

  private static class Timeless extends InMemoryStateStore {
    @Override
    public synchronized Optional<Entry> find(String tenant, String key) throws IOException {
      return super.find(tenant, key).map(entry -> new Entry(key, entry.size(), Instant.EPOCH));
    }
  }

  /** Appends by reading and writing, or writes by deleting and inserting, in no transaction. */
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // That is its fault.
  private static class InSteps extends InMemoryStateStore {
    private final boolean appends;

    InSteps(boolean appends) {
      this.appends = appends;
    }

    @Override
    public void append(String tenant, String key, byte[] more) throws IOException {
      byte[] start = read(tenant, key).orElse(new byte[0]);
      roundTrip();
      write(
          tenant,
          key,
          ByteBuffer.allocate(start.length + more.length).put(start).put(more).array());
    }

    @Override
    public void write(String tenant, String key, byte[] value) throws IOException {
      if (!appends) {
        delete(tenant, key);
        roundTrip();
      }
      super.write(tenant, key, value);
      roundTrip();
    }
  }

  private static class LocksAsValues extends InMemoryStateStore {
    @Override
    public Optional<Closeable> tryLock(String tenant, String name) {
      try {
        if (find(tenant, name).isPresent()) {
          return Optional.empty();
        }
        roundTrip();
        write(tenant, name, new byte[0]);
        return Optional.of(() -> delete(tenant, name));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** As an advisory lock is, for the session that has it. */
  private static class Reentrant extends InMemoryStateStore {
    private Thread holder;

    @Override
    public Optional<Closeable> tryLock(String tenant, String name) {
      if (Thread.currentThread().equals(holder)) {
        return Optional.of(() -> {});
      }
      holder = Thread.currentThread();
      return super.tryLock(tenant, name);
    }
  }

  private static class OneLockATenant extends InMemoryStateStore {
    @Override
    public Optional<Closeable> tryLock(String tenant, String name) {
      return super.tryLock(tenant, "");
    }
  }
}
