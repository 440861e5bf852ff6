package io.skillopt.internal.learn.evidence;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.support.text.Neighbours;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Orders requests by how much there is to learn from them. */
public final class Ranking {
  private static final double SAME_THEME = 0.4;

  private final Map<PastRequest, String> themes = new HashMap<>();
  private final Map<String, Set<String>> sessionsByTheme = new HashMap<>();

  public Ranking(List<PastRequest> entries) {
    Neighbours<String> founders = new Neighbours<>(SAME_THEME);
    for (PastRequest entry : entries) {
      Optional<String> known = founders.nearest(entry.identity());
      if (known.isEmpty()) {
        founders.add(entry.identity(), entry.id());
      }
      themes.put(entry, known.orElse(entry.id()));
      Set<String> sessions =
          sessionsByTheme.computeIfAbsent(theme(entry), theme -> new HashSet<>());
      sessions.add(entry.session());
      sessions.addAll(entry.sessions());
    }
  }

  /** Returns the id that a request shares with those of the same kind. */
  public String theme(PastRequest entry) {
    return themes.getOrDefault(entry, entry.id());
  }

  /** Returns in how many sessions a request of this kind was made. */
  public int recurrence(PastRequest entry) {
    return sessionsByTheme.getOrDefault(theme(entry), Set.of()).size();
  }

  /**
   * Returns the requests of each lesson in turn, then the other corrected ones, then the rest by
   * recurrence, the latest first.
   */
  public List<PastRequest> sorted(List<PastRequest> entries, List<Lesson> lessons) {
    Map<String, Integer> ranks = new HashMap<>();
    lessons.forEach(lesson -> ranks.put(lesson.id(), ranks.size()));
    ToIntFunction<PastRequest> rank =
        entry ->
            entry.corrections().stream()
                .mapToInt(said -> ranks.getOrDefault(said.lesson(), ranks.size()))
                .min()
                .orElse(ranks.size() + 1);
    Comparator<PastRequest> recurring =
        Comparator.comparingInt(this::recurrence)
            .thenComparingInt(entry -> entry.sessions().size())
            .thenComparing(PastRequest::time)
            .reversed();
    return entries.stream()
        .sorted(
            Comparator.comparingInt(rank)
                .thenComparing(
                    (a, b) ->
                        rank.applyAsInt(a) < ranks.size()
                            ? a.time().compareTo(b.time())
                            : recurring.compare(a, b)))
        .toList();
  }
}
