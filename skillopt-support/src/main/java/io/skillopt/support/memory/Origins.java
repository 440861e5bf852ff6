package io.skillopt.support.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.support.Hashes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which sessions and which project wrote each text that an entry has had. A store need not keep the
 * attributes of earlier versions, so the current one keeps these notes. They go by a text's hash,
 * so they stay true when a version is restored or deleted. A text with no session left is
 * forgotten.
 */
public final class Origins {
  /** The attribute that holds the session of the current version. */
  public static final String SESSION = "sourceSession";

  /** The attribute that says where in that session it came from. */
  public static final String PLACES = "sourceSeqs";

  /** The attribute that holds the real path of the project that wrote the current version. */
  public static final String PROJECT = "writtenBy";

  private static final String SESSIONS = "formerSourceSessions";
  private static final String OTHER_PROJECTS = "formerlyWrittenBy";

  /** The attributes that hold notes, which are not for a model to see. */
  public static final Set<String> NOTES = Set.of(PROJECT, SESSIONS, OTHER_PROJECTS);

  /** Stands for a writer who named no project, or no session and so is never forgotten. */
  private static final String NOBODY = "";

  private final Map<String, Set<String>> sessions = new LinkedHashMap<>();
  private final Map<String, String> projects = new LinkedHashMap<>();

  /** Reads the notes on an entry's earlier versions, oldest first, and its latest. */
  public Origins(List<MemoryEntry> earlier, MemoryEntry latest) {
    for (MemoryEntry version : Stream.concat(earlier.stream(), Stream.of(latest)).toList()) {
      String key = key(version);
      Object noted = notes(latest, SESSIONS).get(key);
      writersOf(version)
          .addAll(noted instanceof Collection ? ids(noted) : List.of(text(version, SESSION)));
      Object other = notes(latest, OTHER_PROJECTS).get(key);
      projects.put(key, other instanceof String path ? path : text(latest, PROJECT));
    }
    if (!text(latest, SESSION).equals(NOBODY)) {
      writersOf(latest).add(text(latest, SESSION));
    }
  }

  /** Returns every session that an entry's current version names. */
  public static Stream<String> named(MemoryEntry entry) {
    return Stream.concat(
            Stream.of(text(entry, SESSION)),
            notes(entry, SESSIONS).values().stream().flatMap(note -> ids(note).stream()))
        .filter(session -> !session.equals(NOBODY));
  }

  /** Returns the path of the project that wrote an entry's current version. */
  public static Optional<String> project(MemoryEntry entry) {
    return Optional.of(text(entry, PROJECT)).filter(path -> !path.equals(NOBODY));
  }

  /** Returns whether two versions have the same content and evidence. */
  public static boolean sameText(MemoryEntry one, MemoryEntry other) {
    return key(one).equals(key(other));
  }

  /** Returns the entry's next version with the notes, which now count its session and project. */
  public MemoryEntry rewritten(MemoryEntry next) {
    writersOf(next).add(text(next, SESSION));
    projects.put(key(next), text(next, PROJECT));
    return noted(next, text(next, SESSION));
  }

  /** Returns one of the entry's texts with the notes, its project, and a session that wrote it. */
  public MemoryEntry restored(MemoryEntry version) {
    return noted(
        version,
        sessions.getOrDefault(key(version), Set.of()).stream()
            .reduce(NOBODY, (former, later) -> later.equals(NOBODY) ? former : later));
  }

  /** Takes some sessions out of the writers. */
  public void forget(Predicate<String> forgotten) {
    sessions.values().forEach(all -> all.removeIf(it -> !it.equals(NOBODY) && forgotten.test(it)));
  }

  public boolean isForgotten(MemoryEntry version) {
    return sessions.getOrDefault(key(version), Set.of(NOBODY)).isEmpty();
  }

  private Set<String> writersOf(MemoryEntry version) {
    return sessions.computeIfAbsent(key(version), text -> new LinkedHashSet<>());
  }

  private MemoryEntry noted(MemoryEntry version, String session) {
    Map<String, Object> attributes = new LinkedHashMap<>(version.attributes());
    if (!session.equals(text(version, SESSION))) {
      attributes.keySet().removeAll(Set.of(SESSION, PLACES));
    }
    if (!session.equals(NOBODY)) {
      attributes.put(SESSION, session);
    }
    // A store may keep an attribute that a write leaves out, so an empty note is written too.
    Map<String, List<String>> byText = new LinkedHashMap<>();
    sessions.forEach((text, all) -> byText.put(text, List.copyOf(all)));
    if (attributes.containsKey(SESSIONS) || !Set.of(List.of(NOBODY)).containsAll(byText.values())) {
      attributes.put(SESSIONS, byText);
    }
    String project = projects.getOrDefault(key(version), NOBODY);
    Map<String, String> others = new LinkedHashMap<>(projects);
    others.values().removeIf(project::equals);
    if (attributes.containsKey(OTHER_PROJECTS) || !others.isEmpty()) {
      attributes.put(OTHER_PROJECTS, others);
      attributes.put(PROJECT, project);
    }
    return version.toBuilder().attributes(attributes).build();
  }

  private static String key(MemoryEntry version) {
    return Hashes.sha256(version.content() + "\0" + version.evidence()).substring(0, 16);
  }

  private static String text(MemoryEntry version, String attribute) {
    return version.attributes().get(attribute) instanceof String text ? text : NOBODY;
  }

  private static List<String> ids(Object note) {
    return note instanceof Collection<?> all
        ? all.stream().map(String::valueOf).toList()
        : List.of();
  }

  private static Map<?, ?> notes(MemoryEntry entry, String attribute) {
    return entry.attributes().get(attribute) instanceof Map<?, ?> stored ? stored : Map.of();
  }
}
