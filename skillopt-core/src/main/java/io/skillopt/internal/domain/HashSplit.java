package io.skillopt.internal.domain;

import io.skillopt.support.Hashes;
import io.skillopt.support.text.Neighbours;
import io.skillopt.support.text.Similarity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The peer's split: a seeded hash of a name, cut at the shares that the settings give. */
public record HashSplit(int seed, double val, double test) {

  public Side side(String name) {
    int bucket = 0;
    for (char digit : hash(name).toCharArray()) {
      bucket = (bucket * 16 + Character.digit(digit, 16)) % 100;
    }
    double valEnd = Math.rint(100 * val);
    return bucket < valEnd
        ? Side.VAL
        : bucket < valEnd + Math.rint(100 * test) ? Side.TEST : Side.TRAIN;
  }

  /**
   * Splits tasks that bring no split of their own. Near-duplicates and tasks from one session move
   * together, and neither train nor val is left empty if there are two such groups.
   */
  public void assign(List<PastRequest> entries) {
    Map<String, List<PastRequest>> groups = groups(entries);
    Map<String, Side> sides = new TreeMap<>(Comparator.comparing(this::hash));
    groups.keySet().forEach(name -> sides.put(name, side(name)));
    if (sides.size() > 1) {
      fill(sides, Side.VAL, Side.TRAIN);
      fill(sides, Side.TRAIN, Side.VAL);
    }
    groups.forEach(
        (name, group) -> {
          Side side = sides.size() > 1 ? sides.getOrDefault(name, Side.TRAIN) : Side.TRAIN;
          group.forEach(entry -> entry.place(side));
        });
  }

  private static void fill(Map<String, Side> sides, Side empty, Side donor) {
    if (!sides.containsValue(empty)) {
      Side from = Collections.frequency(sides.values(), donor) > 1 ? donor : Side.TEST;
      sides.entrySet().stream()
          .filter(side -> side.getValue() == from)
          .findFirst()
          .ifPresent(side -> side.setValue(empty));
    }
  }

  /** Groups real tasks under the id of each group's first, joining groups that a task links. */
  private static Map<String, List<PastRequest>> groups(List<PastRequest> entries) {
    List<PastRequest> real =
        entries.stream().filter(e -> e.origin() != PastRequest.Origin.DREAM).toList();
    int[] leaders = IntStream.range(0, real.size()).toArray();
    Map<String, Integer> firstOfSession = new HashMap<>();
    Neighbours<Integer> twins = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    for (int i = 0; i < real.size(); i++) {
      int index = i;
      PastRequest entry = real.get(i);
      twins.nearest(entry.identity()).ifPresent(twin -> join(leaders, twin, index));
      twins.add(entry.identity(), i);
      for (String session : entry.sessions()) {
        join(leaders, firstOfSession.computeIfAbsent(session, first -> index), i);
      }
    }
    Map<String, List<PastRequest>> groups = new LinkedHashMap<>();
    for (int i = 0; i < real.size(); i++) {
      String name = real.get(leader(leaders, i)).id();
      groups.computeIfAbsent(name, first -> new ArrayList<>()).add(real.get(i));
    }
    return groups;
  }

  private static void join(int[] leaders, int a, int b) {
    int first = leader(leaders, a);
    int second = leader(leaders, b);
    leaders[Math.max(first, second)] = Math.min(first, second);
  }

  private static int leader(int[] leaders, int index) {
    int leader = index;
    while (leaders[leader] != leader) {
      leaders[leader] = leaders[leaders[leader]];
      leader = leaders[leader];
    }
    return leader;
  }

  private String hash(String name) {
    return Hashes.sha256(seed + name);
  }
}
