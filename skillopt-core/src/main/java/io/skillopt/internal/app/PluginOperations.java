package io.skillopt.internal.app;

import io.skillopt.api.Provider;
import io.skillopt.api.operation.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The operations that plugins add. */
public final class PluginOperations {
  private PluginOperations() {}

  /** Returns them, bound to a host. A provider that fails is named and left out. */
  public static List<Operation> of(Host host) {
    List<Operation> all = new ArrayList<>();
    for (Provider<List<Operation>> provider : host.plugins().operations().providers()) {
      try {
        all.addAll(provider.create(host.context()));
      } catch (RuntimeException | LinkageError e) {
        host.warn("the operations of the plugin " + provider.name() + " failed to load: " + e);
      }
    }
    return all;
  }

  public static Optional<Operation> named(Host host, String name) {
    return of(host).stream().filter(operation -> operation.name().equals(name)).findFirst();
  }
}
