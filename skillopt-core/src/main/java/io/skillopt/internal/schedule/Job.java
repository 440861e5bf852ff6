package io.skillopt.internal.schedule;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.Schema;
import io.skillopt.internal.settings.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The command that a scheduler runs: this call's flags, and those of its environment variables that
 * matter and are not secret. Config files are left to be read at night.
 */
public record Job(
    Path launcher,
    Map<String, Object> settings,
    List<String> arguments,
    Map<String, String> environment,
    List<String> warnings) {

  /** Read by Java or by the programs that a night starts, rather than through a setting. */
  private static final Pattern GENERAL_VARIABLES =
      Pattern.compile(
          "SKILLOPT_JAVA_OPTS|JAVA_TOOL_OPTIONS|XDG_[A-Z]+_HOME|SSL_CERT_(FILE|DIR)"
              + "|NODE_EXTRA_CA_CERTS|(?i:(https?|all|no)_proxy)|[A-Z_]+_(HOME|CONFIG_DIR|BASE_URL)");

  /**
   * Makes the job for these settings.
   *
   * @param variables the further variables that the night's backends read
   */
  public static Job of(
      Context context,
      Settings given,
      Schema schema,
      List<String> runArguments,
      Set<String> variables) {
    List<String> warnings = new ArrayList<>();
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put(Keys.PROJECT.key(), context.project());
    // Naming the project would otherwise reset a scope that comes from a config file.
    if (!Keys.PROJECTS.defaultValue().equals(context.find(Keys.PROJECTS))) {
      settings.put(Keys.PROJECTS.key(), context.get(Keys.PROJECTS));
    }
    given.explicit().forEach(settings::putIfAbsent);
    settings.remove(Keys.UNSCHEDULE_ALL.key());

    List<String> arguments = new ArrayList<>(List.of("run"));
    for (String key : List.copyOf(settings.keySet())) {
      Setting<?> setting = schema.find(key).orElseThrow();
      if (schema.isSecret(setting)) {
        settings.remove(key);
        warnings.add(key + " is a secret, so the schedule does not keep it");
        continue;
      }
      List<String> flags = flags(schema, setting, Objects.requireNonNull(settings.get(key)));
      if (flags.stream().anyMatch(word -> holdsSecret(context, word))) {
        throw SkilloptException.refused(
            "invalid_config",
            key
                + " holds a secret, which a schedule may not; put the key in a file, and name the file instead");
      }
      arguments.addAll(flags);
    }
    arguments.addAll(runArguments);
    return new Job(
        launcher(context),
        settings,
        arguments,
        environment(context, given, schema, variables, warnings),
        warnings);
  }

  private static List<String> flags(Schema schema, Setting<?> setting, Object raw) {
    String name = Collections.min(schema.names(setting), Comparator.comparingInt(String::length));
    String flag = "--" + name.replace('_', '-');
    Object value = setting.parse(raw);
    if (value instanceof Boolean on) {
      return List.of(on ? flag : flag + "=false");
    }
    List<?> items = value instanceof List<?> list ? list : List.of(raw);
    return items.stream()
        .map(Object::toString)
        .flatMap(
            item -> item.startsWith("-") ? Stream.of(flag + "=" + item) : Stream.of(flag, item))
        .toList();
  }

  private static Map<String, String> environment(
      Context context,
      Settings given,
      Schema schema,
      Set<String> variables,
      List<String> warnings) {
    Set<String> names = new TreeSet<>(context.environment().keySet());
    names.removeIf(name -> !GENERAL_VARIABLES.matcher(name).matches() && !variables.contains(name));
    for (Setting<?> setting : schema.settings()) {
      String origin = given.origin(setting);
      if (origin.startsWith("$") && !schema.isSecret(setting)) {
        names.add(origin.substring(1));
      }
    }
    Map<String, String> environment = new TreeMap<>();
    for (String name : names) {
      String value = context.environment().getOrDefault(name, "");
      if (holdsSecret(context, value)) {
        warnings.add(name + " holds a secret, so it will not be set at night");
      } else if (name.matches("\\w+")) {
        environment.put(name, value);
      }
    }
    environment.put("HOME", context.home().toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    Set<String> path = new LinkedHashSet<>(Program.folders(context));
    if (File.separatorChar == '/') {
      path.addAll(List.of("/usr/bin", "/bin"));
    }
    environment.put("PATH", String.join(File.pathSeparator, path));
    return environment;
  }

  private static boolean holdsSecret(Context context, String text) {
    return !context.redactor().find(text).isEmpty();
  }

  /** Returns the command that starts skillopt from a script. */
  public static Path launcher(Context context) {
    return context
        .variable("SKILLOPT_LAUNCHER")
        .map(path -> context.resolve(Path.of(path)))
        .or(() -> Program.find(context, "skillopt").map(Program::path))
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "scheduler_failed",
                    "a schedule or a hook runs the skillopt command; put it on the PATH, or set SKILLOPT_LAUNCHER to it"));
  }
}
