package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryHit;
import io.skillopt.api.memory.MemoryQuery;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Namespaces read as one memory. A live entry hides those of its type and topic further down. */
record Layers(MemoryStore store, List<String> names) {
  String top() {
    return names.get(0);
  }

  /** Returns these layers with one more on top, unless it is among them. */
  Layers including(String name) {
    return names.contains(name)
        ? this
        : new Layers(store, Stream.concat(Stream.of(name), names.stream()).toList());
  }

  /** Returns every layer's entries, hidden ones too, top first. */
  List<MemoryEntry> all() throws IOException {
    List<MemoryEntry> all = new ArrayList<>();
    for (String name : names) {
      all.addAll(store.list(name));
    }
    return all;
  }

  /** Returns one entry for each type and topic: the topmost live one, or else the topmost. */
  List<MemoryEntry> visible() throws IOException {
    Map<List<String>, MemoryEntry> visible = new LinkedHashMap<>();
    for (MemoryEntry entry : all()) {
      visible.merge(
          key(entry),
          entry,
          (upper, lower) -> upper.isArchived() && !lower.isArchived() ? lower : upper);
    }
    return List.copyOf(visible.values());
  }

  /** Returns the topmost entry, archived or not, that a write to this topic means. */
  Optional<MemoryEntry> find(String type, String topic) throws IOException {
    for (String name : names) {
      Optional<MemoryEntry> found = Lookup.toWrite(store.list(name), type, topic);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** Returns the best matches among the entries that are not hidden. */
  List<MemoryHit> search(MemoryQuery query) throws IOException {
    if (names.size() == 1) {
      return store.search(query.in(names));
    }
    Set<List<String>> live = new HashSet<>();
    Set<List<Object>> hidden = new HashSet<>();
    for (MemoryEntry entry : all()) {
      if (live.contains(key(entry))) {
        hidden.add(List.of(entry.namespace(), key(entry)));
      } else if (!entry.isArchived()) {
        live.add(key(entry));
      }
    }
    return store.search(query.in(names).withLimit(query.limit() + hidden.size())).stream()
        .filter(hit -> !hidden.contains(List.of(hit.entry().namespace(), key(hit.entry()))))
        .limit(query.limit())
        .toList();
  }

  /**
   * Returns one index, with every layer's rules. When the entries do not fit, it favours those that
   * their own layer's index names, and among them the project's.
   */
  String index(IndexLimits limits) throws IOException {
    if (names.size() == 1) {
      return store.index(top());
    }
    Map<String, String> indexes = new LinkedHashMap<>();
    for (String name : names) {
      indexes.put(name, store.index(name));
    }
    List<MemoryEntry> live = visible().stream().filter(entry -> !entry.isArchived()).toList();
    Map<MemoryEntry, Long> weights = new HashMap<>();
    for (MemoryEntry entry : live) {
      if (indexes.getOrDefault(entry.namespace(), "").contains(entry.name())) {
        weights.put(entry, entry.namespace().equals(MemoryStore.ROOT) ? 1L : 2L);
      }
    }
    return IndexFile.merged(List.copyOf(indexes.values()), limits)
        .render(live, entry -> weights.getOrDefault(entry, 0L));
  }

  @Override
  public String toString() {
    return String.join(" over ", names);
  }

  private static List<String> key(MemoryEntry entry) {
    return List.of(entry.type(), entry.topic());
  }
}
