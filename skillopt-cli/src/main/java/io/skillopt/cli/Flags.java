package io.skillopt.cli;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.settings.Schema;
import io.skillopt.support.Nearest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * One command's flags: its operation's parameters, then every setting whose name they leave free.
 * Values stay text here; the parameter or setting that owns one checks it.
 */
final class Flags {
  /** What a command line asked for. */
  record Parsed(Map<String, Object> arguments, Map<String, Object> settings, boolean json) {}

  /** Its first name is the one that help shows. It stands for a setting, or else a parameter. */
  record Flag(
      List<String> names,
      String key,
      String type,
      String description,
      @Nullable Setting<?> setting) {}

  static final Flag JSON =
      new Flag(
          List.of("--json"), "json", "boolean", "Print one JSON object, also on failure.", null);

  /** Aliases that are the usual spelling of a flag; any other alias is an older name. */
  private static final Set<String> USUAL_ALIASES =
      Set.of("project", "scope", "source", "max_tasks", "max_sessions", "skill_root", "plugin_dir");

  private final Operation operation;
  private final Map<String, Flag> byName = new LinkedHashMap<>();

  Flags(Operation operation, Host host) {
    this.operation = operation;
    byName.put("--json", JSON);
    for (Parameter parameter : operation.parameters()) {
      if (parameter.settingKey().isEmpty()) {
        add(
            List.of(parameter.flagName()),
            parameter.name(),
            parameter.type(),
            parameter.description(),
            null);
      }
    }
    Schema schema = host.plugins().schema();
    for (Setting<?> setting : schema.settings()) {
      if (!schema.isSecret(setting)) {
        List<String> names = new ArrayList<>(schema.names(setting));
        names.sort(Comparator.comparing(name -> !USUAL_ALIASES.contains(name)));
        add(names, setting.key(), setting.type(), setting.description(), setting);
      }
    }
  }

  private void add(
      List<String> words,
      String key,
      String type,
      String description,
      @Nullable Setting<?> setting) {
    List<String> names = new ArrayList<>();
    words.forEach(word -> names.add("--" + word.replace('_', '-')));
    names.removeIf(byName::containsKey);
    Flag flag = new Flag(names, key, type, description, setting);
    names.forEach(name -> byName.put(name, flag));
  }

