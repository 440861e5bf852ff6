package io.skillopt.support.text;

import java.util.Arrays;
import java.util.Set;

/**
 * A set of terms as sorted hashes, for comparing many texts quickly. Each hash carries the term's
 * weight in its low bits: a word that half of all programming requests use says less than a name.
 */
public final class TermSet {
  private static final int COMMON = 0;
  private static final int PAIR = 1;
  private static final int RARE = 2;
  private static final double[] WEIGHTS = {0.4, 0.5, 1};

  private static final Set<String> COMMON_TERMS =
      Terms.of(
          """
          add added api app branch bug build call change check class code command commit config
          create data default delete directory done error field file find fix folder function get
          go good help issue line list look made make method module name need new next old one
          project put ran read remove repo repository return run script see service set show source
          start step test thing time try type update use used using value version want way work
          write wrote 一下 已经 可以 一 加 改 写 跑 下 里 上 已 好""");

  private final int[] hashes;
  private final double weight;

  private TermSet(int[] hashes) {
    this.hashes = hashes;
    double sum = 0;
    for (int hash : hashes) {
      sum += WEIGHTS[hash & 3];
    }
    weight = sum;
  }

  public static TermSet of(String text) {
    return of(Terms.of(text));
  }

  public static TermSet of(Set<String> terms) {
    int[] hashes = new int[terms.size()];
    int next = 0;
    for (String term : terms) {
      int kind = isCommon(term) ? COMMON : Terms.isUnspaced(term.charAt(0)) ? PAIR : RARE;
      hashes[next++] = ((term.hashCode() * 0x9E3779B1) << 2) | kind;
    }
    Arrays.sort(hashes);
    return new TermSet(hashes);
  }

  /** Returns whether a term turns up in programming requests of every kind. */
  public static boolean isCommon(String term) {
    return COMMON_TERMS.contains(term);
  }

  public int size() {
    return hashes.length;
  }

  public double weight() {
    return weight;
  }

  /** Returns the weight of the terms that both have. */
  public double sharedWeight(TermSet other) {
    return shared(other, true);
  }

  /** Returns the share of all their terms that both have, whatever their weight. */
  public double jaccard(TermSet other) {
    double shared = shared(other, false);
    return shared == 0 ? 0 : shared / (hashes.length + other.hashes.length - shared);
  }

  /** Returns a weighted likeness from 0 to 1 that is fair to texts of different lengths. */
  public double cosine(TermSet other) {
    double shared = sharedWeight(other);
    return shared == 0 ? 0 : shared / Math.sqrt(weight * other.weight);
  }

  int hash(int index) {
    return hashes[index];
  }

  private double shared(TermSet other, boolean weighted) {
    double sum = 0;
    int mine = 0;
    int theirs = 0;
    while (mine < hashes.length && theirs < other.hashes.length) {
      if (hashes[mine] < other.hashes[theirs]) {
        mine++;
      } else if (hashes[mine] > other.hashes[theirs]) {
        theirs++;
      } else {
        sum += weighted ? WEIGHTS[hashes[mine] & 3] : 1;
        mine++;
        theirs++;
      }
    }
    return sum;
  }
}
