package io.skillopt.api.memory;

import java.util.List;

/** A search of memory. Immutable: each refining method returns a copy. */
public final class MemoryQuery {
  private final String text;
  private final List<String> namespaces;
  private final int limit;
  private final boolean archived;

  private MemoryQuery(String text, List<String> namespaces, int limit, boolean archived) {
    this.text = text;
    this.namespaces = List.copyOf(namespaces);
    this.limit = limit;
    this.archived = archived;
  }

  /** Returns a search for the 8 best matches in the root namespace, archived ones included. */
  public static MemoryQuery of(String text) {
    return new MemoryQuery(text, List.of(MemoryStore.ROOT), 8, true);
  }

  /** Returns a copy that searches these namespaces. */
  public MemoryQuery in(List<String> namespaces) {
    return new MemoryQuery(text, namespaces, limit, archived);
  }

  /** Returns a copy that gives at most this many hits. */
  public MemoryQuery withLimit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("limit must be at least 1, not " + limit);
    }
    return new MemoryQuery(text, namespaces, limit, archived);
  }

  /** Returns a copy that does or does not find archived entries. */
  public MemoryQuery withArchived(boolean archived) {
    return new MemoryQuery(text, namespaces, limit, archived);
  }

  /** Returns the words to look for: plain text, with no query syntax. */
  public String text() {
    return text;
  }

  /** Returns the namespaces to search. */
  public List<String> namespaces() {
    return namespaces;
  }

  /** Returns the most hits wanted. */
  public int limit() {
    return limit;
  }

  /** Returns whether archived entries are found too. */
  public boolean includesArchived() {
    return archived;
  }
}
