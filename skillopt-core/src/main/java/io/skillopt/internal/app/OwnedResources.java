package io.skillopt.internal.app;

import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import io.skillopt.api.SkilloptException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The plugins and threads that a {@link Host} creates on first use, and must close. Thread-safe.
 */
final class OwnedResources {
  private final Map<Provider<?>, Object> created = new LinkedHashMap<>();
  private @Nullable ExecutorService executor;

  @SuppressWarnings("unchecked") // Each provider's entry is what that provider created.
  synchronized <T> Host.Named<T> plugin(Registry<T> registry, String name, Context context) {
    Provider<T> provider = registry.named(name);
    Object plugin = created.get(provider);
    if (plugin == null) {
      try {
        plugin = Objects.requireNonNull(provider.create(context), "create returned null");
      } catch (SkilloptException e) {
        throw e;
      } catch (RuntimeException | LinkageError e) {
        throw SkilloptException.failed(
            "plugin_failed",
            "the %s %s could not start: %s"
                .formatted(
                    registry.kind(), provider.name(), context.redactor().redact(e.toString())),
            e);
      }
      created.put(provider, plugin);
    }
    return new Host.Named<>(provider.name(), (T) plugin);
  }

  synchronized Executor executor() {
    if (executor == null) {
      executor =
          Executors.newCachedThreadPool(
              work -> {
                Thread thread = new Thread(work, "skillopt-worker");
                thread.setDaemon(true);
                return thread;
              });
    }
    return executor;
  }

  synchronized void close(Consumer<String> warnings) {
    if (executor != null) {
      executor.shutdownNow();
    }
    for (Map.Entry<Provider<?>, Object> entry : created.entrySet()) {
      if (entry.getValue() instanceof AutoCloseable plugin) {
        try {
          plugin.close();
        } catch (Exception e) {
          warnings.accept("the plugin " + entry.getKey().name() + " failed to close: " + e);
        }
      }
    }
    created.clear();
  }
}
