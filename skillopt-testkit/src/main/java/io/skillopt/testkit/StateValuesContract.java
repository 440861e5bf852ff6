package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.state.StateStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The part of {@link StateStoreContract} on what one key holds. */
abstract class StateValuesContract {
  static final String ACME = "acme";

  abstract StateStore store(Path folder) throws Exception;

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

  static List<String> keys(StateStore store, String tenant, String prefix) throws IOException {
    return store.list(tenant, prefix).stream().map(StateStore.Entry::key).toList();
  }

  static String text(StateStore store, String tenant, String key) throws IOException {
    Optional<byte[]> value = store.read(tenant, key);
    assertThat(value).as("the value of %s for %s", key, tenant).isPresent();
    return new String(value.orElseThrow(), UTF_8);
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
