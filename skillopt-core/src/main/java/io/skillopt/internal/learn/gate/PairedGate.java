package io.skillopt.internal.learn.gate;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Verdict;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The default gate. A candidate that changes nothing is accepted with a chance of at most 5%, over
 * all its rounds and all its nights together.
 *
 * <p>The task is the unit of evidence; repeats only sharpen a task's mean. With n held-out tasks
 * the candidate may have spent {@code 5% * n / (n + 9)} of error in its life, so new tasks, and
 * only they, buy it another try. Tonight's part is released a quarter each round. A night on which
 * too few tasks moved for any pattern of signs to pass spends nothing. Stopping a hopeless trial
 * early can only lower the error rate.
 */
final class PairedGate implements Gate {
  private static final double ERROR_RATE = 0.05;
  private static final double TASKS_FOR_HALF = 9;
  private static final int ROUNDS = 4;

  /** After each round, the standardised gain below which more repeats are unlikely to prove it. */
  private static final double[] HOPELESS = {-1e-9, 0.5, 1.1};

  /** A trial on this many tasks is a fair one, and below this standardised gain it showed none. */
  private static final int FAIR_TASKS = 8;

  private static final double NO_GAIN = 0.9;

  /** A mean loss on unrelated tasks that outlasts every repeat and counts as harm. */
  private static final double SIDE_EFFECT = -0.2;

  private static final int MOST_NEEDED = 99;

  @Override
  public Verdict decide(Evidence evidence) {
    int tasks = evidence.pairs().size();
    if (tasks == 0) {
      int more = tasksNeeded(0, 0, evidence.errorSpent());
      return Verdict.needsTasks(more, "no held-out task to try it on; needs about " + more);
    }
    int round = evidence.rounds().size();
    boolean last = evidence.remaining() == 0;
    double[][] rounds = differences(evidence);
    double[] now = rounds[round - 1];
    double allowance = allowance(tasks) - evidence.errorSpent();
    long moved =
        IntStream.range(0, now.length)
            .filter(task -> Arrays.stream(rounds).anyMatch(each -> each[task] != 0))
            .count();
    boolean testable = Math.pow(0.5, (double) moved) <= allowance;
    double spent = testable ? allowance : 0;
    String tally = Tally.of(evidence.pairs());

    if (testable && SignFlip.passes(rounds, levels(allowance, round, last))) {
      return unlessItHarmsOthers(evidence, tally).spending(spent);
    }
    double gain = standardised(now);
    if (gain < 0
        && SignFlip.passes(
            new double[][] {Arrays.stream(now).map(each -> -each).toArray()},
            new double[] {ERROR_RATE})) {
      return Verdict.harmful("it does harm: " + tally).spending(spent);
    }
    boolean over = last || gain < HOPELESS[Math.min(round, HOPELESS.length) - 1];
    if (over && tasks >= FAIR_TASKS && gain < NO_GAIN) {
      return Verdict.reject("no gain beyond noise: " + tally).spending(spent);
    }
    // While nothing is spent, when to stop may not depend on the signs.
    boolean stop = testable ? over : last || round > 1 || Math.pow(0.5, tasks) > allowance;
    if (!stop) {
      return Verdict.undecided(tally).spending(spent);
    }
    int more = tasksNeeded(tasks, gain, evidence.errorSpent() + spent);
    return Verdict.needsTasks(
            more, tally + "; needs " + (more == MOST_NEEDED ? "many" : "about " + more) + " more")
        .spending(spent);
  }

  private static Verdict unlessItHarmsOthers(Evidence evidence, String tally) {
    double change =
        evidence.unrelated().stream().mapToDouble(Tally::difference).average().orElse(0);
    if (change >= SIDE_EFFECT) {
      return Verdict.accept(tally);
    }
    String harm = tally + ", but unrelated tasks lost " + Math.round(-100 * change) + " points";
    return evidence.remaining() > 0 ? Verdict.undecided(harm) : Verdict.harmful(harm);
  }

  private static double allowance(int tasks) {
    return ERROR_RATE * tasks / (tasks + TASKS_FOR_HALF);
  }

  private static double[] levels(double allowance, int round, boolean last) {
    return IntStream.rangeClosed(1, round)
        .mapToDouble(
            each -> last && each == round ? allowance : allowance * Math.min(each, ROUNDS) / ROUNDS)
        .toArray();
  }

  /** A task that had no score yet in an earlier round differs by nothing there. */
  private static double[][] differences(Evidence evidence) {
    return evidence.rounds().stream()
        .map(
            round -> {
              Map<String, Double> byTask = new HashMap<>();
              round.forEach(pair -> byTask.put(pair.taskId(), Tally.difference(pair)));
              return evidence.pairs().stream()
                  .mapToDouble(pair -> byTask.getOrDefault(pair.taskId(), 0.0))
                  .toArray();
            })
        .toArray(double[][]::new);
  }

  /** Returns the sum of the differences in units of its spread under random signs. */
  private static double standardised(double[] differences) {
    double spread = Math.sqrt(Arrays.stream(differences).map(each -> each * each).sum());
    return spread == 0 ? 0 : Arrays.stream(differences).sum() / spread;
  }

  /**
   * Projects the gain so far onto more tasks. The squared standardised gain is the number of clean
   * wins that the evidence is worth, and each clean win halves the chance. With no gain yet, it
   * counts the clean wins that would be needed.
   */
  private static int tasksNeeded(int tasks, double gain, double spent) {
    for (int more = 1; more < MOST_NEEDED; more++) {
      double wins = gain > 0 ? gain * gain * (tasks + more) / tasks : more - gain * gain;
      if (Math.pow(0.5, wins) <= allowance(tasks + more) - spent) {
        return more;
      }
    }
    return MOST_NEEDED;
  }
}
