package io.skillopt.internal.learn.gate;

import io.skillopt.api.gate.Gate;
import io.skillopt.testkit.GateContract;

class PairedGateContractTest extends GateContract {
  @Override
  protected Gate gate() {
    return new PairedGate();
  }
}
