package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What is worth telling the writer of an entry that is nonetheless kept. */
final class Advice {
  private static final double NEAR_DUPLICATE = 0.7;

  private record Passing(Pattern pattern, String why) {
    Passing(String regex, String why) {
      this(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), why);
    }
  }

  private static final List<Passing> PASSING_STATE =
      List.of(
          new Passing(
              "(?:\\b(?:p?pid|process(?:[ _-]?id)?)|进程号?(?: ?id)?)(?: is| was)?[\\s:=#：是为]{0,4}\\d{2,}"
                  + "|/proc/\\d+|\\bkill (?:-\\w+ )?\\d{2,}",
              "a process id, which changes at every restart"),
          new Passing(
              "(?<![\\w.~/-])(?:/private|/var)?/tmp/\\S|/var/folders/|/dev/shm/\\S"
                  + "|\\\\Temp\\\\|%TE?MP%|\\$TMPDIR/",
              "a temporary path, which will be cleaned away"),
          new Passing(
              "\\b\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b"
                  + "|(?:\\b(?:session|request|trace|run|job|container|correlation)[ _-]?id|会话 ?id|请求 ?id)"
                  + "(?: is| was)?[\\s:=#：]{1,4}[\\w-]{0,40}\\d",
              "a one-time id, which will mean nothing in the next session"));

  private Advice() {}

  static List<String> on(
      MemoryEntry entry, Optional<MemoryEntry> replaced, Optional<MemoryEntry> twin) {
    List<String> advice = new ArrayList<>();
    for (Passing passing : PASSING_STATE) {
      if (passing.pattern().matcher(entry.topic() + "\n" + entry.content()).find()) {
        advice.add("passing state: this holds " + passing.why() + "; write how to find it instead");
      }
    }
    boolean newClaimOnOldEvidence =
        replaced
            .filter(old -> old.evidence().equals(entry.evidence()))
            .filter(old -> !old.content().equals(entry.content()))
            .isPresent();
    if (newClaimOnOldEvidence) {
      advice.add("the content changed but the evidence did not; give what showed the new claim");
    }
    twin.map(other -> other.type() + " \"" + other.name() + "\"")
        .ifPresent(
            other ->
                advice.add("near-duplicate of the " + other + "; keep one and archive the other"));
    return advice;
  }

  /**
   * Returns the live entry most like this one, if their topics are alike or their words overlap.
   */
  static Optional<MemoryEntry> twin(MemoryEntry entry, List<MemoryEntry> entries) {
    Set<String> topic = Terms.of(entry.topic());
    Set<String> content = Terms.of(entry.content());
    MemoryEntry closest = null;
    double best = NEAR_DUPLICATE;
    for (MemoryEntry other : entries) {
      if (other.isArchived()
          || (other.type().equals(entry.type()) && other.topic().equals(entry.topic()))) {
        continue;
      }
      if (other.type().equals(entry.type()) && Lookup.areAlike(other.topic(), entry.topic())) {
        return Optional.of(other);
      }
      // Alike topics make it likelier, but very short contents match by chance.
      double weight = Math.min(content.size(), 4) / 4.0;
      double overlap = overlap(content, Terms.of(other.content()));
      double likeness =
          Math.max(weight * overlap, (overlap + overlap(topic, Terms.of(other.topic()))) / 2);
      if (likeness >= best) {
        best = likeness;
        closest = other;
      }
    }
    return Optional.ofNullable(closest);
  }

  /** Dice's coefficient. */
  private static double overlap(Set<String> a, Set<String> b) {
    return 2.0 * a.stream().filter(b::contains).count() / Math.max(1, a.size() + b.size());
  }
}
