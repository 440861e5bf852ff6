package io.skillopt.api.memory;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The index and the search of a store that has none of its own. */
final class Defaults {
  private static final int INDEX_ENTRIES = 27;

  private Defaults() {}

  static String index(List<MemoryEntry> entries) {
    List<MemoryEntry> live =
        entries.stream()
            .filter(entry -> !entry.isArchived())
            .sorted(
                Comparator.comparing((MemoryEntry entry) -> entry.updated().orElse(Instant.EPOCH))
                    .reversed())
            .toList();
    StringBuilder index = new StringBuilder("# [Memory Index - L1]\n");
    for (MemoryEntry entry : live.subList(0, Math.min(live.size(), INDEX_ENTRIES))) {
      index.append(entry.type().equals(MemoryEntry.FACT) ? "[L2] " : "[L3] ");
      index.append(entry.name()).append('\n');
    }
    if (live.size() > INDEX_ENTRIES) {
      index.insert(
          index.length() - 1, " | " + (live.size() - INDEX_ENTRIES) + " more: use memory_search");
    }
    return index.toString();
  }

  static List<MemoryHit> search(List<MemoryEntry> entries, MemoryQuery query) {
    List<String> words =
        Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+")
            .splitAsStream(query.text().toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .toList();
    return entries.stream()
        .filter(entry -> query.includesArchived() || !entry.isArchived())
        .map(entry -> MemoryHit.of(entry, matches(entry, words)))
        .filter(hit -> hit.score() > 0)
        .sorted(Comparator.comparingDouble(MemoryHit::score).reversed())
        .limit(query.limit())
        .toList();
  }

  private static double matches(MemoryEntry entry, List<String> words) {
    String text =
        String.join("\n", entry.topic(), entry.content(), entry.evidence())
            .toLowerCase(Locale.ROOT);
    return (double) words.stream().filter(text::contains).count();
  }
}