  /** Picks out {@code --plugin-dir}, which decides what other flags there are. */
  static List<String> pluginFolders(List<String> args) {
    List<String> folders = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      String[] parts = args.get(i).split("=", 2);
      if (parts[0].equals("--plugin-dir") || parts[0].equals("--plugin-dirs")) {
        folders.add(parts.length > 1 ? parts[1] : i + 1 < args.size() ? args.get(i + 1) : "");
      }
    }
    folders.removeIf(String::isEmpty);
    return folders;
  }

  Parsed parse(List<String> args) {
    // Only the flags that occur are declared: a hundred unused ones would slow every start.
    Map<String, Flag> used = new LinkedHashMap<>();
    for (String arg : args) {
      Flag flag = byName.get(arg.split("=", 2)[0]);
      if (flag != null) {
        used.put(flag.names().get(0), flag);
      }
    }
    ParseResult result = tokenize(used.values(), args);
    Map<String, Object> arguments = new LinkedHashMap<>();
    Map<String, Object> settings = new LinkedHashMap<>();
    boolean json = false;
    for (Flag flag : used.values()) {
      OptionSpec option = result.matchedOption(flag.names().get(0));
      if (option != null && flag.names().contains("--json")) {
        json = option.<Boolean>getValue();
      } else if (option != null) {
        (flag.setting() == null ? arguments : settings).put(flag.key(), value(flag, option));
      }
    }
    assignWords(
        result.hasMatchedPositional(0) ? result.matchedPositional(0).stringValues() : List.of(),
        arguments);
    return new Parsed(arguments, settings, json);
  }

  static CommandLine tokenizer(Collection<Flag> used) {
    CommandSpec spec = CommandSpec.create();
    for (Flag flag : used) {
      boolean isSwitch = flag.type().equals("boolean");
      spec.addOption(
          OptionSpec.builder(flag.names().toArray(String[]::new))
              .type(isSwitch ? boolean.class : String.class)
              .arity(isSwitch ? "0..1" : "1")
              .paramLabel(label(flag))
              .build());
    }
    spec.addPositional(
        PositionalParamSpec.builder().index("*").arity("0..*").type(String[].class).build());
    spec.parser()
        .expandAtFiles(false)
        .overwrittenOptionsAllowed(true)
        .posixClusteredShortOptionsAllowed(false);
    return new CommandLine(spec).setInterpolateVariables(false);
  }

  private ParseResult tokenize(Collection<Flag> used, List<String> args) {
    try {
      return tokenizer(used).parseArgs(args.toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      String name = e.getUnmatched().get(0).split("=", 2)[0];
      throw usage("unknown flag " + name + Nearest.hint(name, byName.keySet()));
    } catch (ParameterException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
  }

  private static Object value(Flag flag, OptionSpec option) {
    Setting<?> setting = flag.setting();
    if (flag.type().equals("array")) {
      return List.copyOf(option.stringValues());
    }
    if (setting != null && flag.type().equals("list")) {
      List<String> items =
          option.stringValues().stream()
              .flatMap(text -> Schema.items(setting, text).stream())
              .toList();
      return items.isEmpty() ? "" : items;
    }
    return option.getValue();
  }

  /** Gives the bare words, in order, to the positional parameters that no flag has set. */
  private void assignWords(List<String> words, Map<String, Object> arguments) {
    Deque<String> left = new ArrayDeque<>(words);
    for (Parameter parameter : operation.parameters()) {
      if (parameter.isPositional() && !left.isEmpty() && !arguments.containsKey(parameter.name())) {
        if (parameter.type().equals("array")) {
          arguments.put(parameter.name(), List.copyOf(left));
          left.clear();
        } else {
          arguments.put(parameter.name(), left.remove());
        }
      }
      if (parameter.isRequired() && !arguments.containsKey(parameter.name())) {
        String name = parameter.isPositional() ? word(parameter) : "--" + parameter.flagName();
        throw usage("missing " + name + ": " + parameter.description());
      }
    }
    if (!left.isEmpty()) {
      throw usage("unexpected argument \"" + left.peek() + "\"; quote a value that has spaces");
    }
  }

  private SkilloptException usage(String problem) {
    return SkilloptException.refused(
        "usage", problem + " (see skillopt " + Commands.name(operation) + " --help)");
  }

  /** Returns the flags that help and completion show. */
  List<String> commonNames() {
    return common().stream().map(flag -> flag.names().get(0)).toList();
  }

  private List<Flag> common() {
    List<String> keys = CommonSettings.of(operation);
    return byName.values().stream()
        .distinct()
        .filter(flag -> flag.setting() == null || keys.contains(flag.key()))
        .sorted(
            Comparator.comparingInt(
                flag ->
                    flag.equals(JSON)
                        ? keys.size()
                        : flag.setting() == null ? -1 : keys.indexOf(flag.key())))
        .toList();
  }

  String help() {
    StringBuilder help = new StringBuilder("Usage: skillopt " + Commands.name(operation));
    for (Parameter parameter : operation.parameters()) {
      if (parameter.isPositional()) {
        help.append(parameter.isRequired() ? " " + word(parameter) : " [" + word(parameter) + "]");
      } else if (parameter.isRequired()) {
        help.append(" --").append(parameter.flagName()).append(' ').append(word(parameter));
      }
    }
    help.append(" [FLAGS]\n\n").append(HelpText.paragraph(operation.description())).append('\n');
    for (Flag flag : common()) {
      help.append(
          HelpText.row(
              flag.names().get(0) + " " + label(flag), flag.description() + fallback(flag)));
    }
    if (!operation.examples().isEmpty()) {
      help.append("\nExamples:\n");
      operation.examples().forEach(example -> help.append("  ").append(example).append('\n'));
    }
    return help.append("\nEvery setting is also a flag; skillopt settings lists them.\n")
        .toString();
  }

  private static String word(Parameter parameter) {
    return parameter.flagName().toUpperCase(Locale.ROOT)
        + (parameter.type().equals("array") ? "..." : "");
  }

  private static String label(Flag flag) {
    return switch (flag.type()) {
      case "boolean" -> "";
      case "integer", "number" -> "N";
      case "path" -> "PATH";
      case "list", "array" -> "TEXT...";
      default -> "TEXT";
    };
  }

  private static String fallback(Flag flag) {
    Object value = flag.setting() == null ? null : flag.setting().defaultValue().orElse(null);
    if (value == null || value.equals(false) || value.equals(List.of())) {
      return "";
    }
    return " Default: " + (value instanceof List<?> items ? items.get(0) : value) + ".";
  }
}
