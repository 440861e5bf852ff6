package io.skillopt.internal.mine;

import io.skillopt.support.text.TermSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** What an instruction is about, and which named things it is for and against. */
record Stance(Set<String> terms, TermSet gist, Set<String> preferred, Set<String> avoided) {
  private static final double SHARED_WEIGHT = 0.8;
  private static final double SHARED_SHARE = 0.55;
  private static final double SHARE_WITH_SAME_CHOICE = 0.5;
  private static final double LIKENESS = 0.4;

  static Stance of(String instruction) {
    Set<String> preferred = new HashSet<>();
    Set<String> avoided = new HashSet<>();
    for (Sentence sentence : CueMessage.of(instruction).sentences()) {
      preferred.addAll(sentence.named(Cue.PREFER));
      avoided.addAll(sentence.named(Cue.AVOID));
    }
    preferred.removeAll(avoided);
    Set<String> terms = Gist.of(instruction);
    return new Stance(terms, TermSet.of(terms), preferred, avoided);
  }

  /** Returns how surely the two say the same thing: 0 if they do not, and up to 1. */
  double agreement(Stance other) {
    if (clashes(other)) {
      return 0;
    }
    double shared = gist.sharedWeight(other.gist);
    double least = Math.min(gist.weight(), other.gist.weight());
    double share = shared == 0 ? 0 : shared / least;

    boolean same = terms.equals(other.terms);
    boolean sameChoice =
        !Collections.disjoint(preferred, other.terms)
            || !Collections.disjoint(other.preferred, terms);
    return same
            || (sameChoice && share >= SHARE_WITH_SAME_CHOICE)
            || (shared >= SHARED_WEIGHT
                && share >= SHARED_SHARE
                && gist.cosine(other.gist) >= LIKENESS)
        ? share
        : 0;
  }

  /** Returns whether both cannot be obeyed. */
  boolean clashes(Stance other) {
    return contradicts(other) || other.contradicts(this);
  }

  private boolean contradicts(Stance other) {
    return !Collections.disjoint(preferred, other.avoided);
  }
}
