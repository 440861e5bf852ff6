package io.skillopt.internal.app;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.memory.Origins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes the versions that one session alone wrote out of a memory entry, and makes the newest of
 * the others current.
 *
 * <p>The entry's notes name the session until the last write, so doing it again finishes one that
 * was cut short. A text that the store cannot delete stays noted as forgotten, and never returns.
 *
 * @param forgotten tells the session by an id that was stored
 */
record MemoryErasure(MemoryStore store, Predicate<String> forgotten) {
  void run(MemoryEntry entry) throws IOException {
    if (Origins.named(entry).noneMatch(forgotten)) {
      return;
    }
    List<MemoryEntry> versions = new ArrayList<>(history(entry));
    Origins before = new Origins(versions, entry);
    Origins after = new Origins(versions, entry);
    after.forget(forgotten);
    versions.add(entry);
    int newest = versions.size();
    while (newest > 0 && after.isForgotten(versions.get(newest - 1))) {
      newest--;
    }
    if (newest == 0) {
      store.delete(entry);
      Optional<MemoryEntry> archived = store.read(entry.namespace(), entry.type(), entry.topic());
      if (archived.isPresent()) {
        write(after.restored(archived.get()));
      }
      return;
    }
    MemoryEntry current = entry;
    if (newest < versions.size()) {
      Map<String, Object> attributes = new LinkedHashMap<>(entry.attributes());
      attributes.replace("related", List.of());
      MemoryEntry older = versions.get(newest - 1);
      current =
          entry.toBuilder()
              .content(older.content())
              .evidence(older.evidence())
              .attributes(attributes)
              .build();
    }
    // With the notes written first, a second try still knows whose the remaining versions are.
    deleteEarlier(write(before.restored(current)), after);
  }

  /** Of equal texts that become neighbours, the later stays. */
  private void deleteEarlier(MemoryEntry current, Origins origins) throws IOException {
    List<MemoryEntry> newestFirst = new ArrayList<>(history(current));
    Collections.reverse(newestFirst);
    MemoryEntry next = current;
    for (MemoryEntry version : newestFirst) {
      boolean needless = origins.isForgotten(version) || Origins.sameText(version, next);
      if (!needless || !store.deleteVersion(version)) {
        next = version;
      }
    }
    Origins left = new Origins(history(current), current);
    left.forget(forgotten);
    write(left.restored(current));
  }

  private List<MemoryEntry> history(MemoryEntry entry) throws IOException {
    return store.history(entry.namespace(), entry.type(), entry.topic());
  }

  private MemoryEntry write(MemoryEntry entry) throws IOException {
    return store.write(entry, entry.revision());
  }
}
