package io.skillopt.source.copilotcli;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.support.source.Wrappers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A session's {@code events.jsonl}, from which Copilot CLI removes what is rewound. */
final class EventLog {
  private static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "agentId",
          "timestamp",
          "data.content",
          "data.source",
          "data.delivery",
          "data.isAutopilotContinuation",
          "data.toolRequests.name",
          "data.toolName",
          "data.name",
          "data.parentToolCallId",
          "data.result.kind",
          "data.result.feedback",
          "data.decisionSource",
          "data.actor",
          "data.response");

  private final List<Exchange> exchanges = new ArrayList<>();
  private final Set<String> skills = new LinkedHashSet<>();
  private boolean whole;

  static EventLog read(Harvest harvest, Path file) {
    EventLog log = new EventLog();
    if (!Files.isRegularFile(file)) {
      return log;
    }
    String fault;
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while (lines.next()) {
        log.add(lines.record());
      }
      fault = lines.damage().orElse("");
    } catch (IOException e) {
      fault = "it could not be read";
    }
    if (!fault.isEmpty()) {
      log.whole = false;
      harvest.warn(
          Warning.of(
              "copilot_cli.bad-events", file, fault + "; its turns were read from the store"));
    }
    return log;
  }

  /** Returns the session's exchanges, unless the log is missing, damaged or without a message. */
  Optional<List<Exchange>> exchanges() {
    return whole ? Optional.of(exchanges) : Optional.empty();
  }

  Set<String> skills() {
    return skills;
  }

  private void add(JsonValue event) {
    JsonValue type = event.get("type");
    JsonValue data = event.get("data");
    if (event.get("agentId").isPresent() || data.get("parentToolCallId").isPresent()) {
      return;
    }
    if (type.is("user.message")) {
      whole = true;
      addMessage(data, event.get("timestamp").time());
    } else if (type.is("skill.invoked") && data.get("name").isText()) {
      skills.add(data.get("name").text());
    } else if (!exchanges.isEmpty()) {
      addTo(exchanges.get(exchanges.size() - 1), type.text(), data);
    }
  }

  /** The reply to a message that nobody typed continues the turn before it. */
  private void addMessage(JsonValue data, Optional<Instant> time) {
    String typed = Wrappers.strip(data.get("content").text());
    boolean machine =
        data.get("isAutopilotContinuation").isTrue()
            || (data.get("source").isPresent() && !data.get("source").is("user"));
    if (machine || typed.isEmpty()) {
      return;
    }
    if (data.get("delivery").is("steering") && !exchanges.isEmpty()) {
      exchanges.get(exchanges.size() - 1).remark(typed, false);
    } else {
      exchanges.add(new Exchange(typed, time));
    }
  }

  private static void addTo(Exchange last, String type, JsonValue data) {
    switch (type) {
      case "tool.execution_start" -> {
        if (data.get("toolName").isText()) {
          last.tools.add(data.get("toolName").text());
        }
      }
      case "assistant.message" -> {
        if (data.get("toolRequests").items().isEmpty() && !data.get("content").text().isBlank()) {
          last.answer(data.get("content").text());
        }
      }
      case "permission.completed" -> Responses.addPermission(last, data);
      case "human_response.recorded" -> Responses.addAnswer(last, data);
      case "session.error" -> last.ending = Turn.FAILED;
      case "abort" -> last.ending = Turn.INTERRUPTED;
      default -> {}
    }
  }
}
