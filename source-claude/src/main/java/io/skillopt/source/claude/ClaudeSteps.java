package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the tool calls of a transcript. It is a pass of its own, so that no other ever holds them.
 */
final class ClaudeSteps {
  private static final JsonFields FIELDS =
      JsonFields.of(
              "type",
              "timestamp",
              "isSidechain",
              "permissionDecision.decision",
              "message.content.type",
              "message.content.id",
              "message.content.name",
              "message.content.input.command",
              "message.content.input.file_path",
              "message.content.input.notebook_path",
              "message.content.input.path",
              "message.content.input.skill",
              "message.content.tool_use_id",
              "message.content.is_error",
              "message.content.content.type",
              "message.content.content.text")
          .startOf("message.content", 1)
          .startOf("message.content.content", Step.OUTPUT_START)
          .startOf("message.content.content.text", Step.OUTPUT_START)
          .unless("type", type -> !type.is("user") && !type.is("assistant"))
          .until(ClaudeSteps::isComplete);

  /** Older versions do not record the decision. */
  private static final Pattern NEVER_RAN =
      Pattern.compile(
          "The user doesn|Permission (?:for this|to use) |Claude requested permissions"
              + "|This command requires approval|PreToolUse:\\S+ hook"
              + "|<tool_use_error>(?:Sibling tool call|Cancelled)|\\[Request interrupted");

  private ClaudeSteps() {}

  /** What may still follow a result is a second copy of it, which is half of a transcript. */
  private static boolean isComplete(JsonValue record) {
    return record.get("message").isPresent()
        && record.get("timestamp").isPresent()
        && record.get("isSidechain").isPresent()
        && record.get("type").isPresent()
        && record.get("message").get("content").items().stream()
            .noneMatch(block -> block.get("is_error").isTrue());
  }

  static List<Step> read(Harvest harvest, Path file) throws IOException {
    Map<String, Step> called = new HashMap<>();
    Map<String, Step> ended = new LinkedHashMap<>();
    Instant time = Instant.EPOCH;
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while (lines.next()) {
        JsonValue record = lines.record();
        if (record.get("isSidechain").isTrue()) {
          continue;
        }
        time = record.get("timestamp").time().orElse(time);
        for (JsonValue block : record.get("message").get("content").items()) {
          if (block.get("type").is("tool_use")) {
            called.put(
                block.get("id").text(), call(time, block.get("name").text(), block.get("input")));
          } else if (block.get("type").is("tool_result")) {
            String id = block.get("tool_use_id").text();
            Step step = called.remove(id);
            if (step != null) {
              ended.putIfAbsent(
                  id, ended(step, block, record.get("permissionDecision").get("decision")));
            }
          }
        }
      }
    }
    return List.copyOf(ended.values());
  }

  static Step call(Instant time, String tool, JsonValue input) {
    return switch (tool) {
      case "Bash" -> Step.of(time, tool, Step.Kind.COMMAND, input.get("command").text());
      case "Read" -> Step.of(time, tool, Step.Kind.READ, input.get("file_path").text());
      case "Grep", "Glob" -> Step.of(time, tool, Step.Kind.READ, input.get("path").text());
      case "Edit", "MultiEdit", "Write" ->
          Step.of(time, tool, Step.Kind.EDIT, input.get("file_path").text());
      case "NotebookEdit" -> Step.of(time, tool, Step.Kind.EDIT, input.get("notebook_path").text());
      case "Skill" -> Step.of(time, tool, Step.Kind.SKILL, input.get("skill").text());
      default -> Step.of(time, tool, Step.Kind.OTHER, "");
    };
  }

  private static Step ended(Step step, JsonValue result, JsonValue decision) {
    String output = Typed.textOf(result.get("content"));
    if (!result.get("is_error").isTrue()) {
      return step.kind() == Step.Kind.COMMAND ? step.ended(Step.Outcome.OK, output) : step;
    }
    return step.ended(
        decision.is("reject") || NEVER_RAN.matcher(output).lookingAt()
            ? Step.Outcome.REFUSED
            : Step.Outcome.FAILED,
        output.replace("<tool_use_error>", "").replace("</tool_use_error>", ""));
  }
}
