package io.skillopt.support.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.support.Hashes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which sessions wrote each text that an entry has had. As with {@link Signatures}, the current
 * version keeps the notes. They go by a text's hash, so they stay true when a version is restored
 * or deleted; a note under a version's number is read too. A text with no writer left is forgotten.
 */
public final class Origins {
  /** The attribute that holds the session of the current version. */
  public static final String SESSION = "sourceSession";

  /** The attribute that holds the notes. */
  public static final String FORMER = "formerSourceSessions";

  /** The attribute that says where in that session it came from. */
  public static final String PLACES = "sourceSeqs";

  /** Stands for a writer who named no session, and so is never forgotten. */
  private static final String NOBODY = "";

  private final Map<String, Set<String>> writers = new LinkedHashMap<>();

  /** Reads the notes on an entry's earlier versions, oldest first, and its latest. */
  public Origins(List<MemoryEntry> earlier, MemoryEntry latest) {
    Map<?, ?> notes = notes(latest);
    List<MemoryEntry> versions = Stream.concat(earlier.stream(), Stream.of(latest)).toList();
    for (int number = 1; number <= versions.size(); number++) {
      MemoryEntry version = versions.get(number - 1);
      Object byText = notes.get(key(version));
      Set<String> sessions = writers.computeIfAbsent(key(version), text -> new LinkedHashSet<>());
      Stream.of(byText, notes.get(String.valueOf(number)))
          .flatMap(note -> note == null ? Stream.empty() : sessions(note))
          .forEach(sessions::add);
      boolean unnoted = byText == null && notes.get(String.valueOf(number)) == null;
      if (unnoted || (number == versions.size() && !session(latest).equals(NOBODY))) {
        sessions.add(session(version));
      }
    }
  }

  /** Returns every session that an entry's current version names. */
  public static Stream<String> named(MemoryEntry entry) {
    return Stream.concat(
            Stream.of(session(entry)), notes(entry).values().stream().flatMap(Origins::sessions))
        .filter(session -> !session.equals(NOBODY));
  }

  /** Returns whether two versions have the same content and evidence. */
  public static boolean sameText(MemoryEntry one, MemoryEntry other) {
    return key(one).equals(key(other));
  }

  /** Returns the entry's next version with the notes, in which its own session is a writer too. */
  public MemoryEntry rewritten(MemoryEntry next) {
    writers.computeIfAbsent(key(next), text -> new LinkedHashSet<>()).add(session(next));
    return noted(next, session(next));
  }

  /** Returns one of the entry's texts with the notes, and with a session that wrote it. */
  public MemoryEntry restored(MemoryEntry version) {
    return noted(
        version,
        writers.getOrDefault(key(version), Set.of()).stream()
            .reduce(NOBODY, (former, later) -> later.equals(NOBODY) ? former : later));
  }

  /** Takes some sessions out of the writers. */
  public void forget(Predicate<String> forgotten) {
    writers.values().forEach(all -> all.removeIf(it -> !it.equals(NOBODY) && forgotten.test(it)));
  }

  public boolean isForgotten(MemoryEntry version) {
    return writers.getOrDefault(key(version), Set.of(NOBODY)).isEmpty();
  }

  private MemoryEntry noted(MemoryEntry version, String session) {
    Map<String, Object> attributes = new LinkedHashMap<>(version.attributes());
    if (!session.equals(session(version))) {
      attributes.keySet().removeAll(Set.of(SESSION, PLACES));
    }
    if (!session.equals(NOBODY)) {
      attributes.put(SESSION, session);
    }
    if (attributes.containsKey(FORMER)
        || writers.values().stream().anyMatch(all -> !all.equals(Set.of(NOBODY)))) {
      Map<String, List<String>> notes = new LinkedHashMap<>();
      writers.forEach((text, sessions) -> notes.put(text, List.copyOf(sessions)));
      attributes.put(FORMER, notes);
    }
    return version.toBuilder().attributes(attributes).build();
  }

  private static String key(MemoryEntry version) {
    return Hashes.sha256(version.content() + "\0" + version.evidence()).substring(0, 16);
  }

  private static String session(MemoryEntry version) {
    return version.attributes().get(SESSION) instanceof String session ? session : NOBODY;
  }

  private static Stream<String> sessions(Object note) {
    return note instanceof Collection<?> all
        ? all.stream().map(String::valueOf)
        : Stream.of(String.valueOf(note));
  }

  private static Map<?, ?> notes(MemoryEntry entry) {
    return entry.attributes().get(FORMER) instanceof Map<?, ?> stored ? stored : Map.of();
  }
}
