package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An embedder's own store: the four methods, and no more. */
final class MapStore implements MemoryStore {
  private final Map<List<String>, MemoryEntry> current = new LinkedHashMap<>();
  private final Map<List<String>, List<MemoryEntry>> earlier = new HashMap<>();
  private int writes;

  @Override
  public synchronized List<String> namespaces() {
    return current.values().stream().map(MemoryEntry::namespace).distinct().toList();
  }

  @Override
  public synchronized List<MemoryEntry> list(String namespace) {
    return current.values().stream().filter(entry -> entry.namespace().equals(namespace)).toList();
  }

  @Override
  public synchronized MemoryEntry write(MemoryEntry entry, String expectedRevision) {
    List<String> key = List.of(entry.namespace(), entry.type(), entry.topic());
    MemoryEntry old = current.get(key);
    if (!expectedRevision.equals(old == null ? ABSENT : old.revision())) {
      throw SkilloptException.failed(CONFLICT, "the entry has changed; read it again");
    }
    if (old != null && !Body.of(old).equals(Body.of(entry))) {
      earlier.computeIfAbsent(key, unused -> new ArrayList<>()).add(old);
    }
    current.put(key, entry.toBuilder().revision(String.valueOf(++writes)).build());
    return current.get(key);
  }

  @Override
  public synchronized List<MemoryEntry> history(String namespace, String type, String topic) {
    return List.copyOf(earlier.getOrDefault(List.of(namespace, type, topic), List.of()));
  }
}
