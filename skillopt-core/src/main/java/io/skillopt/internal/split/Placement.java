package io.skillopt.internal.split;

import io.skillopt.internal.archive.Correction;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.archive.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each new session a side, which all its requests share.
 *
 * <p>The first session to state a lesson trains, the second is held out, and later ones keep to
 * {@code val_fraction}; a recurring theme is spread in the same way. A choice looks only at earlier
 * sessions, so it stands however the history grows. There is one move, and it can never leak: a
 * held-out session goes to train when it turns out to hold a lesson that no training task has.
 */
public final class Placement {
  private final HashSplit split;
  private final Map<String, Side> sides = new HashMap<>();
  private final Map<String, List<Entry>> bySession = new HashMap<>();
  private final Map<String, Set<String>> topicsBySession = new HashMap<>();

  /** For each lesson and theme, how many sessions have it on each side. */
  private final Map<String, Map<Side, Integer>> tallies = new HashMap<>();

  public Placement(HashSplit split, List<Entry> known) {
    this.split = split;
    for (Entry entry : known) {
      sides.putIfAbsent(entry.session(), entry.side());
      enter(entry);
    }
  }

  /**
   * Places a session's new requests.
   *
   * @param changed the earlier entries that the session corrected
   * @param twinSide the side of an earlier request that the session repeats
   */
  public void place(
      String session, List<Entry> added, List<Entry> changed, Optional<Side> twinSide) {
    if (!added.isEmpty()) {
      Side side = sides.computeIfAbsent(session, fresh -> choose(session, added, twinSide));
      added.forEach(entry -> entry.place(side));
      added.forEach(this::enter);
    }
    changed.forEach(this::noteTopics);
    for (Entry entry : Stream.concat(added.stream(), changed.stream()).toList()) {
      if (lessons(entry).stream().anyMatch(lesson -> count(lesson, Side.TRAIN) == 0)) {
        moveToTrain(entry.session());
      }
    }
  }

  private Side choose(String session, List<Entry> added, Optional<Side> twinSide) {
    Optional<String> lesson =
        added.stream()
            .flatMap(entry -> lessons(entry).stream())
            .min(Comparator.comparingInt(topic -> count(topic, Side.VAL)));
    if (lesson.isPresent()) {
      return spread(lesson.get(), session);
    }
    return twinSide.orElseGet(
        () ->
            added.stream()
                .map(Entry::theme)
                .filter(tallies::containsKey)
                .findFirst()
                .map(theme -> spread(theme, session))
                .orElseGet(() -> split.side(session)));
  }

  private Side spread(String topic, String session) {
    int train = count(topic, Side.TRAIN);
    int val = count(topic, Side.VAL);
    if (train == 0) {
      return Side.TRAIN;
    }
    if (val == 0 && split.val() > 0) {
      return Side.VAL;
    }
    if (split.side(session) == Side.TEST) {
      return Side.TEST;
    }
    int all = train + val + count(topic, Side.TEST) + 1;
    return val < Math.round(split.val() * all) ? Side.VAL : Side.TRAIN;
  }

  private int count(String topic, Side side) {
    return tallies.getOrDefault(topic, Map.of()).getOrDefault(side, 0);
  }

  private void tally(String topic, String session, int change) {
    tallies
        .computeIfAbsent(topic, fresh -> new EnumMap<>(Side.class))
        .merge(sides.getOrDefault(session, Side.TRAIN), change, Integer::sum);
  }

  private void moveToTrain(String session) {
    Set<String> topics = topicsBySession.getOrDefault(session, Set.of());
    topics.forEach(topic -> tally(topic, session, -1));
    sides.put(session, Side.TRAIN);
    topics.forEach(topic -> tally(topic, session, 1));
    bySession.getOrDefault(session, List.of()).forEach(entry -> entry.place(Side.TRAIN));
  }

  private void enter(Entry entry) {
    bySession.computeIfAbsent(entry.session(), session -> new ArrayList<>()).add(entry);
    noteTopics(entry);
  }

  private void noteTopics(Entry entry) {
    List<String> topics = lessons(entry);
    topics.add(entry.theme());
    for (String topic : topics) {
      if (topicsBySession.computeIfAbsent(entry.session(), fresh -> new HashSet<>()).add(topic)) {
        tally(topic, entry.session(), 1);
      }
    }
  }

  private static List<String> lessons(Entry entry) {
    List<String> lessons = new ArrayList<>();
    for (Correction correction : entry.corrections()) {
      if (correction.isStanding()) {
        lessons.add(correction.lesson());
      }
    }
    return lessons;
  }
}
