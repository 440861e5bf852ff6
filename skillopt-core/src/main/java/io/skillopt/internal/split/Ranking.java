package io.skillopt.internal.split;

import io.skillopt.internal.archive.Entry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders requests by how much there is to learn from them. */
public final class Ranking {
  private final Map<String, Set<String>> sessionsByTheme = new HashMap<>();

  public Ranking(List<Entry> entries) {
    for (Entry entry : entries) {
      Set<String> sessions = sessionsByTheme.computeIfAbsent(entry.theme(), t -> new HashSet<>());
      sessions.add(entry.session());
      sessions.addAll(entry.sessions());
    }
  }

  /** Returns in how many sessions a request of this kind was made. */
  public int recurrence(Entry entry) {
    return sessionsByTheme.getOrDefault(entry.theme(), Set.of()).size();
  }

  /**
   * Returns the requests of each lesson in turn, then the other corrected ones, then the rest by
   * recurrence, the latest first.
   */
  public List<Entry> sorted(List<Entry> entries) {
    Set<Entry> sorted = new LinkedHashSet<>();
    for (Lesson lesson : Lesson.in(entries)) {
      lesson.statements().forEach(statement -> sorted.add(statement.entry()));
    }
    entries.stream()
        .sorted(
            Comparator.comparing((Entry entry) -> !entry.corrections().isEmpty())
                .thenComparingInt(this::recurrence)
                .thenComparingInt(entry -> entry.sessions().size())
                .thenComparing(Entry::time)
                .reversed())
        .forEach(sorted::add);
    return List.copyOf(sorted);
  }
}
