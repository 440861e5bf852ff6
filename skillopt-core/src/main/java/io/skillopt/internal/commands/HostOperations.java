package io.skillopt.internal.commands;

import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.store.StoreFileSystem;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds core's operations to a host, with a call's own settings on top. */
public final class HostOperations {
  public static final Parameter SOURCE =
      Parameter.text("source", "Whose sessions: dsh, claude, codex…").forSetting(Keys.SOURCE.key());
  public static final Parameter BACKEND =
      Parameter.text("backend", "Who answers: openai, claude, mock…")
          .forSetting(Keys.BACKEND.key());
  public static final Parameter MODEL =
      Parameter.text("model", "The model's name.").forSetting(Keys.MODEL.key());
  public static final Parameter MAX_TASKS =
      Parameter.integer("maxTasks", "Cap on tasks.").forSetting(Keys.MAX_TASKS.key());
  public static final Parameter PREFERENCES =
      Parameter.text("preferences", "How to word rules.").forSetting(Keys.PREFERENCES.key());

  /** An operation's work, given the host for this call. */
  @FunctionalInterface
  public interface Work {
    Result run(Host host, Arguments arguments) throws IOException, InterruptedException;
  }

  private HostOperations() {}

  /** Adds the parameters to the declaration, and applies those that stand for settings. */
  public static Operation bind(
      Host host, Operation.Builder declaration, List<Parameter> parameters, Work work) {
    // A tenant's model must not choose the machine's own histories, keys or agents.
    boolean tenant = host.context().project().getFileSystem() instanceof StoreFileSystem;
    for (Parameter parameter : parameters) {
      boolean choosesPlugin = List.of(SOURCE, BACKEND, MODEL).contains(parameter);
      declaration.parameter(tenant && choosesPlugin ? parameter.operatorOnly() : parameter);
    }
    return declaration.build(
        arguments -> {
          Map<String, Object> settings = new LinkedHashMap<>();
          for (Parameter parameter : parameters) {
            parameter
                .settingKey()
                .ifPresent(
                    key ->
                        arguments
                            .find(parameter.name())
                            .ifPresent(value -> settings.put(key, value)));
          }
          if (settings.isEmpty()) {
            return work.run(host, arguments);
          }
          try (Host forCall = host.with(settings)) {
            return work.run(forCall, arguments);
          }
        });
  }
}
