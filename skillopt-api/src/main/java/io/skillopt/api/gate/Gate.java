package io.skillopt.api.gate;

/** Decides whether held-out tasks prove a candidate. A pure function of its evidence. */
@FunctionalInterface
public interface Gate {
  /** Returns the verdict. It is asked again after each round of repeats while undecided. */
  Verdict decide(Evidence evidence);
}
