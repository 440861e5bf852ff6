package io.skillopt.internal.learn.gate;

import io.skillopt.api.gate.Pair;
import io.skillopt.internal.domain.Trial;
import java.util.List;

/** Sums up paired scores. */
public final class Tally {
  private static final double Z_95 = 1.96;

  private Tally() {}

  /** Returns the candidate's lead on a task, with rounding dust counted as none. */
  public static double difference(Pair pair) {
    double difference = pair.candidate() - pair.baseline();
    return Math.abs(difference) < 1e-9 ? 0 : difference;
  }

  static String of(List<Pair> pairs) {
    long better = pairs.stream().filter(pair -> difference(pair) > 0).count();
    long worse = pairs.stream().filter(pair -> difference(pair) < 0).count();
    return "better on "
        + better
        + " of "
        + pairs.size()
        + " held-out "
        + (pairs.size() == 1 ? "task" : "tasks")
        + ", worse on "
        + (worse == 0 ? "none" : worse);
  }

  /**
   * Returns the means, with a 95% interval for their difference. Two imaginary tasks are added,
   * half a win, half a loss and a tie (Agresti and Min's adjustment for paired proportions), so
   * that a few tasks that all agree do not look certain.
   */
  public static Trial.Gain gain(List<Pair> pairs) {
    double baseline = pairs.stream().mapToDouble(Pair::baseline).average().orElse(0);
    double candidate = pairs.stream().mapToDouble(Pair::candidate).average().orElse(0);
    double tasks = pairs.size() + 2.0;
    double mean = pairs.stream().mapToDouble(Tally::difference).sum() / tasks;
    double meanSquare =
        (pairs.stream().mapToDouble(pair -> Math.pow(difference(pair), 2)).sum() + 1) / tasks;
    double margin = Z_95 * Math.sqrt((meanSquare - mean * mean) / tasks);
    return new Trial.Gain(
        pairs.size(), baseline, candidate, Math.max(-1, mean - margin), Math.min(1, mean + margin));
  }
}
