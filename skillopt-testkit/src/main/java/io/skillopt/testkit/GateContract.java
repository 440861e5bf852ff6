package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.gate.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the host expects of every {@link Gate}. Extend it in a test class. It does not measure how
 * often noise is accepted, which is each gate's own promise.
 */
public abstract class GateContract {
  /** For subclasses. */
  protected GateContract() {}

  /** Returns the gate. */
  protected abstract Gate gate();

  @Test
  void acceptsNothingWithoutEvidence() {
    assertThat(gate().decide(Evidence.builder().build()).isAccepted()).isFalse();
  }

  @Test
  void acceptsNoCandidateThatChangesNothing() {
    for (double score : new double[] {0, 0.5, 1}) {
      assertThat(verdicts(score, score)).noneMatch(Verdict::isAccepted);
    }
  }

  @Test
  void acceptsNoCandidateThatDoesHarm() {
    assertThat(verdicts(1, 0)).noneMatch(Verdict::isAccepted);
  }

  @Test
  void acceptsACandidateThatMendsEveryTask() {
    assertThat(verdicts(0, 1)).anyMatch(Verdict::isAccepted).noneMatch(Verdict::isRejected);
  }

  @Test
  void isAPureFunctionAndGivesReasons() {
    Gate gate = gate();
    Random random = new Random(1);
    List<Evidence> cases = Stream.generate(() -> noisy(random)).limit(40).toList();
    List<Verdict> first = cases.stream().map(gate::decide).toList();

    for (int i = cases.size() - 1; i >= 0; i--) {
      assertThat(gate.decide(cases.get(i))).usingRecursiveComparison().isEqualTo(first.get(i));
      assertThat(first.get(i).reason()).isNotBlank();
      assertThat(first.get(i).errorSpent()).isBetween(0.0, 1.0);
    }
  }

  /** Returns the verdicts after each of four rounds, on few and on many tasks. */
  private List<Verdict> verdicts(double baseline, double candidate) {
    List<Verdict> verdicts = new ArrayList<>();
    for (int tasks : new int[] {3, 30}) {
      Evidence.Builder evidence = Evidence.builder();
      for (int round = 1; round <= 4; round++) {
        List<Double> without = Collections.nCopies(round, baseline);
        List<Double> with = Collections.nCopies(round, candidate);
        evidence.round(
            IntStream.range(0, tasks).mapToObj(n -> Pair.of("t" + n, without, with)).toList());
        verdicts.add(gate().decide(evidence.remaining(4 - round).build()));
      }
    }
    return verdicts;
  }

  private static Evidence noisy(Random random) {
    Supplier<List<Double>> scores = () -> List.of(random.nextInt(3) / 2.0, random.nextInt(3) / 2.0);
    List<Pair> pairs =
        IntStream.rangeClosed(0, random.nextInt(12))
            .mapToObj(n -> Pair.of("t" + n, scores.get(), scores.get()))
            .toList();
    return Evidence.builder().round(pairs).remaining(random.nextInt(3)).build();
  }
}
