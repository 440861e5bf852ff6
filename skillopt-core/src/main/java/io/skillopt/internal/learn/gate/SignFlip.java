package io.skillopt.internal.learn.gate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * A one-sided sign-flip test, looked at after several rounds.
 *
 * <p>If the candidate changes nothing, swapping its scores with the baseline's on any task is as
 * likely as not, so each pattern of signs is as likely as the observed one. Every round strikes out
 * the patterns with the largest sums, until the share struck out so far reaches that round's level.
 * The test passes when the observed pattern is struck out, which by symmetry happens with at most
 * the last level's chance, however the rounds are correlated.
 */
final class SignFlip {
  /** Up to this many tasks every pattern is tried; beyond, as many patterns drawn at random. */
  private static final int EXACT_TASKS = 14;

  private static final double TIE = 1e-9;

  private SignFlip() {}

  /**
   * Returns whether the differences are too large for chance.
   *
   * @param rounds each round's difference for each task, the tasks in the same order
   * @param levels for each round, the error rate that may be spent up to and including it
   */
  static boolean passes(double[][] rounds, double[] levels) {
    int patterns = 1 << Math.min(rounds[0].length, EXACT_TASKS);
    BitSet struck = new BitSet(patterns);
    for (int round = 0; round < rounds.length; round++) {
      double[] sums = sums(rounds[round], patterns);
      struck.stream().forEach(pattern -> sums[pattern] = Double.NEGATIVE_INFINITY);
      int room = Math.max(0, (int) (levels[round] * patterns) - struck.cardinality());
      double[] sorted = sums.clone();
      Arrays.sort(sorted);
      double bar = sorted[patterns - 1 - room] + TIE;
      for (int pattern = 0; pattern < patterns; pattern++) {
        if (sums[pattern] > bar) {
          struck.set(pattern);
        }
      }
    }
    return struck.get(0);
  }

  /** Pattern 0 is the observed one. The seed is fixed, so each round sees the same patterns. */
  private static double[] sums(double[] differences, int patterns) {
    double[] sums = new double[patterns];
    SplittableRandom random = new SplittableRandom(1);
    boolean exact = differences.length <= EXACT_TASKS;
    for (int task = 0; task < differences.length; task++) {
      for (int pattern = 0; pattern < patterns; pattern++) {
        boolean flipped = exact ? (pattern >> task & 1) == 1 : pattern > 0 && random.nextBoolean();
        sums[pattern] += flipped ? -differences[task] : differences[task];
      }
    }
    return sums;
  }
}
