package io.skillopt.api.memory;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An agent's long-term memory: facts and SOPs in namespaces, each with all its earlier versions.
 * Thread-safe.
 *
 * <p>A store only stores, and need implement just four methods. The memory operations check
 * evidence, secrets and size before they write, and archive and roll back by writing, so every
 * store gets the same tools. An entry is identified by its namespace, type and exact topic. A
 * namespace exists from its first write, and reading one that does not exist finds nothing.
 *
 * <p>One store can serve many projects and tenants. The operations keep them apart by namespace, a
 * name of up to 200 characters, and by an attribute, so a store must keep both exactly.
 */
public interface MemoryStore extends AutoCloseable {
  /** The namespace that all projects share. */
  String ROOT = "default";

  /** The revision that a write expects of an entry that does not exist yet. */
  String ABSENT = "";

  /** The code of the {@link SkilloptException} for a write that expected another revision. */
  String CONFLICT = "memory_conflict";

  /** Returns the namespaces that exist. {@link #ROOT} may be left out. */
  List<String> namespaces() throws IOException;

  /** Returns the current version of every entry of a namespace, archived ones included. */
  List<MemoryEntry> list(String namespace) throws IOException;

  /**
   * Stores a version, atomically and durably. The version it replaces goes into the history, unless
   * both have the same content and evidence.
   *
   * @param expectedRevision the revision being replaced, or {@link #ABSENT}
   * @return the entry as stored, with its revision
   * @throws SkilloptException with the code {@link #CONFLICT}, having changed nothing, if the entry
   *     is at another revision
   */
  MemoryEntry write(MemoryEntry entry, String expectedRevision) throws IOException;

  /** Returns an entry's earlier versions, oldest first, without the current one. */
  List<MemoryEntry> history(String namespace, String type, String topic) throws IOException;

  /**
   * Deletes an entry with all its versions, when every session that wrote it is forgotten. By
   * default it is only archived, and its text stays.
   *
   * @param entry its current version
   * @throws SkilloptException with the code {@link #CONFLICT}, having changed nothing, if the entry
   *     is at another revision
   */
  default void delete(MemoryEntry entry) throws IOException {
    write(entry.toBuilder().archived(true).build(), entry.revision());
  }

  /**
   * Deletes one earlier version, when the session that wrote it is forgotten. By default it stays.
   *
   * @param version as {@link #history} gave it
   * @return whether it is gone
   */
  default boolean deleteVersion(MemoryEntry version) throws IOException {
    return false;
  }

  /** Returns an entry's current version, archived or not. */
  default Optional<MemoryEntry> read(String namespace, String type, String topic)
      throws IOException {
    return list(namespace).stream()
        .filter(entry -> entry.type().equals(type) && entry.topic().equals(topic))
        .findFirst();
  }

  /**
   * Returns the short text that is shown to the model on every turn. By default it names the newest
   * entries that are not archived, in at most 30 lines.
   */
  default String index(String namespace) throws IOException {
    return Defaults.index(list(namespace));
  }

  /** Brings the index up to date with changes made around the store, and returns it. */
  default String rebuildIndex(String namespace) throws IOException {
    return index(namespace);
  }

  /**
   * Returns the best matches, best first. By default entries are ranked by how many of the query's
   * words they contain.
   */
  default List<MemoryHit> search(MemoryQuery query) throws IOException {
    List<MemoryEntry> entries = new ArrayList<>();
    for (String namespace : query.namespaces()) {
      entries.addAll(list(namespace));
    }
    return Defaults.search(entries, query);
  }

  /** Notes that an entry was read, for a store whose index prefers those that are. */
  default void countRead(MemoryEntry entry) throws IOException {}

  @Override
  default void close() {}
}
