package io.skillopt.api.memory;

/** An entry that a search found. */
public final class MemoryHit {
  private final MemoryEntry entry;
  private final double score;

  private MemoryHit(MemoryEntry entry, double score) {
    this.entry = entry;
    this.score = score;
  }

  /** Returns a hit. A higher score is a better match; scores compare within one search only. */
  public static MemoryHit of(MemoryEntry entry, double score) {
    return new MemoryHit(entry, score);
  }

  /** Returns the entry. */
  public MemoryEntry entry() {
    return entry;
  }

  /** Returns how well it matches. */
  public double score() {
    return score;
  }
}
