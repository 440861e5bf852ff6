package io.skillopt.api.backend;

import io.skillopt.api.Provider;

/** Register one with {@code @AutoService(BackendProvider.class)} to add a backend. */
public interface BackendProvider extends Provider<Backend> {}
