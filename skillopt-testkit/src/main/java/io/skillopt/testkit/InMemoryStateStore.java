package io.skillopt.testkit;

import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A state store for tests. Instances of skillopt that share one behave as replicas do. */
public class InMemoryStateStore implements StateStore {
  private final Map<String, Map<String, Value>> tenants = new TreeMap<>();
  private final Set<List<String>> locks = ConcurrentHashMap.newKeySet();

  @SuppressWarnings("ArrayRecordComponent") // Values are never compared.
  private record Value(byte[] bytes, Instant modified) {}

  /** Starts empty. */
  public InMemoryStateStore() {}

  @Override
  public synchronized Optional<byte[]> read(String tenant, String key) throws IOException {
    return Optional.ofNullable(values(tenant).get(key)).map(value -> value.bytes().clone());
  }

  @Override
  public synchronized void write(String tenant, String key, byte[] value) throws IOException {
    values(tenant).put(key, new Value(value.clone(), Instant.now()));
  }

  @Override
  public synchronized void append(String tenant, String key, byte[] more) throws IOException {
    byte[] start = read(tenant, key).orElse(new byte[0]);
    write(
        tenant, key, ByteBuffer.allocate(start.length + more.length).put(start).put(more).array());
  }

  @Override
  public synchronized void delete(String tenant, String key) throws IOException {
    values(tenant).remove(key);
  }

  @Override
  public synchronized Optional<Entry> find(String tenant, String key) throws IOException {
    return Optional.ofNullable(values(tenant).get(key))
        .map(value -> new Entry(key, value.bytes().length, value.modified()));
  }

  @Override
  public synchronized List<Entry> list(String tenant, String prefix) throws IOException {
    return values(tenant).entrySet().stream()
        .filter(each -> each.getKey().startsWith(prefix))
        .map(
            each ->
                new Entry(
                    each.getKey(), each.getValue().bytes().length, each.getValue().modified()))
        .toList();
  }

  @Override
  public Optional<Closeable> tryLock(String tenant, String name) {
    List<String> lock = List.of(tenant, name);
    AtomicBoolean held = new AtomicBoolean(locks.add(lock));
    return held.get()
        ? Optional.of(
            () -> {
              if (held.getAndSet(false)) {
                locks.remove(lock);
              }
            })
        : Optional.empty();
  }

  @Override
  public synchronized List<String> tenants() {
    return tenants.keySet().stream().filter(tenant -> !values(tenant).isEmpty()).toList();
  }

  private Map<String, Value> values(String tenant) {
    return tenants.computeIfAbsent(tenant, name -> new TreeMap<>());
  }
}
