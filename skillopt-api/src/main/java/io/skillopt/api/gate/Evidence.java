package io.skillopt.api.gate;

import java.util.ArrayList;
import java.util.List;

/** What has been measured of one candidate tonight. Failed calls leave no trace in it. */
public final class Evidence {
  private final List<List<Pair>> rounds;
  private final List<Pair> unrelated;
  private final int remaining;
  private final double errorSpent;

  private Evidence(Builder builder) {
    rounds = List.copyOf(builder.rounds);
    unrelated = builder.unrelated;
    remaining = builder.remaining;
    errorSpent = builder.errorSpent;
  }

  /** Starts evidence. Hosts and tests do this; gates receive it. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the held-out tasks the candidate is meant to help, with all repeats so far. */
  public List<Pair> pairs() {
    return rounds.isEmpty() ? List.of() : rounds.get(rounds.size() - 1);
  }

  /** Returns what {@link #pairs()} was after each round, the present one last. */
  public List<List<Pair>> rounds() {
    return rounds;
  }

  /** Returns tasks the candidate should leave alone, sampled to check for harm. */
  public List<Pair> unrelated() {
    return unrelated;
  }

  /** Returns how many more rounds of repeats can be had tonight. */
  public int remaining() {
    return remaining;
  }

  /** Returns the sum of {@link Verdict#errorSpent()} over this candidate's earlier nights. */
  public double errorSpent() {
    return errorSpent;
  }

  /** Builds {@link Evidence}. */
  public static final class Builder {
    private final List<List<Pair>> rounds = new ArrayList<>();
    private List<Pair> unrelated = List.of();
    private int remaining;
    private double errorSpent;

    private Builder() {}

    /** Adds a round. Its pairs hold the repeats of the earlier rounds too. */
    public Builder round(List<Pair> pairs) {
      rounds.add(List.copyOf(pairs));
      return this;
    }

    /** Sets {@link Evidence#unrelated()}. */
    public Builder unrelated(List<Pair> pairs) {
      unrelated = List.copyOf(pairs);
      return this;
    }

    /** Sets {@link Evidence#remaining()}. */
    public Builder remaining(int remaining) {
      this.remaining = remaining;
      return this;
    }

    /** Sets {@link Evidence#errorSpent()}. */
    public Builder errorSpent(double errorSpent) {
      this.errorSpent = errorSpent;
      return this;
    }

    /** Returns the evidence. */
    public Evidence build() {
      return new Evidence(this);
    }
  }
}
