package io.skillopt.internal.learn.gate;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.GateProvider;

/** Provides the default gate. */
@AutoService(GateProvider.class)
public final class PairedGateProvider implements GateProvider {
  @Override
  public String name() {
    return "paired";
  }

  @Override
  public String description() {
    return "Accepts what a task-by-task test proves; noise passes at most 5% of the time.";
  }

  @Override
  public Gate create(Context context) {
    return new PairedGate();
  }
}
