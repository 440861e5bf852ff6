package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.support.text.Terms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds entries by the names that people and models call them. */
final class Lookup {
  private Lookup() {}

  static Optional<MemoryEntry> exact(List<MemoryEntry> entries, String type, String topic) {
    return first(entries, type, entry -> entry.topic().equals(topic));
  }

  /**
   * Returns the entry that a write to this topic replaces. A fact's topic matches exactly; an SOP
   * also answers to its listed name and to its title in any letter case.
   */
  static Optional<MemoryEntry> toWrite(List<MemoryEntry> entries, String type, String topic) {
    Optional<MemoryEntry> exact = exact(entries, type, topic);
    return type.equals(MemoryEntry.FACT)
        ? exact
        : exact
            .or(() -> first(entries, type, entry -> entry.name().equals(topic)))
            .or(() -> first(entries, type, entry -> areAlike(entry.topic(), topic)));
  }

  /** Returns the best match of each type, the closer one first. Empty text allows both types. */
  static List<MemoryEntry> toRead(List<MemoryEntry> entries, String type, String name) {
    String file =
        name.replace('\\', '/').replaceFirst("^(.*/)?sops/", "").replaceFirst("\\.md$", "");
    List<String> slugs = List.of(Slugs.of(file), Slugs.ofDshPlugin(file));
    boolean sluggable =
        file.codePoints().anyMatch(Character::isLetterOrDigit) && !name.contains("../");
    List<Predicate<MemoryEntry>> closestFirst =
        List.of(
            entry -> isSop(entry) && entry.name().equals(name),
            entry -> entry.topic().equals(name),
            entry -> name.equals(entry.type() + ":" + entry.name()),
            entry -> areAlike(entry.topic(), name),
            entry -> isSop(entry) && sluggable && entry.name().equals(file),
            entry -> isSop(entry) && sluggable && slugs.contains(entry.name()));
    Map<String, MemoryEntry> byType = new LinkedHashMap<>();
    for (Predicate<MemoryEntry> matches : closestFirst) {
      entries.stream()
          .filter(entry -> type.isEmpty() || entry.type().equals(type))
          .filter(matches)
          .forEach(entry -> byType.putIfAbsent(entry.type(), entry));
    }
    return List.copyOf(byType.values());
  }

  /** Returns whether two names differ only in letter case or in how their letters are encoded. */
  static boolean areAlike(String one, String other) {
    return one.equalsIgnoreCase(other) || Terms.fold(one).equals(Terms.fold(other));
  }

  static boolean isSop(MemoryEntry entry) {
    return entry.type().equals(MemoryEntry.SOP);
  }

  private static Optional<MemoryEntry> first(
      List<MemoryEntry> entries, String type, Predicate<MemoryEntry> matches) {
    return entries.stream().filter(entry -> entry.type().equals(type)).filter(matches).findFirst();
  }
}
