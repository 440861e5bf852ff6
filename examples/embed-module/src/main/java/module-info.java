/** A program with a plugin of its own, which skillopt finds by its name. */
module com.example.modular {
  requires io.skillopt.core;

  provides io.skillopt.api.gate.GateProvider with
      com.example.modular.CautiousGate;
}
