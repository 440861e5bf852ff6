package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Verdict;
import org.junit.jupiter.api.Test;

class GateContractTest {
  @Test
  void passesASoundGate() {
    assertThat(Suites.failures(Sound.class)).isEmpty();
  }

  @Test
  void failsAGateThatAcceptsATie() {
    assertThat(Suites.failures(AcceptingTies.class))
        .containsExactlyInAnyOrder(
            "acceptsNothingWithoutEvidence", "acceptsNoCandidateThatChangesNothing");
  }

  @Test
  void failsAGateThatRemembers() {
    assertThat(Suites.failures(Remembering.class)).contains("isAPureFunctionAndGivesReasons");
  }

  private static double gain(Evidence evidence) {
    return evidence.pairs().stream().mapToDouble(pair -> pair.candidate() - pair.baseline()).sum();
  }

  private static Verdict verdict(boolean better) {
    return better ? Verdict.accept("better") : Verdict.reject("no better");
  }

  static class Sound extends GateContract {
    @Override
    protected Gate gate() {
      return evidence -> verdict(gain(evidence) > 0);
    }
  }

  static class AcceptingTies extends GateContract {
    @Override
    protected Gate gate() {
      return evidence -> verdict(gain(evidence) >= 0);
    }
  }

  static class Remembering extends GateContract {
    private double best;

    @Override
    protected Gate gate() {
      return evidence -> {
        boolean record = gain(evidence) > best;
        best = Math.max(best, gain(evidence));
        return verdict(record);
      };
    }
  }
}
