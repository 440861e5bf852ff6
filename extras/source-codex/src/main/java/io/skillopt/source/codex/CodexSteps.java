package io.skillopt.source.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import io.skillopt.support.source.Records;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the commands and edits of a thread. A call and the event that ends it share an id, and
 * count once.
 */
final class CodexSteps {
  private static final JsonFields ARGUMENTS = JsonFields.of("cmd", "command", "workdir");
  private static final JsonFields WRAPPED = JsonFields.of("output", "metadata.exit_code");

  private static final JsonFields FIELDS =
      JsonFields.of(
              "type",
              "timestamp",
              "payload.type",
              "payload.name",
              "payload.call_id",
              "payload.arguments",
              "payload.input",
              "payload.output",
              "payload.item.type",
              "payload.item.id",
              "payload.item.command",
              "payload.item.cwd",
              "payload.item.status",
              "payload.item.aggregated_output",
              "payload.item.changes")
          .startOf("payload.item.aggregated_output", Step.OUTPUT_START);

  private static final Pattern PATCHED =
      Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
  private static final Pattern BAD_STATUS =
      Pattern.compile("(?:Exit code: |exited with code )-?[1-9]|^\\w+ (?:verification )?failed");
  private static final Pattern NEVER_RAN =
      Pattern.compile(".*(?:(?:rejected|aborted) by user|\\bRejected\\()");
  private static final String FILE_URL = "file://";
  private static final String OUTPUT = "Output:\n";

  private final Map<String, List<Step>> called = new HashMap<>();
  private final Map<String, List<Step>> ended = new LinkedHashMap<>();

  private CodexSteps() {}

  static List<Step> read(Harvest harvest, List<Path> files) throws IOException {
    CodexSteps steps = new CodexSteps();
    for (Path file : files) {
      try (JsonLines lines = RolloutFiles.open(harvest, file, FIELDS)) {
        while (lines.next()) {
          steps.add(
              lines.record().get("timestamp").time().orElse(Instant.EPOCH),
              lines.record().get("payload"));
        }
      }
    }
    return steps.ended.values().stream().flatMap(List::stream).toList();
  }

  private void add(Instant time, JsonValue payload) {
    String id = payload.get("call_id").text();
    switch (payload.get("type").text()) {
      case "function_call", "custom_tool_call" -> called.put(id, call(time, payload));
      case "function_call_output", "custom_tool_call_output" -> {
        if (!ended.containsKey(id)) {
          addOutput(id, payload.get("output").text());
        }
      }
      case "item_completed" -> addItem(time, payload.get("item"));
      default -> {}
    }
  }

  /** An output is a header and a body or, from older tools, JSON. */
  private void addOutput(String id, String text) {
    JsonValue json = Records.parse(text.startsWith("{") ? text : "", WRAPPED);
    JsonValue status = json.get("metadata").get("exit_code");
    if (status.isNumber()) {
      end(
          id,
          status.number() == 0 ? Step.Outcome.OK : Step.Outcome.FAILED,
          json.get("output").text());
      return;
    }
    int body = text.indexOf(OUTPUT);
    String header = body < 0 ? text : text.substring(0, body);
    end(
        id,
        NEVER_RAN.matcher(header).lookingAt()
            ? Step.Outcome.REFUSED
            : BAD_STATUS.matcher(header).find() ? Step.Outcome.FAILED : Step.Outcome.OK,
        body < 0 ? text : text.substring(body + OUTPUT.length()));
  }

  /**
   * An item has the last word, as a slow command's output is given while it still runs. In code
   * mode it is the only record of what ran.
   */
  private void addItem(Instant time, JsonValue item) {
    String id = item.get("id").text();
    if (item.get("type").is("CommandExecution")) {
      called.putIfAbsent(id, List.of(command(time, "exec_command", item.get("command"))));
      if (item.get("cwd").isText()) {
        String folder = path(item.get("cwd").text());
        called.computeIfPresent(
            id, (same, steps) -> steps.stream().map(step -> step.in(folder)).toList());
      }
    } else if (item.get("type").is("FileChange")
        && item.get("changes").plain() instanceof Map<?, ?> changes) {
      called.putIfAbsent(
          id, changes.keySet().stream().map(path -> edit(time, String.valueOf(path))).toList());
    } else {
      return;
    }
    JsonValue status = item.get("status");
    end(
        id,
        status.is("declined")
            ? Step.Outcome.REFUSED
            : status.is("failed") ? Step.Outcome.FAILED : Step.Outcome.OK,
        item.get("aggregated_output").text());
  }

  private void end(String id, Step.Outcome outcome, String output) {
    ended.put(
        id,
        called.getOrDefault(id, List.of()).stream()
            .map(step -> step.ended(outcome, output))
            .toList());
  }

  private static List<Step> call(Instant time, JsonValue payload) {
    String tool = payload.get("name").text();
    return switch (tool) {
      case "exec_command", "shell", "shell_command" -> {
        JsonValue input = Records.parse(payload.get("arguments").text(), ARGUMENTS);
        JsonValue command = input.get(input.get("cmd").isPresent() ? "cmd" : "command");
        yield input.isPresent()
            ? List.of(command(time, tool, command).in(input.get("workdir").text()))
            : List.of();
      }
      case "apply_patch" ->
          PATCHED
              .matcher(payload.get("input").text())
              .results()
              .map(file -> edit(time, file.group(1).strip()))
              .toList();
      default -> List.of(Step.of(time, tool, Step.Kind.OTHER, ""));
    };
  }

  private static Step command(Instant time, String tool, JsonValue command) {
    return Step.of(
        time,
        tool,
        Step.Kind.COMMAND,
        command.isText()
            ? command.text()
            : Shell.line(command.items().stream().map(JsonValue::text).toList()));
  }

  /** Takes a path or a file's URL. */
  private static String path(String place) {
    if (!place.startsWith(FILE_URL)) {
      return place;
    }
    String path = place.substring(FILE_URL.length());
    try {
      path = URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return path;
    }
    return path.startsWith(":", 2) ? path.substring(1).replace('/', '\\') : path;
  }

  private static Step edit(Instant time, String path) {
    return Step.of(time, "apply_patch", Step.Kind.EDIT, path);
  }
}
