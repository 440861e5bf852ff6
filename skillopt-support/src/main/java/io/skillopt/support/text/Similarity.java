package io.skillopt.support.text;

/** How alike two texts are. */
public final class Similarity {
  /** From this likeness on, two requests are one piece of evidence. */
  public static final double NEAR_DUPLICATE = 0.8;

  private Similarity() {}

  /** Returns the share of their terms that both have, from 0 to 1. */
  public static double of(String a, String b) {
    return !a.isBlank() && a.equals(b) ? 1 : TermSet.of(a).jaccard(TermSet.of(b));
  }
}
