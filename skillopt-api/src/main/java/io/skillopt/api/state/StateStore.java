package io.skillopt.api.state;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Holds all that skillopt keeps for each tenant: recorded turns, lessons, rules, trials, reports
 * and, for an agent with no project folder, its documents. To a store these are bytes under keys,
 * which mean nothing to it.
 *
 * <p>Each method is atomic, and is durable and seen by every replica once it returns. The host
 * builds its own all-or-nothing on that. Tenants and keys are exact, letter case included, and have
 * up to {@value #LONGEST_TENANT} and {@value #LONGEST_KEY} characters. It must be thread-safe.
 */
public interface StateStore {
  /** The most characters in a tenant's name. */
  int LONGEST_TENANT = 150;

  /** The most characters in a key. */
  int LONGEST_KEY = 500;

  /**
   * What is known of a value without reading it.
   *
   * @param key its key
   * @param size its length in bytes
   * @param modified when it was last written or appended to
   */
  record Entry(String key, long size, Instant modified) {}

  /** Returns a value. */
  Optional<byte[]> read(String tenant, String key) throws IOException;

  /** Sets a value, which may be empty. */
  void write(String tenant, String key, byte[] value) throws IOException;

  /**
   * Adds to the end of a value, creating it if need be. Of several calls at once, none is lost or
   * mixed with another.
   */
  void append(String tenant, String key, byte[] more) throws IOException;

  /** Removes a value, if there is one. */
  void delete(String tenant, String key) throws IOException;

  /** Returns a value's entry. */
  Optional<Entry> find(String tenant, String key) throws IOException;

  /**
   * Returns the entry of the first of a few keys that has a value. The host asks this often, so
   * override it if one round trip can answer.
   */
  default Optional<Entry> findFirst(String tenant, List<String> keys) throws IOException {
    for (String key : keys) {
      Optional<Entry> entry = find(tenant, key);
      if (entry.isPresent()) {
        return entry;
      }
    }
    return Optional.empty();
  }

  /** Returns the entries whose keys start with some text, in any order. */
  List<Entry> list(String tenant, String prefix) throws IOException;

  /**
   * Takes a lock without waiting, unless any thread of any replica holds it, this one included. It
   * ends when it is closed, or with the process that took it. It may be held for hours, while the
   * other methods are used. If a lock can be lost while its process lives, that process's writes
   * for the tenant must fail once another has taken it.
   */
  Optional<Closeable> tryLock(String tenant, String name) throws IOException;

  /**
   * Returns whether any replica holds a lock. By default it takes the lock for a moment, which can
   * turn away a night that is just starting, so override it if the store can look.
   */
  default boolean isLocked(String tenant, String name) throws IOException {
    try (Closeable taken = tryLock(tenant, name).orElse(null)) {
      return taken == null;
    }
  }

  /** Returns the tenants that have any value, sorted. */
  List<String> tenants() throws IOException;
}
