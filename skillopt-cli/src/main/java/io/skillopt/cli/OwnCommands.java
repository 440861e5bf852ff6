package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.JsonValue;
import io.skillopt.internal.app.Guard;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that only a command line has. They are operations too, so one parser serves all. */
final class OwnCommands {
  private static final int MAX_ARGUMENT_BYTES = 16 << 20;

  private final Terminal terminal;
  private final Hosts.Builder hosts;
  private final Host host;

  OwnCommands(Terminal terminal, Hosts.Builder hosts, Host host) {
    this.terminal = terminal;
    this.hosts = hosts;
    this.host = host;
  }

  List<Operation> all(List<Operation> others) {
    List<Operation> own = new ArrayList<>();
    own.add(
        Operation.builder(
                "skillopt_init",
                Operation.CHANGES,
                "Sets this project up, runs the first night and opens the review.")
            .operatorOnly()
            .parameter(
                Parameter.flag(
                    "yes",
                    "Ask nothing: no steps, no schedule, no plugin, and no model unless a backend is named."))
            .example("skillopt init")
            .example("skillopt init --yes --backend claude")
            .build(arguments -> Init.run(host, terminal, arguments.flag("yes"))));
    own.add(
        Operation.builder(
                "skillopt_review",
                Operation.CHANGES,
                "Goes through the offers, one key each: adopt, edit, reject, skip, or change where it goes.")
            .operatorOnly()
            .example("skillopt review")
            .build(arguments -> Review.run(host, terminal)));
    own.add(
        declare("demo", "Runs a night on a made-up history, with no key and no network.")
            .example("skillopt demo")
            .build(arguments -> Demo.run(host::progress)));
    own.add(
        declare("redact", "Copies stdin to stdout with its secrets replaced.")
            .parameter(Parameter.flag("jsonl", "Redact every string value of each JSON line."))
            .example("skillopt redact < build.log")
            .example("skillopt redact --jsonl < session.jsonl > clean.jsonl")
            .build(this::redact));
    own.add(
        declare("settings", "Lists every setting with its value and where that comes from.")
            .example("skillopt settings --project ~/work/shop")
            .build(arguments -> Listings.settings(host)));
    own.add(
        declare("plugins", "Lists the installed sources, backends and other plugins.")
            .example("skillopt plugins --plugin-dir ./my-plugins")
            .build(arguments -> Listings.plugins(host)));
    own.add(
        declare(
                "mcp",
                "Serves the tools over MCP, on stdin and stdout. Flags are the operator's settings.")
            .parameter(Parameter.flag("jsonOutput", "Answer calls in JSON instead of text."))
            .example("claude mcp add skillopt -- skillopt mcp --source claude --backend claude")
            .build(
                arguments ->
                    new McpDoor(terminal, hosts, host, arguments.flag("jsonOutput")).serve()));
    own.add(
        declare("tools", "Prints the tools that an agent gets, as JSON.")
            .example("skillopt tools")
            .build(arguments -> Listings.tools(host)));
    own.add(
        declare(
                "call",
                "Runs a tool for a model, with JSON arguments on stdin. Flags are the operator's settings.")
            .parameter(
                Parameter.text("tool", "A name that skillopt tools lists.").required().positional())
            .example("echo '{\"maxTasks\": 10}' | skillopt call skillopt_dry_run --source dsh")
            .build(arguments -> Tools.call(hosts, arguments.text("tool"), readArguments())));
    own.add(
        declare(
                "guard",
                "Decides on a tool call for the hook that enforce installs; JSON on stdin.")
            .example("skillopt guard --source claude < call.json")
            .build(arguments -> guard()));
    own.add(
        declare("completion", "Prints a completion script for bash and zsh.")
            .example("source <(skillopt completion)")
            .build(
                arguments ->
                    Completion.script(
                        Stream.concat(others.stream(), own.stream()).toList(), host)));
    return own;
  }

  private static Operation.Builder declare(String command, String description) {
    return Operation.builder("skillopt_" + command, Operation.READS, description).operatorOnly();
  }

  private Result guard() throws IOException {
    Optional<String> reason = new Guard(host).objection(JsonValue.of(readArguments()));
    return Result.of(
            Json.object("refused", reason.isPresent(), "reason", reason.orElse(null)),
            reason.orElse(""))
        .withExitCode(reason.isPresent() ? Guard.REFUSED : 0);
  }

  private Result redact(Arguments arguments) throws IOException {
    RedactFilter filter =
        new RedactFilter(host.context().redactor(), terminal.in(), terminal.out());
    if (arguments.flag("jsonl")) {
      filter.jsonLines();
    } else {
      filter.text();
    }
    return Cli.PRINTED;
  }

  private Map<String, ?> readArguments() throws IOException {
    byte[] bytes = terminal.in().readNBytes(MAX_ARGUMENT_BYTES + 1);
    if (bytes.length > MAX_ARGUMENT_BYTES) {
      throw SkilloptException.refused("invalid_argument", "the arguments are larger than 16 MB");
    }
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    try {
      if (!new String(bytes, UTF_8).isBlank()) {
        Json.parse(bytes).fields().forEach((name, node) -> arguments.put(name, node.value()));
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw SkilloptException.refused(
          "invalid_argument", "stdin must hold the arguments as one JSON object");
    }
    return arguments;
  }
}
