package io.skillopt.internal.store;

import io.skillopt.internal.domain.StepCheck;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The checks of a project's rules, and their counts, which outlive the transcripts. It holds no
 * step. The wordings of one rule share an entry.
 */
public final class CheckBook {
  private static final int MOST_SESSIONS = 1000;

  /** Some chances of one session, from the time of the first. */
  public record Tally(Instant time, int chances, int violations) {
    public Tally plus(Tally later) {
      return new Tally(time, chances + later.chances, violations + later.violations);
    }
  }

  /**
   * What is kept for one rule.
   *
   * @param seen when a night first saw it; the epoch if the first night did
   * @param settled whether a model or the person has decided on its check
   * @param check theirs, or else the one that the tallies were counted by
   * @param enforcedIn the sources whose agents are held to it
   * @param tallies by session
   */
  public record Entry(
      Instant seen,
      boolean settled,
      Optional<StepCheck> check,
      List<String> enforcedIn,
      Map<String, List<Tally>> tallies) {
    public Entry checking(Optional<StepCheck> other) {
      return new Entry(
          seen,
          true,
          other,
          other.isEmpty() ? List.of() : enforcedIn,
          other.equals(check) ? tallies : Map.of());
    }

    public Entry enforcedIn(List<String> sources) {
      return new Entry(seen, settled, check, sources, tallies);
    }

    public Entry counting(Optional<StepCheck> by, Map<String, List<Tally>> more) {
      Map<String, List<Tally>> all = new TreeMap<>(by.equals(check) ? tallies : Map.of());
      all.putAll(more);
      all.entrySet().stream()
          .sorted(
              Comparator.comparing(
                      (Map.Entry<String, List<Tally>> each) -> each.getValue().get(0).time())
                  .reversed())
          .skip(MOST_SESSIONS)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(all::remove);
      return new Entry(seen, settled, by, enforcedIn, all);
    }
  }

  private record Stored(boolean watched, Map<String, String> keys, Map<String, Entry> rules) {}

  private static final Binding<Stored> STORED =
      new Binding<>(Stored.class)
          .nested(
              "rules",
              new Binding<>(Entry.class)
                  .nested("check", StepCheck::of, StepCheck::json)
                  .nested("tallies", new Binding<>(Tally.class)));

  private final StoredFile file;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<String, String> keys = new TreeMap<>();
  private final Instant now;
  private boolean watched;
  private boolean changed;

  private CheckBook(StoredFile file, Stored stored, Instant now) {
    this.file = file;
    this.now = stored.watched() ? now : Instant.EPOCH;
    watched = stored.watched();
    keys.putAll(stored.keys());
    entries.putAll(stored.rules());
  }

  public static CheckBook open(StateFolder state, Instant now) throws IOException {
    StoredFile file = state.preciousFile("checks.json", "skillopt.checks", 1);
    return new CheckBook(
        file, file.read(STORED::read).orElse(new Stored(false, Map.of(), Map.of())), now);
  }

  /** Notes that a night has seen the rules, so that any which comes later has a date. */
  public void markWatched() {
    changed |= !watched;
    watched = true;
  }

  /** Returns the id under which a rule's entry stands: that of its first wording. */
  public String keyOf(String id) {
    return keys.getOrDefault(id, id);
  }

  /** Returns whether {@link #file} has been told of a rule. */
  public boolean isFiled(String id) {
    return keys.containsKey(id);
  }

  /** Has a rule share the entry of another, or keep its own if that is itself. */
  public void file(String id, String other) {
    keys.put(id, keyOf(other));
    changed = true;
  }

  /** Returns a rule's entry, or that of one which is seen just now. */
  public Entry of(String id) {
    return entries.getOrDefault(
        keyOf(id), new Entry(now, false, Optional.empty(), List.of(), Map.of()));
  }

  public void put(String id, Entry entry) {
    changed |= !entry.equals(entries.put(keyOf(id), entry));
  }

  /** Drops what was counted in one session. */
  public void forget(String session) {
    for (Map.Entry<String, Entry> each : entries.entrySet()) {
      Entry entry = each.getValue();
      Map<String, List<Tally>> rest = new TreeMap<>(entry.tallies());
      changed |= rest.remove(session) != null;
      each.setValue(
          new Entry(entry.seen(), entry.settled(), entry.check(), entry.enforcedIn(), rest));
    }
  }

  /** Returns the keys of the rules that an agent is held to. */
  public List<String> enforced() {
    return entries.keySet().stream().filter(id -> !of(id).enforcedIn().isEmpty()).toList();
  }

  public void save() throws IOException {
    if (changed) {
      file.write(STORED.write(new Stored(watched, keys, entries)));
      changed = false;
    }
  }
}
