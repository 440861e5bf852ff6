package io.skillopt.internal.domain;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;

/** How the rules that an agent loads have fared. It counts, and claims no cause. */
public record Audit(List<Entry> rules, List<MissingPath> missing) {
  public static final Audit NONE = new Audit(List.of(), List.of());

  /** What the counts since a rule was written say. */
  public enum Verdict {
    BROKEN,
    KEPT,
    NO_CHANCE_YET;

    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** How often a rule was said, and how many steps could have broken it and did. */
  public record Counts(int said, int chances, int violations) {
    public static final Counts ZERO = new Counts(0, 0, 0);

    public Counts plus(Counts other) {
      return new Counts(said + other.said, chances + other.chances, violations + other.violations);
    }
  }

  /** A step that broke a check. */
  public record Firing(String session, Instant time, String step) {}

  /** A path that an item of an instruction file names, and that is not there. */
  public record MissingPath(Path file, String path) {}

  /**
   * One rule, learned or hand-written.
   *
   * @param written empty for a line that was there before the first night
   * @param weeks by their Mondays, in UTC
   * @param firings the latest few
   */
  public record Entry(
      String id,
      String text,
      Path file,
      boolean learned,
      Optional<Instant> written,
      Optional<StepCheck> check,
      boolean enforced,
      Counts before,
      Counts after,
      SortedMap<LocalDate, Counts> weeks,
      List<Firing> firings) {
    public Verdict verdict() {
      return after.violations() + after.said() > 0
          ? Verdict.BROKEN
          : after.chances() > 0 ? Verdict.KEPT : Verdict.NO_CHANCE_YET;
    }
  }

  /** Returns the rules of which anything is known. */
  public List<Entry> telling() {
    return rules.stream()
        .filter(rule -> rule.verdict() != Verdict.NO_CHANCE_YET || rule.check().isPresent())
        .toList();
  }
}
