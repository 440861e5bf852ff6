package io.skillopt.api;

import io.skillopt.api.internal.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One key of the configuration, with its type. Immutable: each refining method returns a copy.
 *
 * <p>A project's own config file can arrive with a cloned repository, so it may set only the
 * settings marked {@link #allowedInProject()}.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
  private final String key;
  private final String type;
  private final String description;
  private final Function<Object, T> parser;
  private @Nullable T fallback;
  private List<String> variables = List.of();
  private List<String> aliases = List.of();
  private boolean project;
  private boolean secret;

  private Setting(String key, String type, String description, Function<Object, T> parser) {
    this.key = key;
    this.type = type;
    this.description = description;
    this.parser = parser;
  }

  /** Declares a text setting. Keys are snake_case. */
  public static Setting<String> text(String key, String description) {
    return new Setting<>(key, "text", description, Values::text);
  }

  /** Declares a setting that is one of some words, in any letter case. */
  public static Setting<String> choice(String key, String description, String... choices) {
    List<String> all = List.of(choices);
    return new Setting<>(key, "text", description, raw -> Values.choice(raw, all));
  }

  /** Declares a path. A context expands {@code ~} and starts a relative one at the project. */
  public static Setting<Path> path(String key, String description) {
    return new Setting<>(key, "path", description, Values::path);
  }

  /** Declares a whole number of at least {@code min}. */
  public static Setting<Integer> integer(String key, String description, int min) {
    return new Setting<>(key, "integer", description, raw -> Values.integer(raw, min));
  }

  /** Declares a number from {@code min} to {@code max}. */
  public static Setting<Double> number(String key, String description, double min, double max) {
    return new Setting<>(key, "number", description, raw -> Values.number(raw, min, max));
  }

  /** Declares a switch, off by default. */
  public static Setting<Boolean> flag(String key, String description) {
    return new Setting<>(key, "boolean", description, Values::flag).withDefault(false);
  }

  /** Declares a list of texts, empty by default. A single text is split at its commas. */
  public static Setting<List<String>> list(String key, String description) {
    return new Setting<>(key, "list", description, Values::list).withDefault(List.of());
  }

  /** Returns a copy with a default. */
  public Setting<T> withDefault(T value) {
    Setting<T> copy = copy();
    copy.fallback = value;
    return copy;
  }

  /** Returns a copy that the first non-empty of these environment variables also sets. */
  public Setting<T> fromEnvironment(String... names) {
    Setting<T> copy = copy();
    copy.variables = List.of(names);
    return copy;
  }

  /** Returns a copy that also answers to these keys. */
  public Setting<T> alsoNamed(String... keys) {
    Setting<T> copy = copy();
    copy.aliases = List.of(keys);
    return copy;
  }

  /** Returns a copy that a project's config may set. Never for an endpoint or an executable. */
  public Setting<T> allowedInProject() {
    Setting<T> copy = copy();
    copy.project = true;
    return copy;
  }

  /** Returns a copy whose value is never shown, scheduled or offered as a flag. */
  public Setting<T> secret() {
    Setting<T> copy = copy();
    copy.secret = true;
    return copy;
  }

  private Setting<T> copy() {
    Setting<T> copy = new Setting<>(key, type, description, parser);
    copy.fallback = fallback;
    copy.variables = variables;
    copy.aliases = aliases;
    copy.project = project;
    copy.secret = secret;
    return copy;
  }

  /**
   * Converts a value as a config file, a variable or a flag gives it.
   *
   * @throws SkilloptException naming the key and what it takes
   */
  public T parse(Object raw) {
    try {
      return parser.apply(raw);
    } catch (IllegalArgumentException e) {
      String seen = secret ? "" : ", not " + Values.show(raw);
      throw SkilloptException.refused("invalid_config", key + " must be " + e.getMessage() + seen);
    }
  }

  /** Returns its key in a config file. */
  public String key() {
    return key;
  }

  /** Returns text, path, integer, number, boolean or list. */
  public String type() {
    return type;
  }

  /** Returns one line of help. */
  public String description() {
    return description;
  }

  /** Returns the value it has when nothing sets it. */
  public Optional<T> defaultValue() {
    return Optional.ofNullable(fallback);
  }

  /** Returns the environment variables that set it. */
  public List<String> environmentVariables() {
    return variables;
  }

  /** Returns its other keys. */
  public List<String> aliases() {
    return aliases;
  }

  /** Returns whether a project's config may set it. */
  public boolean isAllowedInProject() {
    return project;
  }

  /** Returns whether its value must stay hidden. */
  public boolean isSecret() {
    return secret;
  }
}
