package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MemoryStoreContractTest {
  @Test
  void passesASoundStore() {
    assertThat(Suites.failures(Sound.class)).isEmpty();
  }

  @Test
  void failsAStoreInWhichTheLastWriterWins() {
    assertThat(Suites.failures(LastWriterWins.class))
        .containsExactlyInAnyOrder(
            "refusesAStaleWriteAndChangesNothing", "letsOneOfSeveralWritersWin");
  }

  static class Sound extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true);
    }
  }

  static class LastWriterWins extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(false);
    }
  }

  private static final class MapStore implements MemoryStore {
    private final Map<List<String>, MemoryEntry> current = new HashMap<>();
    private final Map<List<String>, List<MemoryEntry>> earlier = new HashMap<>();
    private final boolean checksRevisions;

    MapStore(boolean checksRevisions) {
      this.checksRevisions = checksRevisions;
    }

    @Override
    public synchronized List<String> namespaces() {
      return current.values().stream().map(MemoryEntry::namespace).distinct().toList();
    }

    @Override
    public synchronized List<MemoryEntry> list(String namespace) {
      return current.values().stream()
          .filter(entry -> entry.namespace().equals(namespace))
          .toList();
    }

    @Override
    public synchronized MemoryEntry write(MemoryEntry entry, String expectedRevision) {
      List<String> key = List.of(entry.namespace(), entry.type(), entry.topic());
      MemoryEntry old = current.get(key);
      if (checksRevisions && !expectedRevision.equals(old == null ? ABSENT : old.revision())) {
        throw SkilloptException.refused(CONFLICT, "read it again");
      }
      if (old != null && !old.content().equals(entry.content())) {
        earlier.computeIfAbsent(key, unused -> new ArrayList<>()).add(old);
      }
      current.put(key, entry.toBuilder().revision(UUID.randomUUID().toString()).build());
      return current.get(key);
    }

    @Override
    public synchronized List<MemoryEntry> history(String namespace, String type, String topic) {
      return List.copyOf(earlier.getOrDefault(List.of(namespace, type, topic), List.of()));
    }
  }
}
