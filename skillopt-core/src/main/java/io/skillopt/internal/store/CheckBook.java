package io.skillopt.internal.store;

import io.skillopt.internal.domain.StepCheck;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The checks of a project's rules, and their counts, which outlive the transcripts. It holds no
 * step.
 */
public final class CheckBook {
  private static final int MOST_TALLIES = 1000;

  /** What one session did under a check, from the time of its first chance. */
  public record Tally(Instant time, int chances, int violations) {}

  /**
   * What is kept for one rule.
   *
   * @param seen when a night first saw it; the epoch if the first night did
   * @param settled whether a model or the person has decided on its check
   * @param enforcedIn the sources whose agents are held to it
   * @param tallies by session
   */
  public record Entry(
      Instant seen,
      boolean settled,
      Optional<StepCheck> check,
      List<String> enforcedIn,
      Map<String, Tally> tallies) {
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

    public Entry counting(Map<String, Tally> more) {
      Map<String, Tally> all = new TreeMap<>(tallies);
      all.putAll(more);
      all.entrySet().stream()
          .sorted(
              Comparator.comparing((Map.Entry<String, Tally> each) -> each.getValue().time())
                  .reversed())
          .skip(MOST_TALLIES)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(all::remove);
      return new Entry(seen, settled, check, enforcedIn, all);
    }
  }

  private final StoredFile file;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Instant now;
  private boolean changed;

  private CheckBook(StoredFile file, Optional<Map<String, Entry>> stored, Instant now) {
    this.file = file;
    this.now = stored.isPresent() ? now : Instant.EPOCH;
    stored.ifPresent(entries::putAll);
  }

  public static CheckBook open(StateFolder state, Instant now) throws IOException {
    StoredFile file = state.preciousFile("checks.json", "skillopt.checks", 1);
    return new CheckBook(file, file.read(root -> byKey(root.get("rules"), CheckBook::read)), now);
  }

  /** Returns a rule's entry, or that of one which is seen just now. */
  public Entry of(String id) {
    return entries.getOrDefault(id, new Entry(now, false, Optional.empty(), List.of(), Map.of()));
  }

  public void put(String id, Entry entry) {
    changed |= !entry.equals(entries.put(id, entry));
  }

  /** Returns the ids of the rules that an agent is held to. */
  public List<String> enforced() {
    return entries.keySet().stream().filter(id -> !of(id).enforcedIn().isEmpty()).toList();
  }

  public void save() throws IOException {
    if (changed) {
      Map<String, Object> rules = new LinkedHashMap<>();
      entries.forEach((id, entry) -> rules.put(id, write(entry)));
      file.write(Map.of("rules", rules));
      changed = false;
    }
  }

  private static Object write(Entry entry) {
    Map<String, Object> tallies = new LinkedHashMap<>();
    entry
        .tallies()
        .forEach(
            (session, it) ->
                tallies.put(
                    session,
                    Json.object(
                        "time",
                        it.time(),
                        "chances",
                        it.chances(),
                        "violations",
                        it.violations())));
    return Json.object(
        "seen",
        entry.seen(),
        "settled",
        entry.settled(),
        "check",
        entry.check().map(StepCheck::json).orElse(null),
        "enforced_in",
        entry.enforcedIn(),
        "tallies",
        tallies);
  }

  private static Entry read(Node node) {
    return new Entry(
        node.get("seen").time(),
        node.get("settled").flag(),
        Optional.of(node.get("check")).filter(Node::isPresent).map(StepCheck::of),
        node.get("enforced_in").items(Node::text),
        byKey(
            node.get("tallies"),
            it ->
                new Tally(
                    it.get("time").time(),
                    it.get("chances").integer(),
                    it.get("violations").integer())));
  }

  private static <T> Map<String, T> byKey(Node object, Function<Node, T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    object.fields().forEach((key, node) -> values.put(key, reader.apply(node)));
    return values;
  }
}
