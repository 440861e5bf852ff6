package io.skillopt.internal.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the most alike of many texts without comparing all pairs. Two sets whose Jaccard likeness
 * reaches {@code t} share one of their first {@code (1 - t) n + 1} terms in any fixed order, so
 * only those are indexed. A term is followed to its latest holders only, which bounds every
 * look-up.
 */
public final class Neighbours<T> {
  private static final int HOLDERS = 256;

  private record Item<T>(Bag bag, T value) {}

  private final double threshold;
  private final Map<Integer, List<Item<T>>> holders = new HashMap<>();

  public Neighbours(double threshold) {
    this.threshold = threshold;
  }

  public void add(Bag bag, T value) {
    Item<T> item = new Item<>(bag, value);
    for (int i = 0; i < prefix(bag); i++) {
      holders.computeIfAbsent(bag.hash(i), hash -> new ArrayList<>()).add(item);
    }
  }

  /** Returns the most alike value that reaches the threshold, the latest added among equals. */
  public Optional<T> nearest(Bag bag) {
    T nearest = null;
    double best = threshold - 1e-9;
    for (int i = 0; i < prefix(bag) && best < 1; i++) {
      List<Item<T>> items = holders.getOrDefault(bag.hash(i), List.of());
      for (int k = items.size() - 1; k >= Math.max(0, items.size() - HOLDERS) && best < 1; k--) {
        double likeness = bag.jaccard(items.get(k).bag());
        if (likeness > best) {
          best = likeness;
          nearest = items.get(k).value();
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  private int prefix(Bag bag) {
    return Math.min(bag.size(), (int) ((1 - threshold) * bag.size() + 1e-9) + 1);
  }
}
