package io.skillopt.api.operation;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.internal.Values;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One typed argument of an {@link Operation}. Immutable: each refining method returns a copy. */
public final class Parameter {
  private static final Pattern HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");

  private final String name;
  private final String type;
  private final String description;
  private List<String> choices = List.of();
  private String flag;
  private String setting = "";
  private boolean required;
  private boolean positional;
  private boolean operatorOnly;

  private Parameter(String name, String type, String description) {
    this.name = name;
    this.type = type;
    this.description = description;
    flag = HUMP.matcher(name).replaceAll("-").replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** Declares a text, limited to the choices if any are given. */
  public static Parameter text(String name, String description, String... choices) {
    Parameter parameter = new Parameter(name, "string", description);
    parameter.choices = List.of(choices);
    return parameter;
  }

  /** Declares a whole number. */
  public static Parameter integer(String name, String description) {
    return new Parameter(name, "integer", description);
  }

  /** Declares a switch. */
  public static Parameter flag(String name, String description) {
    return new Parameter(name, "boolean", description);
  }

  /** Declares a list of texts. A single text is a list of one. */
  public static Parameter list(String name, String description) {
    return new Parameter(name, "array", description);
  }

  /** Returns a copy that must be given. */
  public Parameter required() {
    Parameter copy = copy();
    copy.required = true;
    return copy;
  }

  /** Returns a copy that a command line also takes without its flag. */
  public Parameter positional() {
    Parameter copy = copy();
    copy.positional = true;
    return copy;
  }

  /** Returns a copy that a model is never shown and cannot pass. */
  public Parameter operatorOnly() {
    Parameter copy = copy();
    copy.operatorOnly = true;
    return copy;
  }

  /** Returns a copy with another flag, given without its leading dashes. */
  public Parameter flagNamed(String flag) {
    Parameter copy = copy();
    copy.flag = flag;
    return copy;
  }

  /** Returns a copy that stands for a setting, whose own flag serves on a command line. */
  public Parameter forSetting(String key) {
    Parameter copy = copy();
    copy.setting = key;
    return copy;
  }

  private Parameter copy() {
    Parameter copy = new Parameter(name, type, description);
    copy.choices = choices;
    copy.flag = flag;
    copy.setting = setting;
    copy.required = required;
    copy.positional = positional;
    copy.operatorOnly = operatorOnly;
    return copy;
  }

  /** Returns its key among a tool's arguments. */
  public String name() {
    return name;
  }

  /** Returns its JSON Schema type. */
  public String type() {
    return type;
  }

  /** Returns one line of help. */
  public String description() {
    return description;
  }

  /** Returns its flag, without the leading dashes. */
  public String flagName() {
    return flag;
  }

  /** Returns the key of the setting it stands for. */
  public Optional<String> settingKey() {
    return setting.isEmpty() ? Optional.empty() : Optional.of(setting);
  }

  /** Returns whether it must be given. */
  public boolean isRequired() {
    return required;
  }

  /** Returns whether a command line takes it without its flag. */
  public boolean isPositional() {
    return positional;
  }

  /** Returns whether it is kept from models. */
  public boolean isOperatorOnly() {
    return operatorOnly;
  }

  Map<String, Object> schema() {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", type);
    schema.put("description", description);
    if (!choices.isEmpty()) {
      schema.put("enum", choices);
    }
    if (type.equals("array")) {
      schema.put("items", Map.of("type", "string"));
    }
    return schema;
  }

  Object parse(Object raw) {
    try {
      return switch (type) {
        case "integer" -> Values.integer(raw, Integer.MIN_VALUE);
        case "boolean" -> Values.flag(raw);
        case "array" -> raw instanceof Collection ? Values.list(raw) : List.of(Values.text(raw));
        default -> choices.isEmpty() ? Values.text(raw) : Values.choice(raw, choices);
      };
    } catch (IllegalArgumentException e) {
      throw SkilloptException.refused(
          "invalid_argument", name + " must be " + e.getMessage() + ", not " + Values.show(raw));
    }
  }
}
