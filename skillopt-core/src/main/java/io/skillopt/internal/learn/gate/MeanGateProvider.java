package io.skillopt.internal.learn.gate;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.GateProvider;
import io.skillopt.api.gate.Verdict;

/** Provides SkillOpt-Sleep's rule: one sample of each task, and the mean must rise. */
@AutoService(GateProvider.class)
public final class MeanGateProvider implements GateProvider {
  @Override
  public String name() {
    return "mean";
  }

  @Override
  public String description() {
    return "Accepts whenever the held-out mean rises, as SkillOpt-Sleep does; noise often passes.";
  }

  @Override
  public Gate create(Context context) {
    return evidence -> {
      if (evidence.pairs().isEmpty()) {
        return Verdict.needsTasks(1, "no held-out task to try it on");
      }
      String tally = Tally.of(evidence.pairs());
      return evidence.pairs().stream().mapToDouble(Tally::difference).sum() > 1e-9
          ? Verdict.accept("the mean rose: " + tally)
          : Verdict.reject("the mean did not rise: " + tally);
    };
  }
}
