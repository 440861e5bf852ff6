package io.skillopt.api.source;

import io.skillopt.api.Provider;

/** Register one with {@code @AutoService(SessionSourceProvider.class)} to add a source. */
public interface SessionSourceProvider extends Provider<SessionSource> {}
