package io.skillopt.api.gate;

import io.skillopt.api.Provider;

/** Register one with {@code @AutoService(GateProvider.class)} to add a gate. */
public interface GateProvider extends Provider<Gate> {}
