package io.skillopt.internal.settings;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.settings.ConfigFile.Entry;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Layers the settings: the user's config, the project's, the user's choices for the project, the
 * environment, then what was given explicitly. Every value is checked here, while its place is
 * still known.
 *
 * <p>A project's config can arrive with a cloned repository. What it may not set is passed over
 * with a warning rather than refused, so that a repository cannot lock its reader out either.
 */
public final class Settings {
  /** The peer's scripts pass 0 for these when they mean "not given". */
  private static final List<Setting<?>> ZERO_IS_UNSET =
      List.of(Keys.MAX_TASKS, Keys.MAX_SESSIONS, Keys.EDIT_BUDGET);

  private static final List<Setting<?>> SPENDING_CAPS =
      List.of(Keys.MAX_TOKENS, Keys.MAX_CALLS, Keys.MAX_MINUTES, Keys.MAX_OUTPUT_TOKENS);

  /** Any other path that is given explicitly starts at the working folder. */
  private static final List<Setting<?>> FROM_PROJECT =
      List.of(Keys.TARGET_SKILL_PATH, Keys.TARGET_MEMORY_PATH);

  /**
   * The file in a project's state folder in which {@code init} keeps the user's own choices for it.
   */
  public static final String CHOICES = "choices.json";

  private static final String CLAUDE_HOME = "claude_home";

  private final Schema schema;
  private final Surroundings around;
  private final List<String> notices = new ArrayList<>();
  private final List<Path> filesRead = new ArrayList<>();
  private final Map<String, Object> explicit = new LinkedHashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, String> origins = new HashMap<>();
  private final Set<String> fromProject = new HashSet<>();
  private final Path project;
  private final boolean projectNamed;

  /** Reads and checks all layers; of what is given, the last value counts. */
  public Settings(Schema schema, Surroundings around, List<Map.Entry<String, Object>> given) {
    this.schema = schema;
    this.around = around;

    given.forEach(entry -> addExplicit(entry.getKey(), entry.getValue()));
    readConfig(around.home(), (setting, value) -> Optional.empty());
    project = findProject();
    if (!isHome(project)) {
      Map<String, String> usersOwn = Map.copyOf(origins);
      readConfig(project, this::distrust);
      origins.forEach(
          (key, place) -> {
            if (!place.equals(usersOwn.get(key))) {
              fromProject.add(key);
            }
          });
    }
    Path choices =
        ProjectFolders.stateOf(stateRoot(project), RealPaths.orSame(project)).resolve(CHOICES);
    if (around.readConfigFiles() && Files.exists(choices)) {
      read(choices, (setting, value) -> Optional.empty());
      ConfigFile.read(choices).forEach(entry -> fromProject.remove(entry.name()));
    }
    schema.settings().forEach(this::readEnvironment);
    if (explicit.containsKey(Keys.PROJECT.key())) {
      values.remove(Keys.PROJECTS.key());
      origins.remove(Keys.PROJECTS.key());
    }
    values.putAll(explicit);
    explicit.keySet().forEach(key -> origins.put(key, "given"));
    projectNamed = soFar(Keys.PROJECT.key()) != null;
    if (!projectNamed && !around.workingDirectory().startsWith(project)) {
      // A worktree that a host works in is within a tool's bounds, as its main checkout is.
      List<String> folders =
          new ArrayList<>(
              Keys.TOOL_PROJECTS.parse(values.getOrDefault(Keys.TOOL_PROJECTS.key(), List.of())));
      folders.add(around.workingDirectory().toString());
      values.put(Keys.TOOL_PROJECTS.key(), folders);
    }
    values.put(Keys.PROJECT.key(), project);
    values.putIfAbsent(Keys.STATE_DIR.key(), stateRoot(project));
  }

