package io.skillopt.support.store;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * One tenant's values. Thread-safe.
 *
 * <p>A hidden file whose name ends in {@code .tmp} is a draft, which stays in memory until it is
 * moved. Replacing a file is thus one write to the store, and a crash leaves no draft behind.
 *
 * <p>{@link Files#exists} takes any {@link IOException} for "no", as do callers that pass over an
 * unreadable file, and an outage must never pass for an empty state. So a read that fails throws an
 * unchecked error.
 */
final class Values {
  private static final Pattern DRAFT = Pattern.compile("(?:.*/)?\\.[^/]*\\.tmp", Pattern.DOTALL);

  @FunctionalInterface
  private interface Reading<T> {
    T run() throws IOException;
  }

  private final StateStore store;
  private final String tenant;
  private final Map<String, byte[]> drafts = new ConcurrentHashMap<>();

  Values(StateStore store, String tenant) {
    this.store = store;
    this.tenant = tenant;
  }

  /** Returns the entry of a file, or else of the folder of that name. */
  Optional<StateStore.Entry> find(String key) {
    if (key.isEmpty()) {
      return Optional.of(new StateStore.Entry("/", 0, Instant.EPOCH));
    }
    return isDraft(key)
        ? read(key).map(draft -> new StateStore.Entry(key, draft.length, Instant.EPOCH))
        : reading(() -> store.findFirst(tenant, List.of(key, key + "/")));
  }

  Optional<byte[]> read(String key) {
    return isDraft(key)
        ? Optional.ofNullable(drafts.get(key))
        : reading(() -> store.read(tenant, key));
  }

  /** Returns the stored keys that start with some text. */
  List<String> keys(String prefix) {
    return reading(() -> store.list(tenant, prefix)).stream().map(StateStore.Entry::key).toList();
  }

  void write(String key, byte[] value) throws IOException {
    if (isDraft(key)) {
      drafts.put(key, value);
    } else {
      store.write(tenant, key, value);
    }
  }

  void append(String key, byte[] more) throws IOException {
    if (isDraft(key)) {
      drafts.merge(
          key,
          more,
          (start, end) ->
              ByteBuffer.allocate(start.length + end.length).put(start).put(end).array());
    } else {
      store.append(tenant, key, more);
    }
  }

  void delete(String key) throws IOException {
    if (drafts.remove(key) == null) {
      store.delete(tenant, key);
    }
  }

  Optional<Closeable> tryLock(String name) throws IOException {
    return store.tryLock(tenant, name);
  }

  boolean isLocked(String name) throws IOException {
    return store.isLocked(tenant, name);
  }

  static boolean isDraft(String key) {
    return DRAFT.matcher(key).matches();
  }

  private static <T> T reading(Reading<T> reading) {
    try {
      return reading.run();
    } catch (IOException e) {
      throw SkilloptException.failed(
          StoreFileSystem.FAILED, "the state store cannot be read: " + e.getMessage(), e);
    }
  }
}
