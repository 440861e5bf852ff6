package io.skillopt.internal.host;

import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.config.Places;
import io.skillopt.internal.config.Settings;
import io.skillopt.internal.config.Surroundings;
import io.skillopt.internal.harvest.Harvester;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.judge.Scorer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The host that {@link Hosts} builds. Thread-safe. */
final class ConfiguredHost implements Host {
  private final Hosts.Builder given;
  private final Plugins plugins;
  private final boolean ownsPlugins;
  private final Set<String> noticesGiven;
  private final Surroundings around;
  private final Settings settings;
  private final Context context;
  private final Map<Provider<?>, Object> created = new LinkedHashMap<>();
  private @Nullable ExecutorService ownExecutor;

  ConfiguredHost(
      Hosts.Builder given, Plugins plugins, boolean ownsPlugins, Set<String> noticesGiven) {
    this.given = given;
    this.plugins = plugins;
    this.ownsPlugins = ownsPlugins;
    this.noticesGiven = noticesGiven;
    around = given.surroundings();

    settings = new Settings(plugins.schema(), around, given.settings);
    Context.Builder builder =
        Context.builder(around.home(), settings.project())
            .environment(around.environment())
            .clock(given.clock != null ? given.clock : Clock.system(ZoneId.systemDefault()))
            .redactor(redactor(given.redactionRules, settings))
            .backend(() -> Calls.forPlugins(this))
            .sessions(() -> Harvester.recent(this))
            .memoryStore(this::memoryStore);
    settings.values().forEach(builder::setting);
    context = builder.build();
    settings.notices().stream().filter(noticesGiven::add).forEach(this::warn);
  }

