package io.skillopt.internal.learn.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.gate.Verdict;
import io.skillopt.internal.domain.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.BinomialTest;
import org.junit.jupiter.api.Test;

class PairedGateTest {
  private final Gate gate = new PairedGate();

  private static List<Pair> pairs(int better, int same, int worse) {
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < better + same + worse; i++) {
      pairs.add(
          Pair.of(
              "t" + i, List.of(i < better ? 0.0 : 1.0), List.of(i < better + same ? 1.0 : 0.0)));
    }
    return pairs;
  }

  private Verdict once(List<Pair> pairs) {
    return gate.decide(Evidence.builder().round(pairs).build());
  }

  @Test
  void twoWinsAreUndecidedAndTheNumberItAsksForIsEnough() {
    Verdict verdict = once(pairs(2, 0, 0));
    assertThat(verdict.reason())
        .isEqualTo("better on 2 of 2 held-out tasks, worse on none; needs about 4 more");
    assertThat(verdict.errorSpent()).isZero();
    assertThat(once(pairs(1 + verdict.tasksNeeded(), 0, 0)).isAccepted()).isFalse();
    assertThat(once(pairs(2 + verdict.tasksNeeded(), 0, 0)).isAccepted()).isTrue();
  }

  @Test
  void repeatsOfTheSameAnswerProveNothing() {
    List<Pair> pairs =
        IntStream.range(0, 3)
            .mapToObj(
                i -> Pair.of("t" + i, Collections.nCopies(8, 0.0), Collections.nCopies(8, 1.0)))
            .toList();
    assertThat(once(pairs).isAccepted()).isFalse();
  }

  @Test
  void onlyHarmOrAFairTrialRejects() {
    assertThat(once(pairs(0, 0, 5)).reason()).startsWith("it does harm");
    assertThat(once(pairs(3, 8, 3)).reason()).startsWith("no gain");
    assertThat(once(pairs(0, 2, 1)).isRejected()).isFalse();
    assertThat(once(pairs(2, 12, 0)).isRejected()).isFalse();
    assertThat(once(List.of()).tasksNeeded()).isEqualTo(6);
  }

  @Test
  void harmToUnrelatedTasksOverridesAProof() {
    Evidence.Builder evidence = Evidence.builder().round(pairs(12, 0, 0)).unrelated(pairs(0, 2, 2));
    assertThat(gate.decide(evidence.remaining(2).build()).toString()).startsWith("undecided");
    assertThat(gate.decide(evidence.remaining(0).build()).isRejected()).isTrue();
  }

  @Test
  void onWinsAndLossesAloneItIsTheSignTest() {
    for (int tasks = 1; tasks <= 14; tasks++) {
      for (int wins = 0; wins <= tasks; wins++) {
        int better = wins;
        double[][] differences = {
          IntStream.range(0, tasks).mapToDouble(i -> i < better ? 1 : -1).toArray()
        };
        double p =
            BinomialTest.withDefaults()
                .with(AlternativeHypothesis.GREATER_THAN)
                .test(tasks, wins, 0.5)
                .getPValue();
        assertThat(SignFlip.passes(differences, new double[] {0.03})).isEqualTo(p <= 0.03);
      }
    }
  }

  @Test
  void aUselessRuleRarelyPassesEvenWhenRetriedNightAfterNight() {
    Random random = new Random(7);
    int lives = 600;
    long accepted =
        IntStream.range(0, lives)
            .filter(life -> acceptedOver(random, rate -> rate, 4, 6, 8, 10, 12))
            .count();
    assertThat(accepted).isLessThanOrEqualTo(lives * 5 / 100);
  }

  @Test
  void aRuleThatHelpsNearlyAlwaysPasses() {
    Random random = new Random(7);
    long accepted =
        IntStream.range(0, 60)
            .filter(life -> acceptedOver(random, rate -> Math.min(1, rate + 0.4), 12))
            .count();
    assertThat(accepted).isGreaterThanOrEqualTo(54);
  }

  /** Plays one candidate's life, with this many held-out tasks on each night. */
  private boolean acceptedOver(Random random, DoubleUnaryOperator effect, int... nights) {
    double[] rates = random.doubles(nights[nights.length - 1], 0.2, 0.7).toArray();
    double spent = 0;
    for (int tasks : nights) {
      List<List<Double>> before =
          Arrays.stream(rates).mapToObj(rate -> draws(random, rate)).toList();
      List<List<Double>> after =
          Arrays.stream(rates).mapToObj(rate -> draws(random, effect.applyAsDouble(rate))).toList();
      Evidence.Builder evidence = Evidence.builder().errorSpent(spent);
      Verdict verdict = Verdict.undecided("");
      for (int round = 0; round < 4 && verdict.tasksNeeded() == 0; round++) {
        int repeats = 1 << round;
        evidence.round(
            IntStream.range(0, tasks)
                .mapToObj(
                    i ->
                        Pair.of(
                            "t" + i,
                            before.get(i).subList(0, repeats),
                            after.get(i).subList(0, repeats)))
                .toList());
        verdict = gate.decide(evidence.remaining(3 - round).build());
        if (verdict.isAccepted() || verdict.isRejected()) {
          return verdict.isAccepted();
        }
      }
      spent += verdict.errorSpent();
    }
    return false;
  }

  private static List<Double> draws(Random random, double rate) {
    return random.doubles(8).mapToObj(draw -> draw < rate ? 1.0 : 0.0).toList();
  }

  @Test
  void aFewTasksThatAgreeGiveAWideInterval() {
    Trial.Gain few = Tally.gain(pairs(2, 0, 0));
    Trial.Gain many = Tally.gain(pairs(20, 0, 0));
    assertThat(few.low()).isNegative();
    assertThat(many.low()).isGreaterThan(0.7);
    assertThat(many.high()).isEqualTo(1);
  }
}
