package io.skillopt.cli;

import io.skillopt.api.Context;
import io.skillopt.internal.schedule.Program;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands by which an agent's own program installs skillopt's plugin. */
record AgentPlugin(String agent, List<List<String>> commands) {
  private static final int PATIENCE_SECONDS = 180;

  /** Returns the plugins for those of some sources whose program is on the PATH. */
  static List<AgentPlugin> available(Context context, Collection<String> sources) {
    Path home = Path.of(System.getProperty("skillopt.home", "")).toAbsolutePath();
    List<AgentPlugin> plugins = new ArrayList<>();
    for (String source :
        Files.isDirectory(home.resolve("integrations")) ? sources : List.<String>of()) {
      List<List<String>> arguments =
          switch (source) {
            case "claude" ->
                List.of(
                    List.of("plugin", "marketplace", "add", home.toString()),
                    List.of("plugin", "install", "skillopt@skillopt"));
            case "dsh" ->
                List.of(
                    List.of(
                        "plugin",
                        "--profile",
                        "web",
                        "add",
                        "file:" + home.resolve("integrations/dsh")));
            default -> List.of();
          };
      Program.find(context, source)
          .filter(any -> !arguments.isEmpty())
          .ifPresent(
              program ->
                  plugins.add(
                      new AgentPlugin(
                          source,
                          arguments.stream()
                              .map(
                                  words ->
                                      Stream.concat(
                                              Stream.of(program.path().toString()), words.stream())
                                          .toList())
                              .toList())));
    }
    return plugins;
  }

  String shown() {
    return commands.stream()
        .map(words -> "  " + Shell.line(words) + "\n")
        .collect(Collectors.joining());
  }

  /** Returns what went wrong, if anything did. */
  Optional<String> install(Terminal terminal) throws IOException, InterruptedException {
    for (List<String> command : commands) {
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(terminal.workingDirectory().toFile())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
      builder.environment().clear();
      builder.environment().putAll(terminal.environment());
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
          return Optional.of(
              "the plugin was not added; run this yourself to see why: " + Shell.line(command));
        }
      } finally {
        process.destroyForcibly();
      }
    }
    terminal.err().println("Added the plugin to " + agent + ".");
    return Optional.empty();
  }
}
