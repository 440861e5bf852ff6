package io.skillopt.api.operation;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.internal.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An action declared once, from which the command line and every agent's tools are made. */
public final class Operation {
  /** It changes nothing that a user owns. */
  public static final String READS = "reads";

  /** It adds proposals, exports or other new files, and replaces nothing live. */
  public static final String STAGES = "stages";

  /** It changes files or settings that are in use. */
  public static final String CHANGES = "changes";

  /** Does an operation's work. It reports bad input with a {@link SkilloptException}. */
  @FunctionalInterface
  public interface Handler {
    /** Runs one call. */
    Result run(Arguments arguments) throws IOException, InterruptedException;
  }

  private final String name;
  private final String effect;
  private final String description;
  private final List<Parameter> parameters;
  private final List<String> command;
  private final List<String> examples;
  private final boolean operatorOnly;
  private final Handler handler;

  private Operation(Builder builder, Handler handler) {
    name = builder.name;
    effect = builder.effect;
    description = builder.description;
    parameters = List.copyOf(builder.parameters);
    command = builder.command;
    examples = List.copyOf(builder.examples);
    operatorOnly = builder.operatorOnly;
    this.handler = handler;
  }

  /**
   * Starts an operation.
   *
   * @param name the tool's snake_case name. Its command is the first word and then the rest, so
   *     {@code skill_improve_description} is {@code skill improve-description}; a first word of
   *     {@code skillopt} is left out.
   * @param effect one of this class's constants
   * @param description for models and people; the first sentence is the summary
   */
  public static Builder builder(String name, String effect, String description) {
    return new Builder(name, effect, description);
  }

  /** Returns the tool's name. */
  public String name() {
    return name;
  }

  /** Returns what it does to the user's files: one of this class's constants. */
  public String effect() {
    return effect;
  }

  /** Returns what it is for. */
  public String description() {
    return description;
  }

  /** Returns all its parameters, the operator's too. */
  public List<Parameter> parameters() {
    return parameters;
  }

  /** Returns its words on the command line. */
  public List<String> command() {
    return command;
  }

  /** Returns sample command lines. */
  public List<String> examples() {
    return examples;
  }

  /** Returns whether it is a command only, never a model's tool. */
  public boolean isOperatorOnly() {
    return operatorOnly;
  }

  /** Returns the JSON Schema of the arguments that a model may pass. */
  public Map<String, Object> inputSchema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<Parameter> open = allowed(false);
    open.forEach(parameter -> properties.put(parameter.name(), parameter.schema()));
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    schema.put(
        "required", open.stream().filter(Parameter::isRequired).map(Parameter::name).toList());
    schema.put("additionalProperties", false);
    return schema;
  }

  /**
   * Runs it with a model's arguments.
   *
   * @throws SkilloptException for bad arguments, and for anything kept to the operator
   */
  public Result call(Map<String, ?> arguments) throws IOException, InterruptedException {
    if (operatorOnly) {
      throw SkilloptException.refused("operator_only", name + " is not offered to models");
    }
    return handler.run(check(arguments, false));
  }

  /**
   * Runs it for a person or their program. Never pass it a model's arguments.
   *
   * @throws SkilloptException for bad arguments
   */
  public Result callAsOperator(Map<String, ?> arguments) throws IOException, InterruptedException {
    return handler.run(check(arguments, true));
  }

  private List<Parameter> allowed(boolean operator) {
    return parameters.stream().filter(each -> operator || !each.isOperatorOnly()).toList();
  }

  private Arguments check(Map<String, ?> arguments, boolean operator) {
    List<Parameter> allowed = allowed(operator);
    List<String> names = allowed.stream().map(Parameter::name).toList();
    for (String key : arguments.keySet()) {
      if (!names.contains(key)) {
        throw SkilloptException.refused(
            "invalid_argument", name + " takes " + names + ", not " + Values.show(key));
      }
    }
    Map<String, Object> values = new HashMap<>();
    for (Parameter parameter : allowed) {
      Object raw = arguments.get(parameter.name());
      if (raw != null && !raw.equals("")) {
        values.put(parameter.name(), parameter.parse(raw));
      } else if (parameter.isRequired()) {
        throw SkilloptException.refused(
            "invalid_argument",
            name + " needs " + parameter.name() + ": " + parameter.description());
      }
    }
    return new Arguments(values, operator);
  }

  /** Builds an {@link Operation}. */
  public static final class Builder {
    private final String name;
    private final String effect;
    private final String description;
    private final List<String> command;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<String> examples = new ArrayList<>();
    private boolean operatorOnly;

    private Builder(String name, String effect, String description) {
      this.name = name;
      this.effect = effect;
      this.description = description;
      command =
          Arrays.stream(name.split("_", 2))
              .filter(word -> !word.equals("skillopt"))
              .map(word -> word.replace('_', '-'))
              .toList();
    }

    /** Adds a parameter. */
    public Builder parameter(Parameter parameter) {
      parameters.add(parameter);
      return this;
    }

    /** Adds a sample command line for {@code --help}. */
    public Builder example(String commandLine) {
      examples.add(commandLine);
      return this;
    }

    /** Makes it a command only, never a model's tool. */
    public Builder operatorOnly() {
      operatorOnly = true;
      return this;
    }

    /** Returns the operation that this handler carries out. */
    public Operation build(Handler handler) {
      return new Operation(this, handler);
    }
  }
}
