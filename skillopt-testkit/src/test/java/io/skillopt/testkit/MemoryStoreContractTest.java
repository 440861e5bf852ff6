package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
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

  @Test
  void failsAStoreThatDropsAttributesOrKeepsAnOldSession() {
    for (Class<?> suite : List.of(DroppingAttributes.class, KeepingTheOldSession.class)) {
      assertThat(Suites.failures(suite))
          .containsExactly("keepsAttributesAlsoWhenNothingElseChanges");
    }
  }

  @Test
  void failsAStoreThatMatchesNamespacesByPrefix() {
    assertThat(Suites.failures(MatchingByPrefix.class)).containsExactly("matchesANamespaceExactly");
  }

  @Test
  void failsAStoreThatFoldsTheCaseOfNamespaces() {
    for (Class<?> suite :
        List.of(
            FoldingWhenReading.class,
            FoldingWhenWriting.class,
            FoldingInTheIndex.class,
            FoldingWhenDeleting.class)) {
      assertThat(Suites.failures(suite))
          .containsExactly("keepsNamespacesApartThatDifferInLetterCase");
    }
  }

  @Test
  void failsAStoreThatKeepsAVersionWhichItCallsGone() {
    assertThat(Suites.failures(PretendingToDelete.class))
        .containsExactly("deletesOneEarlierVersionOrSaysThatItStays");
  }

  static class PretendingToDelete extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public boolean deleteVersion(MemoryEntry version) {
          return true;
        }
      };
    }
  }

  static class FoldingWhenReading extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized List<MemoryEntry> list(String namespace) {
          return super.list(namespace.toLowerCase(Locale.ROOT));
        }
      };
    }
  }

  static class FoldingWhenWriting extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized MemoryEntry write(MemoryEntry entry, String expectedRevision) {
          String folded = entry.namespace().toLowerCase(Locale.ROOT);
          return super.write(
              folded.equals(entry.namespace())
                  ? entry
                  : MemoryEntry.builder(folded, entry.type(), entry.topic())
                      .content(entry.content())
                      .build(),
              expectedRevision);
        }
      };
    }
  }

  static class FoldingInTheIndex extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public String index(String namespace) throws IOException {
          return super.index(namespace.toLowerCase(Locale.ROOT));
        }
      };
    }
  }

  static class FoldingWhenDeleting extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized void delete(MemoryEntry entry) {
          String folded = entry.namespace().toLowerCase(Locale.ROOT);
          MapStore self = this;
          self.current.remove(List.of(folded, entry.type(), entry.topic()));
          self.earlier.remove(List.of(folded, entry.type(), entry.topic()));
        }
      };
    }
  }

  static class KeepingTheOldSession extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized MemoryEntry write(MemoryEntry entry, String expectedRevision) {
          Map<String, Object> merged = new HashMap<>();
          list(entry.namespace()).forEach(old -> merged.putAll(old.attributes()));
          merged.putAll(entry.attributes());
          return super.write(entry.toBuilder().attributes(merged).build(), expectedRevision);
        }
      };
    }
  }

  static class DroppingAttributes extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized List<MemoryEntry> list(String namespace) {
          return super.list(namespace).stream()
              .map(entry -> entry.toBuilder().attributes(Map.of()).build())
              .toList();
        }
      };
    }
  }

  static class MatchingByPrefix extends MemoryStoreContract {
    @Override
    protected MemoryStore store(Path folder) {
      return new MapStore(true) {
        @Override
        public synchronized List<MemoryEntry> list(String namespace) {
          return namespaces().stream()
              .filter(name -> name.startsWith(namespace))
              .flatMap(name -> super.list(name).stream())
              .toList();
        }
      };
    }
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

  private static class MapStore implements MemoryStore {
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
      if (old != null
          && !(old.content().equals(entry.content()) && old.evidence().equals(entry.evidence()))) {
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
