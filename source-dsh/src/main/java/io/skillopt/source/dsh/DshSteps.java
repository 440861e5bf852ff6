package io.skillopt.source.dsh;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import io.skillopt.support.source.Records;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the tool calls of a log that {@link SessionLog} has found sound. */
final class DshSteps {
  private static final JsonFields ARGUMENTS =
      JsonFields.of("command", "workdir", "cwd", "file_path", "path", "name");

  private static final JsonFields FIELDS =
      JsonFields.of(
              "type",
              "time",
              "data.name",
              "data.callId",
              "data.arguments.command",
              "data.arguments.workdir",
              "data.arguments.cwd",
              "data.arguments.file_path",
              "data.arguments.path",
              "data.arguments.name",
              "data.isError",
              "data.content.type",
              "data.content.text",
              "data.message.isError",
              "data.message.source.callId",
              "data.message.content.type",
              "data.message.content.text",
              "data.message.content.isError",
              "data.message.content.content.type",
              "data.message.content.content.text")
          .unless("type", type -> !type.text().startsWith("tool/"));

  private static final Pattern NEVER_RAN =
      Pattern.compile(
          "Error: (?:[Tt]he user (?:rejected|chose)|skillopt refused|tool call aborted"
              + "|approval for tool|tool \"[^\"]+\" requires approval)");

  /** A command that ends badly is no error to DSH, which notes it in the output's last line. */
  private static final Pattern BAD_STATUS =
      Pattern.compile("\\[(?:exit code: -?[1-9]|(?:shell )?killed by signal|timed out after)");

  private static final String STDERR = "[stderr]\n";

  private DshSteps() {}

  static List<Step> read(Harvest harvest, Path file) throws IOException {
    Map<String, Step> called = new HashMap<>();
    List<Step> steps = new ArrayList<>();
    try (JsonLines lines = LogFile.open(harvest, file, FIELDS)) {
      while (lines.next()) {
        JsonValue data = lines.record().get("data");
        Instant time = lines.record().get("time").time().orElse(Instant.EPOCH);
        switch (lines.record().get("type").text()) {
          case "tool/call" -> called.put(data.get("callId").text(), call(time, data));
          case "tool/result" ->
              Optional.ofNullable(called.remove(ToolResult.callId(data)))
                  .ifPresent(step -> steps.add(ended(step, data)));
          case "tool/code-dispatch", "tool/ptc-dispatch" ->
              steps.add(ended(call(time, data), data));
          default -> {}
        }
      }
    }
    return steps;
  }

  private static Step call(Instant time, JsonValue data) {
    return call(time, data.get("name").text(), data.get("arguments"));
  }

  /** Takes arguments that are JSON, or the text of JSON. */
  static Step call(Instant time, String tool, JsonValue given) {
    JsonValue input = given.isText() ? Records.parse(given.text(), ARGUMENTS) : given;
    String path = input.get(input.get("file_path").isText() ? "file_path" : "path").text();
    return switch (tool) {
      case "bash" ->
          Step.of(time, tool, Step.Kind.COMMAND, input.get("command").text())
              .in(input.get(input.get("workdir").isText() ? "workdir" : "cwd").text());
      case "read", "grep", "glob" -> Step.of(time, tool, Step.Kind.READ, path);
      case "write", "edit" -> Step.of(time, tool, Step.Kind.EDIT, path);
      case "str_replace_editor" ->
          Step.of(
              time, tool, input.get("command").is("view") ? Step.Kind.READ : Step.Kind.EDIT, path);
      case "skill" -> Step.of(time, tool, Step.Kind.SKILL, input.get("name").text());
      default -> Step.of(time, tool, Step.Kind.OTHER, "");
    };
  }

  private static Step ended(Step step, JsonValue data) {
    ToolResult result = ToolResult.of(data);
    String output = Messages.text(result.content());
    if (result.failed()) {
      return step.ended(
          NEVER_RAN.matcher(output).lookingAt() ? Step.Outcome.REFUSED : Step.Outcome.FAILED,
          output);
    }
    if (step.kind() != Step.Kind.COMMAND) {
      return step;
    }
    boolean failed = BAD_STATUS.matcher(output.substring(output.lastIndexOf('\n') + 1)).lookingAt();
    // The complaint comes after all that the command printed, and only the start is looked at.
    int errors = Math.max(0, output.lastIndexOf(STDERR));
    return step.ended(
        failed ? Step.Outcome.FAILED : Step.Outcome.OK,
        errors == 0 ? output : output.substring(errors) + "\n" + output.substring(0, errors));
  }
}
