package io.skillopt.source.codex;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the commands and edits of a thread. A call and the event that ends it share an id, and
 * count once.
 */
final class CodexSteps {
  private static final JsonFields ARGUMENTS = JsonFields.of("cmd", "command");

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
              "payload.item.status",
              "payload.item.aggregated_output",
              "payload.item.changes")
          .startOf("payload.output", 2 * Step.OUTPUT_START)
          .startOf("payload.item.aggregated_output", Step.OUTPUT_START);

  private static final Pattern PATCHED =
      Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
  private static final Pattern BAD_STATUS =
      Pattern.compile(
          "(?:Exit code: |exited with code |\"exit_code\":)-?[1-9]|^apply_patch verification failed");
  private static final Pattern NEVER_RAN = Pattern.compile("rejected by user|aborted by user");
  private static final String OUTPUT = "Output:\n";

  private final Map<String, List<Step>> byId = new LinkedHashMap<>();
  private final Set<String> ended = new HashSet<>();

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
    return steps.byId.values().stream().flatMap(List::stream).toList();
  }

  private void add(Instant time, JsonValue payload) {
    String id = payload.get("call_id").text();
    switch (payload.get("type").text()) {
      case "function_call", "custom_tool_call" -> byId.put(id, call(time, payload));
      case "function_call_output", "custom_tool_call_output" -> {
        String text = payload.get("output").text();
        int body = text.indexOf(OUTPUT);
        String header = body < 0 ? text : text.substring(0, body);
        end(
            id,
            NEVER_RAN.matcher(header).find()
                ? Step.Outcome.REFUSED
                : BAD_STATUS.matcher(header).find() ? Step.Outcome.FAILED : Step.Outcome.OK,
            body < 0 ? text : text.substring(body + OUTPUT.length()));
      }
      case "item_completed" -> addItem(time, payload.get("item"));
      default -> {}
    }
  }

  /** In code mode an item is the only record of what ran. */
  private void addItem(Instant time, JsonValue item) {
    String id = item.get("id").text();
    if (item.get("type").is("CommandExecution")) {
      byId.putIfAbsent(id, List.of(command(time, "exec_command", item.get("command"))));
    } else if (item.get("type").is("FileChange")
        && item.get("changes").plain() instanceof Map<?, ?> changes) {
      byId.putIfAbsent(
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
    if (ended.add(id)) {
      byId.computeIfPresent(
          id, (same, steps) -> steps.stream().map(step -> step.ended(outcome, output)).toList());
    }
  }

  private static List<Step> call(Instant time, JsonValue payload) {
    String tool = payload.get("name").text();
    return switch (tool) {
      case "exec_command", "shell", "shell_command" ->
          JsonValue.parse(payload.get("arguments").text(), ARGUMENTS).stream()
              .map(
                  input ->
                      command(
                          time, tool, input.get(input.get("cmd").isPresent() ? "cmd" : "command")))
              .toList();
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

  private static Step edit(Instant time, String path) {
    return Step.of(time, "apply_patch", Step.Kind.EDIT, path);
  }
}
