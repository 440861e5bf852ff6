package io.skillopt.api.gate;

import java.util.List;

/** One held-out task's scores without and with the candidate. Scores run from 0 to 1. */
public final class Pair {
  private final String taskId;
  private final List<Double> baseline;
  private final List<Double> candidate;

  private Pair(String taskId, List<Double> baseline, List<Double> candidate) {
    if (baseline.isEmpty() || baseline.size() != candidate.size()) {
      throw new IllegalArgumentException("a pair needs the same number of scores on each side");
    }
    this.taskId = taskId;
    this.baseline = List.copyOf(baseline);
    this.candidate = List.copyOf(candidate);
  }

  /** Returns a pair from its repeats, in the order they were made. */
  public static Pair of(String taskId, List<Double> baseline, List<Double> candidate) {
    return new Pair(taskId, baseline, candidate);
  }

  /** Returns the task's id. */
  public String taskId() {
    return taskId;
  }

  /** Returns each repeat's score without the candidate. */
  public List<Double> baselineScores() {
    return baseline;
  }

  /** Returns each repeat's score with the candidate. */
  public List<Double> candidateScores() {
    return candidate;
  }

  /** Returns the mean score without the candidate. */
  public double baseline() {
    return mean(baseline);
  }

  /** Returns the mean score with the candidate. */
  public double candidate() {
    return mean(candidate);
  }

  private static double mean(List<Double> scores) {
    return scores.stream().mapToDouble(Double::doubleValue).sum() / scores.size();
  }
}
