package io.skillopt.internal.llm;

/** How far a batch of calls has come, and the night's calls and tokens so far. */
public record Spending(String stage, int done, int asked, long calls, long tokens) {
  public double share() {
    return (double) done / asked;
  }
}
