package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryHit;
import io.skillopt.api.memory.MemoryQuery;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Memory in the folder layout of the DSH memory plugin, versions 0.2 to 0.5.
 *
 * <p>The files are the only state, as other processes and people edit them. A write takes the lock
 * and replaces, in this order, the history, the entry, the meta file and the index. Killed between
 * any two, it has lost no text, and the next write brings the index up to date.
 */
final class FileMemoryStore implements MemoryStore {
  private final Folder root;
  private final Context context;
  private final IndexLimits limits;
  private final Search search;

  FileMemoryStore(Path root, Context context, Search search) {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw SkilloptException.refused(
          "invalid_config", "memory_dir must be a folder, but " + root + " is a file");
    }
    this.root = new Folder(root, root);
    this.context = context;
    this.search = search;
    limits = IndexLimits.of(context);
  }

  private Shelf shelf(String namespace) {
    return new Shelf(root, namespace, limits);
  }

  @Override
  public List<String> namespaces() throws IOException {
    Stream<String> folders =
        root.names().stream()
            .filter(name -> Namespaces.isValid(name) && Files.isDirectory(root.resolve(name)));
    return Stream.concat(Stream.of(ROOT), folders).distinct().toList();
  }

  @Override
  public List<MemoryEntry> list(String namespace) throws IOException {
    return shelf(namespace).entries();
  }

  @Override
  public MemoryEntry write(MemoryEntry entry, String expectedRevision) throws IOException {
    Shelf shelf = shelf(entry.namespace());
    if (!List.of(MemoryEntry.FACT, MemoryEntry.SOP).contains(entry.type())) {
      throw SkilloptException.refused("invalid_argument", "an entry's type must be fact or sop");
    }
    return root.locked(() -> writeLocked(shelf, entry, expectedRevision));
  }

  private MemoryEntry writeLocked(Shelf shelf, MemoryEntry given, String expectedRevision)
      throws IOException {
    List<MemoryEntry> before = shelf.entries();
    Optional<MemoryEntry> current = expect(before, given, expectedRevision);
    String name =
        current.isPresent() ? current.get().name() : shelf.nameFor(given.type(), given.topic());
    MemoryEntry entry = given.toBuilder().name(name).build();
    boolean changed = current.filter(old -> Body.of(old).equals(Body.of(entry))).isEmpty();
    if (changed && !isRestored(shelf, entry)) {
      Principles.enforce(entry, context.redactor());
    }
    Instant now = timeAfter(before);
    shelf.furnish();
    if (changed) {
      if (current.isPresent()) {
        shelf.history().add(current.get(), now);
      }
      shelf.writeText(entry);
    }
    shelf.writeMeta(entry, now);
    List<MemoryEntry> after = shelf.entries();
    shelf.syncIndex(after);
    return after.stream()
        .filter(each -> each.type().equals(entry.type()) && each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Optional<MemoryEntry> expect(
      List<MemoryEntry> entries, MemoryEntry entry, String revision) {
    Optional<MemoryEntry> current = Lookup.exact(entries, entry.type(), entry.topic());
    if (!current.map(MemoryEntry::revision).orElse(ABSENT).equals(revision)) {
      throw SkilloptException.failed(CONFLICT, "the entry has changed; read it again");
    }
    return current;
  }

  @Override
  public void delete(MemoryEntry entry) throws IOException {
    Shelf shelf = shelf(entry.namespace());
    root.locked(
        () -> {
          shelf.delete(expect(shelf.entries(), entry, entry.revision()).orElseThrow());
          return entry;
        });
  }

  @Override
  public boolean deleteVersion(MemoryEntry version) throws IOException {
    History history = shelf(version.namespace()).history();
    return root.locked(
        () -> {
          history.delete(version, each -> each.location().equals(version.location()));
          return true;
        });
  }

  /** Whatever was once stored can come back, even if it was typed in with no evidence. */
  private static boolean isRestored(Shelf shelf, MemoryEntry entry) throws IOException {
    return shelf.history().of(entry.type(), entry.topic(), entry.name()).stream()
        .anyMatch(version -> Body.of(version).equals(Body.of(entry)));
  }

  /** Returns the time, moved past every entry's so that the last one written is the newest. */
  private Instant timeAfter(List<MemoryEntry> entries) {
    Stream<Instant> justAfter =
        entries.stream().flatMap(entry -> entry.updated().stream()).map(time -> time.plusMillis(1));
    return Stream.concat(Stream.of(context.clock().instant()), justAfter)
        .max(Comparator.naturalOrder())
        .orElseThrow()
        .truncatedTo(ChronoUnit.MILLIS);
  }

  @Override
  public List<MemoryEntry> history(String namespace, String type, String topic) throws IOException {
    Shelf shelf = shelf(namespace);
    Optional<MemoryEntry> current = read(namespace, type, topic);
    String name = current.isPresent() ? current.get().name() : shelf.nameFor(type, topic);
    return shelf.history().of(type, topic, name);
  }

  @Override
  public String index(String namespace) throws IOException {
    return shelf(namespace).index();
  }

  @Override
  public String rebuildIndex(String namespace) throws IOException {
    Shelf shelf = shelf(namespace);
    return root.locked(
        () -> {
          shelf.furnish();
          return shelf.syncIndex(shelf.entries());
        });
  }

  @Override
  public List<MemoryHit> search(MemoryQuery query) throws IOException {
    if (!Search.isAvailable()) {
      return MemoryStore.super.search(query);
    }
    List<MemoryEntry> entries = new ArrayList<>();
    for (String namespace : query.namespaces()) {
      entries.addAll(list(namespace));
    }
    entries.removeIf(entry -> entry.isArchived() && !query.includesArchived());
    return search.rank(entries, query);
  }

  @Override
  public void countRead(MemoryEntry entry) throws IOException {
    if (Files.isWritable(root.path())) {
      Shelf shelf = shelf(entry.namespace());
      root.locked(
          () -> {
            shelf.countRead(entry, context.clock().instant().truncatedTo(ChronoUnit.MILLIS));
            return entry;
          });
    }
  }
}
