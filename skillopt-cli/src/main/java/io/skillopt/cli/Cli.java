package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Plugins;
import io.skillopt.internal.commands.Catalog;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs one command line. The commands and flags depend on the plugins, and the plugins on the
 * flags, so it goes in three steps: find the plugins, find the command among the operations of a
 * host with no settings, then parse the flags and run that operation on a host that has them.
 */
final class Cli {
  /** What a command returns when it has written to stdout as it went. */
  static final Result PRINTED = Result.of(Map.of(), "");

  private final Terminal terminal;
  private final ProgressBar bar;
  private Redactor redactor = Redactor.standard();
  private boolean json;
  private volatile boolean showProgress;

  Cli(Terminal terminal) {
    this.terminal = terminal;
    bar = new ProgressBar(terminal.err());
  }

  /** Returns the exit status. */
  int run(List<String> args) {
    json = args.contains("--json");
    int status;
    try {
      status = print(dispatch(args));
    } catch (Exception | LinkageError | VirtualMachineError e) {
      status = report(e);
    }
    if (terminal.out().checkError() && status == 0) {
      terminal.err().println("skillopt: could not write all of the output");
      return 1;
    }
    return status;
  }

  private Result dispatch(List<String> args) throws IOException, InterruptedException {
    if (args.equals(List.of("--version"))
        || args.equals(List.of("-V"))
        || args.equals(List.of("--version", "--json"))) {
      return Result.of(Map.of("version", Main.version()), "skillopt " + Main.version());
    }
    Hosts.Builder hosts =
        Hosts.builder()
            .workingDirectory(terminal.workingDirectory())
            .environment(terminal.environment())
            .warnings(this::warn)
            .progress(this::progress)
            .spending(terminal.interactive() ? bar::show : spent -> {});
    try (Plugins plugins = loadPlugins(hosts, args)) {
      plugins.problems().forEach(this::warn);
      hosts.plugins(plugins);
      try (Host bare =
          hosts
              .copy()
              .environment(Map.of())
              .readConfigFiles(false)
              .warnings(ignored -> {})
              .build()) {
        Commands commands = new Commands(operations(hosts, bare));
        Optional<Operation> command = commands.find(args);
        if (command.isEmpty()) {
          terminal.out().print(commands.helpFor(args));
          return PRINTED;
        }
        Flags flags = new Flags(command.get(), bare);
        if (Commands.asksForHelp(args)) {
          terminal.out().print(flags.help());
          return PRINTED;
        }
        return execute(
            hosts, command.get().name(), flags.parse(Commands.without(command.get(), args)));
      }
    }
  }

  /** A broken config is reported when the command reads it, and never stands in the way of help. */
  private static Plugins loadPlugins(Hosts.Builder hosts, List<String> args) {
    Hosts.Builder finder = hosts.copy();
    List<String> folders = Flags.pluginFolders(args);
    if (!folders.isEmpty()) {
      finder.setting(Keys.PLUGIN_DIRS.key(), folders);
    }
    try {
      return finder.loadPlugins();
    } catch (SkilloptException e) {
      if (!Commands.asksForHelp(args)) {
        throw e;
      }
      return finder.readConfigFiles(false).loadPlugins();
    }
  }

  private Result execute(Hosts.Builder hosts, String name, Flags.Parsed parsed)
      throws IOException, InterruptedException {
    json = parsed.json();
    parsed.settings().forEach(hosts::setting);
    try (Host host = hosts.build()) {
      redactor = host.context().redactor();
      showProgress = terminal.interactive() || host.context().get(Keys.PROGRESS);
      checkPluginNames(host);
      Operation operation =
          operations(hosts, host).stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      SkilloptException.failed(
                          "plugin_failed", name + " is not available with these settings"));
      return operation.callAsOperator(parsed.arguments());
    }
  }

  /** A mistyped flag is refused even by a command that would not have used it. */
  private static void checkPluginNames(Host host) {
    for (Setting<String> role :
        List.of(Keys.BACKEND, Keys.TARGET_BACKEND, Keys.OPTIMIZER_BACKEND)) {
      if (host.explicitSettings().containsKey(role.key())) {
        host.plugins().backends().named(host.context().get(role));
      }
    }
    if (host.explicitSettings().containsKey(Keys.SOURCE.key())) {
      host.context().get(Keys.SOURCE).stream()
          .filter(name -> !name.equalsIgnoreCase("auto"))
          .forEach(host.plugins().sources()::named);
    }
  }

  private List<Operation> operations(Hosts.Builder hosts, Host host) {
    List<Operation> all = new ArrayList<>(Catalog.all(host));
    all.addAll(new OwnCommands(terminal, hosts, host).all(List.copyOf(all)));
    return all;
  }

  private int print(Result result) {
    bar.clear();
    boolean isFailure =
        result.exitCode() != 0
            && result.data().containsKey("error")
            && result.data().containsKey("message");
    if (isFailure) {
      terminal.err().println("skillopt: " + redactor.redact(result.text().strip()));
    }
    if (!result.equals(PRINTED) && (json || !isFailure)) {
      String text = json ? Json.pretty(result.data()) : result.text();
      terminal
          .out()
          .writeBytes((text.isEmpty() || text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    }
    return result.exitCode();
  }

  private int report(Throwable thrown) {
    Result failure = Failures.of(thrown, redactor);

    if (!terminal.environment().getOrDefault("SKILLOPT_DEBUG", "").isEmpty()) {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      terminal.err().print(redactor.redact(trace.toString()).text());
    }
    return print(failure);
  }

  private void warn(String message) {
    bar.clear();
    terminal.err().println("warning: " + redactor.redact(message));
  }

  private void progress(String message) {
    if (showProgress) {
      bar.clear();
      terminal.err().println(message);
    }
  }
}
