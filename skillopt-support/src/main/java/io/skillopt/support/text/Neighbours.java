package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the most alike of many texts without comparing all pairs. A set whose Jaccard likeness to
 * one of {@code n} terms reaches {@code t} has one of any {@code (1 - t) n + 1} of them, so only
 * the rarest are looked up. A term is followed to its latest holders only, which bounds every
 * look-up.
 */
public final class Neighbours<T> {
  private static final int COMPARISONS = 400;

  private record Item<T>(TermSet bag, T value) {}

  private final double threshold;
  private final Map<Integer, List<Item<T>>> holders = new HashMap<>();

  public Neighbours(double threshold) {
    this.threshold = threshold;
  }

  public void add(TermSet bag, T value) {
    Item<T> item = new Item<>(bag, value);
    for (int i = 0; i < bag.size(); i++) {
      holders.computeIfAbsent(bag.hash(i), hash -> new ArrayList<>()).add(item);
    }
  }

  /** Returns the most alike value that reaches the threshold. */
  public Optional<T> nearest(TermSet bag) {
    List<List<Item<T>>> lists = new ArrayList<>();
    for (int i = 0; i < bag.size(); i++) {
      lists.add(holders.getOrDefault(bag.hash(i), List.of()));
    }
    lists.sort(Comparator.comparingInt(List::size));
    T nearest = null;
    double best = threshold - 1e-9;
    int left = COMPARISONS;
    // The better the best so far, the fewer terms can lead to a better one.
    for (int i = 0; i < lists.size() && i <= (1 - best) * bag.size() && best < 1; i++) {
      List<Item<T>> items = lists.get(i);
      for (int k = items.size() - 1; k >= 0 && best < 1 && left > 0; k--, left--) {
        double likeness = bag.jaccard(items.get(k).bag());
        if (likeness > best) {
          best = likeness;
          nearest = items.get(k).value();
        }
      }
    }
    return Optional.ofNullable(nearest);
  }
}
