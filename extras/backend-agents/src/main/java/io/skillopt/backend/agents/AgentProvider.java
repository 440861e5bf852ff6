package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The names and settings of one CLI's backend. */
abstract class AgentProvider implements BackendProvider {
  static final Setting<Integer> TIMEOUT =
      Setting.integer("timeout_seconds", "The longest that one model call may take.", 1)
          .withDefault(240);

  final String title;
  final Setting<String> path;
  final Setting<String> model;
  final Setting<Path> keyFile;
  final Setting<String> keyCommand;
  private final String name;

  AgentProvider(String name, String command, String title) {
    this.name = name;
    this.title = title;

    String prefix = "SKILLOPT_SLEEP_" + name.toUpperCase(Locale.ROOT);
    path =
        Setting.text(name + "_path", "The " + title + " program.")
            .withDefault(command)
            .fromEnvironment(prefix + "_PATH");
    model =
        Setting.text(name + "_model", "The " + name + " backend's model, when no other is chosen.")
            .fromEnvironment(prefix + "_MODEL");
    // These are not api_key_file and api_key_command, whose key is meant for another service.
    keyFile =
        Setting.path(
            name + "_key_file", "A file with a token for " + title + ", or NAME=value lines.");
    keyCommand =
        Setting.text(
            name + "_key_command",
            "A shell command that prints a token for " + title + ", or NAME=value lines.");
  }

  /** A method, so that no agent's class is loaded until its backend is chosen. */
  abstract Agent agent();

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return "The installed, logged-in " + title + ", with its tools and instructions off.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(path, model, keyFile, keyCommand, TIMEOUT);
  }

  @Override
  public Backend create(Context context) {
    return new AgentBackend(this, context);
  }
}