  /** Returns the plugin folders, which are needed before the plugins' own keys are known. */
  public static List<Path> pluginFolders(
      Surroundings around, List<Map.Entry<String, Object>> given) {
    Schema core = new Schema(List.of());
    List<String> names = core.names(Keys.PLUGIN_DIRS);
    List<Map.Entry<String, Object>> folders = new ArrayList<>(given);
    folders.removeIf(entry -> !names.contains(entry.getKey()));
    // With the home as the project, no project's config is read.
    folders.add(Map.entry(Keys.PROJECT.key(), around.home()));
    Object found = new Settings(core, around, folders).values.get(Keys.PLUGIN_DIRS.key());
    return Keys.PLUGIN_DIRS.parse(found == null ? List.of() : found).stream()
        .map(
            folder ->
                RealPaths.absolute(Keys.STATE_DIR.parse(folder), around.home(), around.home()))
        .toList();
  }

  public List<Path> filesRead() {
    return List.copyOf(filesRead);
  }

  /** Returns a message for each thing that was passed over. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  public Path project() {
    return project;
  }

  /** Returns the values by key. Those from the environment are left for a context to read. */
  public Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  /** Returns what was given explicitly, by key, with paths made absolute. */
  public Map<String, Object> explicit() {
    return Collections.unmodifiableMap(explicit);
  }

  /** Returns where a value comes from: a place in a file, a variable, "given" or "default". */
  public String origin(Setting<?> setting) {
    return origins.getOrDefault(setting.key(), "default");
  }

  /** Returns whether a value comes from the project's own config, which is not to be trusted. */
  public boolean isFromProject(Setting<?> setting) {
    return fromProject.contains(setting.key()) && !explicit.containsKey(setting.key());
  }

  private void addExplicit(String name, Object raw) {
    Setting<?> setting =
        schema
            .find(name)
            .orElseThrow(() -> SkilloptException.refused("invalid_config", schema.unknown(name)));
    checked(setting, raw).ifPresent(value -> explicit.put(setting.key(), anchored(setting, value)));
  }

  private Object anchored(Setting<?> setting, Object value) {
    if (setting.type().equals("path") && !FROM_PROJECT.contains(setting)) {
      return absolute((Path) setting.parse(value));
    }
    if (setting.equals(Keys.PLUGIN_DIRS) || setting.equals(Keys.PROJECTS)) {
      return Keys.PROJECTS.parse(value).stream()
          .map(
              item ->
                  isFolder(setting, item) ? absolute(Keys.PROJECT.parse(item)).toString() : item)
          .toList();
    }
    return value;
  }

  private static boolean isFolder(Setting<?> list, String item) {
    return list.equals(Keys.PLUGIN_DIRS) || item.startsWith(".") || item.contains("/");
  }

  private Path absolute(Path path) {
    return RealPaths.absolute(path, around.home(), around.workingDirectory());
  }

  /** Returns the value to keep, or empty if it stands for "not given". */
  private Optional<Object> checked(Setting<?> setting, @Nullable Object raw) {
    if (raw == null
        || raw.equals("")
        || (ZERO_IS_UNSET.contains(setting) && raw.toString().equals("0"))) {
      return Optional.empty();
    }
    Object value =
        setting.type().equals("list") && raw instanceof String text
            ? Schema.items(setting, text)
            : raw;
    schema.declarationsOf(setting.key()).forEach(declaration -> declaration.parse(value));
    return Optional.of(value);
  }

  private void readConfig(Path base, BiFunction<Setting<?>, Object, Optional<String>> objection) {
    List<Path> files = around.readConfigFiles() ? ConfigFile.under(base) : List.of();
    if (files.isEmpty()) {
      return;
    }
    files.stream()
        .skip(1)
        .forEach(file -> notices.add(file + " is ignored, as " + files.get(0) + " comes first"));
    read(files.get(0), objection);
  }

