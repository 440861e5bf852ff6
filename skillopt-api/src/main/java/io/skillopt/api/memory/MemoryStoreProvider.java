package io.skillopt.api.memory;

import io.skillopt.api.Provider;

/** Register one with {@code @AutoService(MemoryStoreProvider.class)} to add a memory store. */
public interface MemoryStoreProvider extends Provider<MemoryStore> {}
