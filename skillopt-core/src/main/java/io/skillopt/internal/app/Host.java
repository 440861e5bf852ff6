package io.skillopt.internal.app;

import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Scorer;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.llm.Spending;
import io.skillopt.internal.schedule.CheckedBackends;
import io.skillopt.internal.schedule.JobFiles;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.ProjectFolders;
import io.skillopt.internal.settings.Settings;
import io.skillopt.internal.settings.Surroundings;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One project's settings and chosen plugins. Plugins are created on first use. Closing closes those
 * that the host created, never an instance that an embedder passed in. Thread-safe.
 */
public final class Host implements AutoCloseable {
  /** A plugin with the name it was chosen by. */
  public record Named<T>(String name, T plugin) {}

  private final Hosts.Builder given;
  private final Plugins plugins;
  private final boolean ownsPlugins;
  private final Set<String> noticesGiven;
  private final Surroundings around;
  private final Settings settings;
  private final Context context;
  private final OwnedResources owned = new OwnedResources();
  private final AtomicBoolean located = new AtomicBoolean();

  Host(Hosts.Builder given, Plugins plugins, boolean ownsPlugins, Set<String> noticesGiven) {
    this.given = given;
    this.plugins = plugins;
    this.ownsPlugins = ownsPlugins;
    this.noticesGiven = noticesGiven;
    around = given.surroundings();

    settings = new Settings(plugins.schema(), around, given.settings);
    Context.Builder builder =
        Context.builder(around.home(), settings.project())
            .workingDirectory(settings.start())
            .environment(around.environment())
            .clock(given.clock != null ? given.clock : new LocalClock())
            .redactor(redactor(given.redactionRules, settings))
            .backend(() -> wiring().callsFor(optimizer(), optimizer()).forPlugins())
            .sessions(() -> wiring().harvester().recent())
            .layout(this::chosenLayout)
            .steps(
                id ->
                    wiring().harvester().steps().stream()
                        .filter(session -> session.id().equals(id))
                        .flatMap(session -> session.steps().stream())
                        .toList())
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

  public Context context() {
    return context;
  }

  public Workspace workspace() {
    return new Workspace(
        context.project(),
        context.home(),
        context.clock(),
        context.redactor(),
        given.executor != null ? given.executor : work -> owned.executor().execute(work),
        given.warnings,
        given.progress);
  }

  /** Returns the project's state, which first follows the project here if that has been moved. */
  public StateFolder state() {
    try {
      if (!located.getAndSet(true) && stateDir().getFileSystem().equals(FileSystems.getDefault())) {
        Relocation.follow(this);
      }
    } catch (IOException e) {
      throw SkilloptException.failed(
          "io_error", "cannot bring the project's state to its new path: " + e.getMessage(), e);
    }
    return new StateFolder(stateDir(), context.project().getFileSystem(), this::warn);
  }

  public Wiring wiring() {
    return new Wiring(this);
  }

  public JobFiles jobFiles() {
    return new JobFiles(context, state());
  }

  /** Makes a path that a person typed absolute. */
  public Path typedPath(String typed) {
    return RealPaths.absolute(Path.of(typed), context.home(), around.workingDirectory());
  }

  /** Returns whether this project's nights share the user's own lesson book. */
  boolean sharesLessons() {
    return given.sharesLessons;
  }

  Consumer<Spending> spending() {
    return given.spending;
  }

  Set<String> givenSources() {
    return given.sources.keySet();
  }

  /** Returns a source by name, chosen or not, if it is installed. */
  Optional<SessionSource> source(String name) {
    return Optional.ofNullable(given.sources.get(name))
        .or(
            () ->
                plugins.sources().has(name)
                    ? Optional.of(create(plugins.sources(), name).plugin())
                    : Optional.empty());
  }

  /** Returns where a relative file name that a person typed starts. */
  public Path workingDirectory() {
    return around.workingDirectory();
  }

  /** Returns all that is installed, chosen or not. */
  public Plugins plugins() {
    return plugins;
  }

  /** Returns the layered settings, which know where each value came from. */
  public Settings settings() {
    return settings;
  }

  /** Returns this project's own folder under the state folder. It may not exist yet. */
  public Path stateDir() {
    return stateDirOf(context.project());
  }

  /** Two paths to one project share a folder, and with it the lock and the cursor. */
  Path stateDirOf(Path folder) {
    Path project;
    try {
      project = RealPaths.of(folder);
    } catch (IOException e) {
      throw SkilloptException.failed("invalid_project", "cannot reach the project " + folder, e);
    }
    return ProjectFolders.stateOf(context.get(Keys.STATE_DIR), project);
  }

  /** Returns the chosen sources in order. With {@code auto} they are Codex and then Claude. */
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

  private Optional<AgentLayout> chosenLayout() {
    return settings.origin(Keys.SOURCE).equals("default")
        ? Optional.empty()
        : Optional.of(sources().get(0).plugin().layout(context.project()));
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

  /** Returns the backend that attempts tasks. */
  public ChosenBackend target() {
    return backend(Keys.TARGET_BACKEND, Keys.TARGET_MODEL);
  }

  /** Returns the backend that mines, judges and reflects; the same instance if the names agree. */
  public ChosenBackend optimizer() {
    return backend(Keys.OPTIMIZER_BACKEND, Keys.OPTIMIZER_MODEL);
  }

  private ChosenBackend backend(Setting<String> roleBackend, Setting<String> roleModel) {
    String general = context.get(Keys.BACKEND);
    // An embedder's own backend is never displaced by a role in a config file.
    boolean embedded =
        given.backends.containsKey(general) && !settings.explicit().containsKey(roleBackend.key());
    String name = embedded ? general : context.find(roleBackend).orElse(general);
    String model = context.find(roleModel).or(() -> context.find(Keys.MODEL)).orElse("");
    Backend instance = given.backends.get(name);
    Named<Backend> backend =
        instance == null ? create(plugins.backends(), name) : new Named<>(name, instance);
    CheckedBackends.require(context, backend.name());
    return new ChosenBackend(
        backend.name(),
        model,
        backend.plugin(),
        instance != null && instance.identity().isEmpty() ? given.instance : "");
  }

  public Gate gate() {
    return given.gate != null
        ? given.gate
        : create(plugins.gates(), context.get(Keys.GATE)).plugin();
  }

  Optional<Scorer> ownJudge() {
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

  private <T> Named<T> create(Registry<T> registry, String name) {
    return owned.plugin(registry, name, context);
  }

  public void progress(String message) {
    given.progress.accept(context.redactor().redact(message).text());
  }

  public void warn(String message) {
    given.warnings.accept(context.redactor().redact(message).text());
  }

  /** Returns the settings given as flags or to the builder, which a schedule must keep. */
  public Map<String, Object> explicitSettings() {
    return settings.explicit();
  }

  /** Returns a new host with these settings on top. The caller closes it. */
  public Host with(Map<String, ?> more) {
    Hosts.Builder builder = given.copy().plugins(plugins);
    more.forEach(builder::setting);
    return builder.build(noticesGiven);
  }

  @Override
  public void close() {
    owned.close(this::warn);
    if (ownsPlugins) {
      plugins.close();
    }
  }
}
