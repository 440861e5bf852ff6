package io.skillopt.internal.store;

import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.util.ArrayList;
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
public final class RequestArchive {
  /** Starts the id of a task that {@code recall_k} brought back. */
  public static final String RECALLED = "recall:";

  private record Storage(StoredFile file, Format format) {}

  private final @Nullable Storage storage;
  private final int capacity;
  private final Map<String, PastRequest> entries = new LinkedHashMap<>();
  private boolean peerImported;

  private RequestArchive(@Nullable Storage storage, int capacity) {
    this.storage = storage;
    this.capacity = capacity;
  }

  /** How a request is stored, which is as a task of a tasks file. */
  public interface Format {
    Map<String, @Nullable Object> write(PastRequest request);

    PastRequest read(Node task);

    /** Returns the tasks that another program had found, which are taken in once. */
    List<PastRequest> imported();
  }

  public static RequestArchive open(StateFolder state, int capacity, Format format)
      throws IOException {
    StoredFile file = state.file("archive.json", "skillopt.archive", 1);
    Storage storage = new Storage(file, format);
    RequestArchive archive =
        file.read(root -> new RequestArchive(storage, capacity).load(root, format))
            .orElseGet(() -> new RequestArchive(storage, capacity));
    if (!archive.peerImported) {
      List<PastRequest> imported = format.imported();
      imported.forEach(entry -> archive.entries.putIfAbsent(entry.id(), entry));
      archive.peerImported = !imported.isEmpty();
    }
    return archive;
  }

  /** Returns an empty archive that is never written. */
  public static RequestArchive inMemory(int capacity) {
    return new RequestArchive(null, capacity);
  }

  public List<PastRequest> entries() {
    return List.copyOf(entries.values());
  }

  public Optional<PastRequest> find(String id) {
    return Optional.ofNullable(entries.get(id));
  }

  public boolean holds(PastRequest entry) {
    return entries.get(entry.id()) == entry;
  }

  public void add(PastRequest entry) {
    entries.put(entry.id(), entry);
  }

  public void remove(PastRequest entry) {
    entries.remove(entry.id());
  }

  /**
   * Records that reflection saw these tasks, so that they are never held out again, and returns
   * their requests.
   */
  public List<PastRequest> markShown(Collection<String> taskIds) {
    List<PastRequest> shown = new ArrayList<>();
    for (String id : taskIds) {
      find(id.startsWith(RECALLED) ? id.substring(RECALLED.length()) : id).ifPresent(shown::add);
    }
    shown.forEach(PastRequest::markShown);
    return shown;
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
    Map<Boolean, List<PastRequest>> byWorth =
        entries.values().stream()
            .sorted(Comparator.comparing(PastRequest::time))
            .collect(Collectors.partitioningBy(e -> e.teaches() || e.hasOwnCriterion()));
    List<PastRequest> rare = byWorth.getOrDefault(true, List.of());
    int ofRare = Math.min(excess, Math.max(0, rare.size() - capacity / 2));
    List<PastRequest> plain = byWorth.getOrDefault(false, List.of());
    int ofPlain = excess - ofRare;
    // A lesson's oldest task is the one that it is learned from, so its later repeats go first.
    Set<String> lessons = new HashSet<>();
    Set<PastRequest> founders = new HashSet<>();
    for (PastRequest entry : rare) {
      for (Correction correction : entry.corrections()) {
        if (correction.isStanding() && lessons.add(correction.lesson())) {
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
    if (storage != null) {
      List<?> tasks = entries.values().stream().map(storage.format()::write).toList();
      storage.file().write(Json.object("peer_imported", peerImported, "tasks", tasks));
    }
  }

  private RequestArchive load(Node root, Format format) {
    peerImported = root.get("peer_imported").flag();
    root.get("tasks").items().forEach(task -> add(format.read(task)));
    return this;
  }
}
