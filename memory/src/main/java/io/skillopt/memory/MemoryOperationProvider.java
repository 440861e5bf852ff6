package io.skillopt.memory;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import java.util.List;

/** Provides the {@code memory_*} operations, on whichever store the context has. */
@AutoService(OperationProvider.class)
public final class MemoryOperationProvider implements OperationProvider {
  @Override
  public String name() {
    return "memory";
  }

  @Override
  public String description() {
    return "Read, write and search the agent's long-term memory.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(Scope.SHARED, Scope.TENANT);
  }

  @Override
  public List<Operation> create(Context context) {
    return List.of(
        ReadOperations.list(context),
        ReadOperations.read(context),
        WriteOperation.declare(context),
        IndexOperation.declare(context),
        ReadOperations.search(context),
        VersionOperations.history(context),
        VersionOperations.archive(context),
        VersionOperations.rollback(context));
  }
}