  private void read(Path file, BiFunction<Setting<?>, Object, Optional<String>> objection) {
    filesRead.add(file);
    Set<String> byCurrentName = new HashSet<>();
    for (Entry entry : ConfigFile.read(file)) {
      Setting<?> setting = schema.find(entry.name()).orElse(null);
      if (setting == null) {
        notices.add(entry.place() + ": ignoring the " + schema.unknown(entry.name()));
        continue;
      }
      Object value = checkedAt(entry.place(), setting, entry.value()).orElse(null);
      if (value == null || byCurrentName.contains(setting.key())) {
        continue;
      }
      Optional<String> reason = objection.apply(setting, value);
      if (reason.isPresent()) {
        notices.add(
            entry.place()
                + ": ignoring "
                + setting.key()
                + ", as a project's config "
                + reason.get()
                + "; set it in ~/.skillopt-sleep/config.json or with a flag");
        continue;
      }
      values.put(setting.key(), value);
      origins.put(setting.key(), entry.place());
      if (entry.name().equals(setting.key())) {
        byCurrentName.add(setting.key());
      }
    }
  }

  private Optional<Object> checkedAt(String place, Setting<?> setting, @Nullable Object raw) {
    try {
      return checked(setting, raw);
    } catch (SkilloptException e) {
      throw ConfigFile.invalid(place, String.valueOf(e.getMessage()));
    }
  }

  private Optional<String> distrust(Setting<?> setting, Object value) {
    if (!schema.isAllowedInProject(setting)) {
      return Optional.of("may not set it");
    }
    Object parsed = setting.parse(value);
    if (parsed instanceof Path path
        && !RealPaths.isAmongFilesOf(project, RealPaths.absolute(path, around.home(), project))) {
      return Optional.of("may not name a path outside the project's own files");
    }
    if (SPENDING_CAPS.contains(setting)) {
      Object cap =
          values.containsKey(setting.key())
              ? setting.parse(values.get(setting.key()))
              : setting.defaultValue().orElseThrow();
      if (limit(parsed) > limit(cap)) {
        return Optional.of("may only lower a cap");
      }
    }
    return Optional.empty();
  }

  private static double limit(Object cap) {
    double value = ((Number) cap).doubleValue();
    return value == 0 ? Double.POSITIVE_INFINITY : value;
  }

  private void readEnvironment(Setting<?> setting) {
    if (explicit.containsKey(setting.key())) {
      return;
    }
    for (Setting<?> declaration : schema.declarationsOf(setting.key())) {
      for (String variable : declaration.environmentVariables()) {
        String text = around.environment().getOrDefault(variable, "");
        if (!text.isBlank() && checkedAt("$" + variable, declaration, text).isPresent()) {
          values.remove(setting.key());
          origins.put(setting.key(), "$" + variable);
          return;
        }
      }
    }
  }

  /** Returns the folder that the project was found from, or the project if it was named. */
  public Path start() {
    return projectNamed ? project : around.workingDirectory();
  }

  private Path findProject() {
    // The variable displaces a configured claude_home, and with it the place of the state.
    schema.find(CLAUDE_HOME).ifPresent(this::readEnvironment);
    ProjectFolders folders = new ProjectFolders(around.home(), this::stateRoot);
    Object named = soFar(Keys.PROJECT.key());
    Path start = named == null ? around.workingDirectory() : absolute(Keys.PROJECT.parse(named));
    if (!around.findRepository()) {
      return start;
    }
    return named == null ? folders.around(start) : folders.named(start);
  }

  private @Nullable Object soFar(String key) {
    return explicit.getOrDefault(key, values.get(key));
  }

  /** As with the peer, state lies beside {@code claude_home}, which by default is in the home. */
  private Path stateRoot(Path project) {
    Object chosen = soFar(Keys.STATE_DIR.key());
    if (chosen != null) {
      return RealPaths.absolute(Keys.STATE_DIR.parse(chosen), around.home(), project);
    }
    Object claudeHome = soFar(CLAUDE_HOME);
    Path beside =
        claudeHome == null
            ? null
            : RealPaths.absolute(Keys.STATE_DIR.parse(claudeHome), around.home(), project)
                .getParent();
    return (beside == null ? around.home() : beside).resolve(ConfigFile.FOLDER);
  }

  private boolean isHome(Path folder) {
    try {
      return Files.isSameFile(folder, around.home());
    } catch (IOException e) {
      return false;
    }
  }
}
