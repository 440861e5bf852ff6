package io.skillopt.api.operation;

import io.skillopt.api.Provider;
import java.util.List;

/**
 * Register one with {@code @AutoService(OperationProvider.class)} to add commands and tools. Hosts
 * create every provider's operations just to list them, so leave all work to the handlers.
 */
public interface OperationProvider extends Provider<List<Operation>> {}