  private static Redactor redactor(List<RedactionRule> rules, Settings settings) {
    Redactor redactor = Redactor.standard();
    for (RedactionRule rule : rules) {
      redactor = redactor.with(rule);
    }
    List<String> patterns =
        Keys.REDACT_PATTERNS.parse(
            settings.values().getOrDefault(Keys.REDACT_PATTERNS.key(), List.of()));
    for (int i = 0; i < patterns.size(); i++) {
      String place =
          "item " + (i + 1) + " of redact_patterns (" + settings.origin(Keys.REDACT_PATTERNS) + ")";
      redactor = redactor.with(new PatternRule(patterns.get(i), place));
    }
    return redactor;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public Path workingDirectory() {
    return around.workingDirectory();
  }

  @Override
  public Plugins plugins() {
    return plugins;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /** Two paths to one project share a folder, and with it the lock and the cursor. */
  @Override
  public Path stateDir() {
    Path project;
    try {
      project = Places.real(context.project());
    } catch (IOException e) {
      throw SkilloptException.failed(
          "invalid_project", "cannot reach the project " + context.project(), e);
    }
    String name = String.valueOf(project.getFileName()).replaceAll("[^A-Za-z0-9_-]+", "_");
    return context
        .get(Keys.STATE_DIR)
        .resolve("projects")
        .resolve(
            name.substring(0, Math.min(40, name.length()))
                + "-"
                + Hashes.sha256(project.toString()).substring(0, 12));
  }

  @Override
  public List<Named<SessionSource>> sources() {
    Map<String, Named<SessionSource>> chosen = new LinkedHashMap<>();
    for (String name : sourceNames()) {
      SessionSource instance = given.sources.get(name);
      Named<SessionSource> source =
          instance == null ? create(plugins.sources(), name) : new Named<>(name, instance);
      chosen.putIfAbsent(source.name(), source);
    }
    return List.copyOf(chosen.values());
  }

  private List<String> sourceNames() {
    List<String> names = new ArrayList<>();
    for (String name : context.get(Keys.SOURCE)) {
      if (name.equalsIgnoreCase("auto")) {
        Stream.of("codex", "claude").filter(plugins.sources()::has).forEach(names::add);
      } else {
        names.add(name);
      }
    }
    if (names.isEmpty()) {
      throw SkilloptException.refused(
          "unknown_source", "transcript_source names no installed source");
    }
    return names;
  }

  @Override
  public boolean firstSourceOnly() {
    return context.get(Keys.SOURCE).stream().allMatch("auto"::equalsIgnoreCase);
  }

  @Override
  public Chosen target() {
    return backend(Keys.TARGET_BACKEND, Keys.TARGET_MODEL);
  }

  @Override
  public Chosen optimizer() {
    return backend(Keys.OPTIMIZER_BACKEND, Keys.OPTIMIZER_MODEL);
  }

  private Chosen backend(Setting<String> roleBackend, Setting<String> roleModel) {
    String general = context.get(Keys.BACKEND);
    // An embedder's own backend is never displaced by a role in a config file.
    boolean embedded =
        given.backends.containsKey(general) && !settings.explicit().containsKey(roleBackend.key());
    String name = embedded ? general : context.find(roleBackend).orElse(general);
    String model = context.find(roleModel).or(() -> context.find(Keys.MODEL)).orElse("");
    Backend instance = given.backends.get(name);
    Named<Backend> backend =
        instance == null ? create(plugins.backends(), name) : new Named<>(name, instance);
    return new Chosen(backend.name(), model, backend.plugin());
  }

  @Override
  public Gate gate() {
    return given.gate != null
        ? given.gate
        : create(plugins.gates(), context.get(Keys.GATE)).plugin();
  }

  @Override
  public Optional<Scorer> ownJudge() {
    return Optional.ofNullable(given.judge);
  }

  private Optional<MemoryStore> memoryStore() {
    if (given.memoryStore != null) {
      return Optional.of(given.memoryStore);
    }
    List<String> installed =
        plugins.memoryStores().providers().stream().map(Provider::name).toList();
    Optional<String> name = context.find(Keys.MEMORY_STORE);
    if (name.isEmpty() && installed.size() > 1) {
      throw SkilloptException.refused(
          "invalid_config", "set memory_store to one of " + String.join(", ", installed));
    }
    return name.or(() -> installed.stream().findFirst())
        .map(chosen -> create(plugins.memoryStores(), chosen).plugin());
  }

  @SuppressWarnings("unchecked") // Each provider's entry is what that provider created.
  private synchronized <T> Named<T> create(Registry<T> registry, String name) {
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
            "the "
                + registry.kind()
                + " "
                + provider.name()
                + " could not start: "
                + context.redactor().redact(e.toString()),
            e);
      }
      created.put(provider, plugin);
    }
    return new Named<>(provider.name(), (T) plugin);
  }

  @Override
  public synchronized Executor executor() {
    if (given.executor != null) {
      return given.executor;
    }
    if (ownExecutor == null) {
      ownExecutor =
          Executors.newCachedThreadPool(
              work -> {
                Thread thread = new Thread(work, "skillopt-worker");
                thread.setDaemon(true);
                return thread;
              });
    }
    return ownExecutor;
  }

  @Override
  public void progress(String message) {
    given.progress.accept(context.redactor().redact(message).text());
  }

  @Override
  public void warn(String message) {
    given.warnings.accept(context.redactor().redact(message).text());
  }

  @Override
  public Map<String, Object> explicitSettings() {
    return settings.explicit();
  }

  @Override
  public Host with(Map<String, ?> more) {
    Hosts.Builder builder = given.copy().plugins(plugins);
    more.forEach(builder::setting);
    return builder.build(noticesGiven);
  }

  @Override
  public synchronized void close() {
    if (ownExecutor != null) {
      ownExecutor.shutdownNow();
    }
    for (Map.Entry<Provider<?>, Object> entry : created.entrySet()) {
      if (entry.getValue() instanceof AutoCloseable plugin) {
        try {
          plugin.close();
        } catch (Exception e) {
          warn("the plugin " + entry.getKey().name() + " failed to close: " + e);
        }
      }
    }
    created.clear();
    if (ownsPlugins) {
      plugins.close();
    }
  }
}
