package io.skillopt.internal.archive;

import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.io.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A project's requests, oldest first, of which no two mined ones are near-duplicates. Nothing is
 * written before {@link #save()}. Not thread-safe: a night holds the project's lock.
 */
public final class Archive {
  /** Starts the id of a task that {@code recall_k} brought back. */
  public static final String RECALLED = "recall:";

  private final @Nullable StoredFile file;
  private final int capacity;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private boolean peerImported;

  private Archive(@Nullable StoredFile file, int capacity) {
    this.file = file;
    this.capacity = capacity;
  }

  /** Reads the archive in a folder. The first time, it takes in the peer's tasks of the project. */
  public static Archive open(Host host, Path dir) throws IOException {
    StoredFile file = new StoredFile(dir.resolve("archive.json"), "skillopt.archive", 1);
    int capacity = host.context().get(Keys.ARCHIVE_SIZE);
    Archive archive =
        file.read(root -> new Archive(file, capacity).load(root), host::warn)
            .orElseGet(() -> new Archive(file, capacity));
    if (!archive.peerImported) {
      List<Entry> imported = PeerState.tasks(host);
      imported.forEach(entry -> archive.entries.putIfAbsent(entry.id(), entry));
      archive.peerImported = !imported.isEmpty();
    }
    return archive;
  }

  /** Returns an empty archive that is never written. */
  public static Archive inMemory(Host host) {
    return new Archive(null, host.context().get(Keys.ARCHIVE_SIZE));
  }

  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  public Optional<Entry> find(String id) {
    return Optional.ofNullable(entries.get(id));
  }

  public boolean holds(Entry entry) {
    return entries.get(entry.id()) == entry;
  }

  public void add(Entry entry) {
    entries.put(entry.id(), entry);
  }

  public void remove(Entry entry) {
    entries.remove(entry.id());
  }

  /** Records that reflection saw these tasks, so that they are never held out again. */
  public void markShown(Collection<String> taskIds) {
    for (String id : taskIds) {
      find(id.startsWith(RECALLED) ? id.substring(RECALLED.length()) : id)
          .ifPresent(Entry::markShown);
    }
  }

  /**
   * Drops the oldest requests beyond {@code archive_size}. Those with a lesson or a criterion are
   * rarer, so they go only once they fill half of it.
   */
  public void trim() {
    int excess = entries.size() - capacity;
    if (excess <= 0) {
      return;
    }
    Map<Boolean, List<Entry>> byWorth =
        entries.values().stream()
            .sorted(Comparator.comparing(Entry::time))
            .collect(Collectors.partitioningBy(e -> e.teaches() || e.hasOwnCriterion()));
    List<Entry> rare = byWorth.getOrDefault(true, List.of());
    int ofRare = Math.min(excess, Math.max(0, rare.size() - capacity / 2));
    List<Entry> plain = byWorth.getOrDefault(false, List.of());
    int ofPlain = excess - ofRare;
    // A lesson's oldest task is the one that it is learned from, so its later repeats go first.
    Set<String> lessons = new HashSet<>();
    Set<Entry> founders = new HashSet<>();
    for (Entry entry : rare) {
      for (Correction correction : entry.corrections()) {
        if (correction.isStanding()
            && entry.side() == Side.TRAIN
            && lessons.add(correction.lesson())) {
          founders.add(entry);
        }
      }
    }
    rare.stream()
        .sorted(Comparator.comparing(founders::contains))
        .limit(ofRare)
        .forEach(this::remove);
    plain.stream().limit(ofPlain).forEach(this::remove);
  }

  public void save() throws IOException {
    trim();
    if (file != null) {
      List<?> tasks =
          entries.values().stream().map(e -> EntryJson.write(e, "", session -> true)).toList();
      file.write(Json.object("peer_imported", peerImported, "tasks", tasks));
    }
  }

  private Archive load(Node root) {
    peerImported = root.get("peer_imported").flag();
    root.get("tasks").items().forEach(task -> add(EntryJson.read(new Fields(task, text -> text))));
    return this;
  }
}
