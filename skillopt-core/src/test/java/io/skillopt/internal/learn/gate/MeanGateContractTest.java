package io.skillopt.internal.learn.gate;

import io.skillopt.api.Context;
import io.skillopt.api.gate.Gate;
import io.skillopt.testkit.GateContract;
import java.nio.file.Path;

class MeanGateContractTest extends GateContract {
  @Override
  protected Gate gate() {
    return new MeanGateProvider()
        .create(Context.builder(Path.of("home"), Path.of("project")).build());
  }
}
