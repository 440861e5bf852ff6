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
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One command's flags: its operation's parameters, then every setting whose name they leave free.
 * Values stay text here; the parameter or setting that owns one checks it.
 *
 * <p>The words are split here because loading picocli to do so took a twentieth of a short command.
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
      @Nullable Setting<?> setting) {
    boolean isSwitch() {
      return type.equals("boolean");
    }
  }

  private static final Flag JSON =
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
    Map<String, List<String>> given = new LinkedHashMap<>();
    List<String> words = new ArrayList<>();
    Deque<String> left = new ArrayDeque<>(args);
    while (!left.isEmpty() && !left.element().equals("--")) {
      String arg = left.remove();
      String[] parts = arg.split("=", 2);
      Flag flag = byName.get(parts[0]);
      if (flag != null) {
        given
            .computeIfAbsent(flag.names().get(0), first -> new ArrayList<>())
            .add(parts.length > 1 ? parts[1] : takeValue(flag, arg, left));
      } else if (parts[0].matches("-[-\\p{L}]\\S*")) {
        throw usage("unknown flag " + parts[0] + Nearest.hint(parts[0], byName.keySet()));
      } else {
        words.add(arg);
      }
    }
    left.poll();
    words.addAll(left);

    Map<String, Object> arguments = new LinkedHashMap<>();
    Map<String, Object> settings = new LinkedHashMap<>();
    given.forEach(
        (name, texts) -> {
          Flag flag = Objects.requireNonNull(byName.get(name));
          (flag.setting() == null ? arguments : settings).put(flag.key(), value(flag, texts));
        });
    boolean json = arguments.remove(JSON.key()) instanceof Boolean on && on;
    assignWords(words, arguments);
    return new Parsed(arguments, settings, json);
  }

  /** A switch takes the next word only if that is true or false. Any other flag needs one. */
  private String takeValue(Flag flag, String name, Deque<String> left) {
    String next = left.isEmpty() ? "--" : left.element();
    if (flag.isSwitch()) {
      return isTrueOrFalse(next) ? left.remove() : "true";
    }
    if (next.equals("--") || byName.containsKey(next.split("=", 2)[0])) {
      throw usage(name + " needs a value");
    }
    return left.remove();
  }

  private static boolean isTrueOrFalse(String text) {
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
  }

  /** A list has all the values that were given, and any other flag the last. */
  private Object value(Flag flag, List<String> texts) {
    Setting<?> setting = flag.setting();
    String last = texts.get(texts.size() - 1);
    if (flag.type().equals("array")) {
      return List.copyOf(texts);
    }
    if (setting != null && flag.type().equals("list")) {
      List<String> items =
          texts.stream().flatMap(text -> Schema.items(setting, text).stream()).toList();
      return items.isEmpty() ? "" : items;
    }
    if (flag.isSwitch() && !isTrueOrFalse(last)) {
      throw usage(flag.names().get(0) + " is true or false");
    }
    return flag.isSwitch() ? Boolean.valueOf(last) : last;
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
