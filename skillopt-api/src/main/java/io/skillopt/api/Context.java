package io.skillopt.api;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that a plugin may know of its surroundings. Nothing else is read from the process, so one JVM
 * can serve many users and projects. Immutable and thread-safe.
 */
public final class Context {
  private final Path home;
  private final Path project;
  private final Map<String, Object> settings;
  private final Map<String, String> environment;
  private final Clock clock;
  private final Redactor redactor;
  private final Supplier<Optional<Backend>> backend;
  private final Supplier<List<SessionDigest>> sessions;
  private final Supplier<Optional<MemoryStore>> memoryStore;

  private final Supplier<Optional<AgentLayout>> layout;
  private final Function<String, List<Step>> steps;
  private final Path workingDirectory;

  private Context(Builder builder) {
    layout = builder.layout;
    steps = builder.steps;
    home = builder.home;
    project = builder.project;
    workingDirectory = builder.workingDirectory;
    settings = Map.copyOf(builder.settings);
    environment = builder.environment;
    clock = builder.clock;
    redactor = builder.redactor;
    backend = builder.backend;
    sessions = builder.sessions;
    memoryStore = builder.memoryStore;
  }

  /** Starts a context. Hosts and tests do this; plugins receive one. */
  public static Builder builder(Path home, Path project) {
    return new Builder(home, project);
  }

  /** Returns the user's home folder. */
  public Path home() {
    return home;
  }

  /** Returns the absolute folder of the project being served. */
  public Path project() {
    return project;
  }

  /**
   * Returns where the paths that an operator types start: the sub-folder or worktree that they work
   * in, or the project if they named it.
   */
  public Path workingDirectory() {
    return workingDirectory;
  }

  /** Returns the environment variables. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Returns an environment variable, unless it is unset or blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
  }

  /** Returns the clock. */
  public Clock clock() {
    return clock;
  }

  /** Returns the redactor, with the user's own rules. */
  public Redactor redactor() {
    return redactor;
  }

  /** Returns a setting's value or its default. Empty text counts as not set. */
  @SuppressWarnings("unchecked") // Only a Setting<Path> has a Path as its value.
  public <T> Optional<T> find(Setting<T> setting) {
    Object raw = settings.get(setting.key());
    for (String name : setting.environmentVariables()) {
      raw = raw == null || raw.equals("") ? variable(name).orElse(null) : raw;
    }
    Optional<T> value =
        raw == null || raw.equals("") ? setting.defaultValue() : Optional.of(setting.parse(raw));
    return value.map(found -> found instanceof Path path ? (T) resolve(path) : found);
  }

  /**
   * Returns a setting's value or its default.
   *
   * @throws SkilloptException if it has neither
   */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "invalid_config", "set " + setting.key() + ": " + setting.description()));
  }

  /** Makes a user's path absolute: {@code ~} is the home, and the rest starts at the project. */
  public Path resolve(Path path) {
    if (path.isAbsolute()) {
      return path.normalize();
    }
    Path tilde = path.getFileSystem().getPath("~");
    return (path.startsWith(tilde) ? home.resolve(tilde.relativize(path)) : project.resolve(path))
        .normalize();
  }

  /**
   * Returns the user's model behind the host's retries and budget, or empty when only a simulated
   * one is chosen. The host closes it.
   */
  public Optional<Backend> backend() {
    return backend.get();
  }

  /** Reads the project's recent sessions from the chosen sources: redacted, newest first. */
  public List<SessionDigest> sessions() {
    return sessions.get();
  }

  /** Returns the chosen memory store, if one is installed. The host closes it. */
  public Optional<MemoryStore> memoryStore() {
    return memoryStore.get();
  }

  /** Returns where the agent loads its files, if somebody has chosen a source. */
  public Optional<AgentLayout> layout() {
    return layout.get();
  }

  /**
   * Returns a session's steps, cleaned and redacted, or none unless the user has switched them on.
   */
  public List<Step> steps(String sessionId) {
    return steps.apply(sessionId);
  }

  /** Builds a {@link Context}. */
  public static final class Builder {
    private final Path home;
    private final Path project;
    private final Map<String, Object> settings = new HashMap<>();
    private Path workingDirectory;
    private Map<String, String> environment = Map.of();
    private Clock clock = Clock.systemUTC();
    private Redactor redactor = Redactor.standard();
    private Supplier<Optional<Backend>> backend = Optional::empty;
    private Supplier<List<SessionDigest>> sessions = List::of;
    private Supplier<Optional<MemoryStore>> memoryStore = Optional::empty;

    private Supplier<Optional<AgentLayout>> layout = Optional::empty;
    private Function<String, List<Step>> steps = id -> List.of();

    private Builder(Path home, Path project) {
      this.home = home.toAbsolutePath().normalize();
      this.project = project.toAbsolutePath().normalize();
      workingDirectory = this.project;
    }

    /** Sets {@link Context#workingDirectory()}, which is the project by default. */
    public Builder workingDirectory(Path folder) {
      workingDirectory = folder.toAbsolutePath().normalize();
      return this;
    }

    /** Sets one setting by its key. */
    public Builder setting(String key, Object value) {
      settings.put(key, value);
      return this;
    }

    /** Sets the environment variables; none by default. */
    public Builder environment(Map<String, String> environment) {
      this.environment = Map.copyOf(environment);
      return this;
    }

    /** Sets the clock. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** Sets the redactor. */
    public Builder redactor(Redactor redactor) {
      this.redactor = redactor;
      return this;
    }

    /** Sets how {@link Context#backend()} is answered. */
    public Builder backend(Supplier<Optional<Backend>> backend) {
      this.backend = backend;
      return this;
    }

    /** Sets how {@link Context#sessions()} is answered. */
    public Builder sessions(Supplier<List<SessionDigest>> sessions) {
      this.sessions = sessions;
      return this;
    }

    /** Sets how {@link Context#memoryStore()} is answered. */
    public Builder memoryStore(Supplier<Optional<MemoryStore>> memoryStore) {
      this.memoryStore = memoryStore;
      return this;
    }

    /** Sets how {@link Context#layout} is answered. */
    public Builder layout(Supplier<Optional<AgentLayout>> layout) {
      this.layout = layout;
      return this;
    }

    /** Sets how {@link Context#steps} is answered. */
    public Builder steps(Function<String, List<Step>> steps) {
      this.steps = steps;
      return this;
    }

    /** Returns the context. */
    public Context build() {
      return new Context(this);
    }
  }
}
