package com.example.modular;

import io.skillopt.api.Context;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.GateProvider;
import io.skillopt.api.gate.Verdict;

/** A gate that leaves every decision to a person. */
public final class CautiousGate implements GateProvider {
  @Override
  public String name() {
    return "cautious";
  }

  @Override
  public Gate create(Context context) {
    return evidence -> Verdict.undecided("a person decides");
  }
}
