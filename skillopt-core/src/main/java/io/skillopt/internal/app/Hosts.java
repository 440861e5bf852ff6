package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.evaluate.Scorer;
import io.skillopt.internal.llm.Spending;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.Settings;
import io.skillopt.internal.settings.Surroundings;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Host}. */
public final class Hosts {
  private Hosts() {}

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Nothing is read until {@link #build}, which may be called again. There is no environment by
   * default.
   */
  public static final class Builder {
    private static final String CUSTOM = "custom";
    private static final String MEMORY_SHARED = "memory_shared";

    final List<Map.Entry<String, Object>> settings = new ArrayList<>();
    final Map<String, SessionSource> sources = new LinkedHashMap<>();
    final Map<String, Backend> backends = new HashMap<>();
    final List<RedactionRule> redactionRules = new ArrayList<>();

    /**
     * Stands for the identity of a backend that states none, so that no other host reuses its
     * answers.
     */
    String instance = Long.toHexString(ThreadLocalRandom.current().nextLong());

    boolean sharesLessons = true;
    @Nullable Gate gate;
    @Nullable Scorer judge;
    @Nullable MemoryStore memoryStore;
    @Nullable Executor executor;
    @Nullable Plugins plugins;
    @Nullable Clock clock;
    Consumer<String> progress = message -> log(Level.DEBUG, message);
    Consumer<String> warnings = message -> log(Level.WARNING, message);
    Consumer<Spending> spending = spent -> {};
    private @Nullable Path home;
    private Path workingDirectory = Path.of("");
    private Map<String, String> environment = Map.of();
    private ClassLoader classLoader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Hosts.class.getClassLoader());
    private boolean readConfigFiles = true;
    private String tenant = "";

    private Builder() {}

    private static void log(Level level, String message) {
      System.getLogger("io.skillopt").log(level, message);
    }

    /** Sets the home; by default the given environment's {@code HOME}, else the JVM's. */
    public Builder home(Path home) {
      this.home = home;
      return this;
    }

    /** Sets the default project, which is also where relative paths in settings start. */
    public Builder workingDirectory(Path workingDirectory) {
      this.workingDirectory = workingDirectory;
      return this;
    }

    public Builder environment(Map<String, String> environment) {
      this.environment = Map.copyOf(environment);
      return this;
    }

    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    public Builder classLoader(ClassLoader classLoader) {
      this.classLoader = classLoader;
      return this;
    }

    public Builder executor(Executor executor) {
      this.executor = executor;
      return this;
    }

    /** Sets a setting by its key or an alias, above every config file and variable. */
    public Builder setting(String key, Object value) {
      settings.add(Map.entry(key, value));
      return this;
    }

    /** Adds a source and chooses it, with any others that were added. */
    public Builder source(String name, SessionSource source) {
      sources.put(name, source);
      return setting(Keys.SOURCE.key(), List.copyOf(sources.keySet()));
    }

    public Builder backend(Backend backend) {
      return backend(CUSTOM, backend);
    }

    /** Chooses a backend for every role that is not given one of its own. */
    public Builder backend(String name, Backend backend) {
      backends.put(name, backend);
      return setting(Keys.BACKEND.key(), name);
    }

    public Builder targetBackend(Backend backend) {
      backends.put("custom_target", backend);
      return setting(Keys.TARGET_BACKEND.key(), "custom_target");
    }

    public Builder optimizerBackend(Backend backend) {
      backends.put("custom_optimizer", backend);
      return setting(Keys.OPTIMIZER_BACKEND.key(), "custom_optimizer");
    }

    public Builder gate(Gate gate) {
      this.gate = gate;
      return setting(Keys.GATE.key(), CUSTOM);
    }

    public Builder judge(Scorer judge) {
      this.judge = judge;
      return this;
    }

    public Builder memoryStore(MemoryStore memoryStore) {
      this.memoryStore = memoryStore;
      return this;
    }

    public Builder redactionRule(RedactionRule rule) {
      redactionRules.add(rule);
      return this;
    }

    public Builder progress(Consumer<String> progress) {
      this.progress = progress;
      return this;
    }

    public Builder spending(Consumer<Spending> spending) {
      this.spending = spending;
      return this;
    }

    public Builder warnings(Consumer<String> warnings) {
      this.warnings = warnings;
      return this;
    }

    /**
     * Keeps the project to itself: its very folder, even in a worktree, its lessons and its memory.
     */
    public Builder sharingNothing() {
      sharesLessons = false;
      return this;
    }

    /** Names the memory of a project whose path says nothing of whose it is. */
    public Builder tenant(String name) {
      tenant = name;
      return this;
    }

    public Builder readConfigFiles(boolean readConfigFiles) {
      this.readConfigFiles = readConfigFiles;
      return this;
    }

    /**
     * Shares plugins from {@link #loadPlugins}. Their owner reports their problems and closes them.
     */
    public Builder plugins(Plugins plugins) {
      this.plugins = plugins;
      return this;
    }

    /** Finds the plugins on the class path and in {@code plugin_dirs}. */
    public Plugins loadPlugins() {
      return new Plugins(classLoader, Settings.pluginFolders(surroundings(), settings));
    }

    /** Returns a builder that changes apart from this one. */
    public Builder copy() {
      Builder copy = new Builder();
      copy.settings.addAll(settings);
      copy.sources.putAll(sources);
      copy.backends.putAll(backends);
      copy.redactionRules.addAll(redactionRules);
      copy.instance = instance;
      copy.tenant = tenant;
      copy.sharesLessons = sharesLessons;
      copy.gate = gate;
      copy.judge = judge;
      copy.memoryStore = memoryStore;
      copy.executor = executor;
      copy.plugins = plugins;
      copy.clock = clock;
      copy.progress = progress;
      copy.spending = spending;
      copy.warnings = warnings;
      copy.home = home;
      copy.workingDirectory = workingDirectory;
      copy.environment = environment;
      copy.classLoader = classLoader;
      copy.readConfigFiles = readConfigFiles;
      return copy;
    }

    /**
     * Reads and checks the settings.
     *
     * @throws SkilloptException for a bad setting, or two plugins with one name
     */
    public Host build() {
      return build(ConcurrentHashMap.newKeySet());
    }

    Host build(Set<String> noticesGiven) {
      if (plugins != null) {
        return new Host(copyFor(plugins), plugins, false, noticesGiven);
      }
      Plugins own = loadPlugins();
      try {
        Host host = new Host(copyFor(own), own, true, noticesGiven);
        own.problems().forEach(host::warn);
        return host;
      } catch (RuntimeException e) {
        own.close();
        throw e;
      }
    }

    /** Tells the memory plugin, if there is one, not to share. A setting that was given wins. */
    private Builder copyFor(Plugins found) {
      Builder copy = copy();
      if (!sharesLessons && found.schema().find(MEMORY_SHARED).isPresent()) {
        copy.settings.add(0, Map.entry(MEMORY_SHARED, false));
        copy.settings.add(0, Map.entry("memory_tenant", tenant));
      }
      return copy;
    }

    Surroundings surroundings() {
      String variable = environment.getOrDefault("HOME", "");
      Path folder =
          home != null
              ? home
              : Path.of(variable.isBlank() ? System.getProperty("user.home") : variable);
      return new Surroundings(
          folder.toAbsolutePath().normalize(),
          workingDirectory.toAbsolutePath().normalize(),
          environment,
          readConfigFiles,
          /* findRepository= */ sharesLessons);
    }
  }
}
