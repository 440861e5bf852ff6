package io.skillopt.source.copilotcli;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the store does not say of a session: its tools, its skills, and turns that ended badly. */
final class EventLog {
  private static final JsonFields FIELDS =
      JsonFields.of(
          "type", "agentId", "data.content", "data.toolName", "data.name", "data.parentToolCallId");

  private record Exchange(String prompt, Set<String> tools, List<String> endings) {}

  private final List<Exchange> exchanges = new ArrayList<>();
  private final Set<String> skills = new LinkedHashSet<>();

  void read(Harvest harvest, Path file) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while (lines.next()) {
        JsonValue event = lines.record();
        if (!event.get("agentId").isPresent()
            && !event.get("data").get("parentToolCallId").isPresent()) {
          add(event.get("type").text(), event.get("data"));
        }
      }
    } catch (IOException e) {
      harvest.warn(
          Warning.of(
              "copilot_cli.bad-events",
              file,
              "it could not be read, so its session may lack tools and skills"));
    }
  }

  private void add(String type, JsonValue data) {
    if (type.equals("user.message")) {
      exchanges.add(
          new Exchange(
              data.get("content").text().strip(), new LinkedHashSet<>(), new ArrayList<>()));
    } else if (type.equals("skill.invoked") && data.get("name").isText()) {
      skills.add(data.get("name").text());
    } else if (!exchanges.isEmpty()) {
      Exchange last = exchanges.get(exchanges.size() - 1);
      switch (type) {
        case "tool.execution_start" ->
            Optional.of(data.get("toolName"))
                .filter(JsonValue::isText)
                .ifPresent(name -> last.tools().add(name.text()));
        case "assistant.message" -> last.endings().clear();
        case "session.error" -> last.endings().add(Turn.FAILED);
        case "abort" -> last.endings().add(Turn.INTERRUPTED);
        default -> {}
      }
    }
  }

  Set<String> skills() {
    return skills;
  }

  /** Adds what is known of the next exchange with this prompt, and uses that exchange up. */
  void complete(Turn.Builder turn, String prompt) {
    int next = exchanges.stream().map(Exchange::prompt).toList().indexOf(prompt);
    if (next >= 0) {
      exchanges.get(next).tools().forEach(turn::tool);
      exchanges.get(next).endings().forEach(turn::ending);
      exchanges.subList(0, next + 1).clear();
    }
  }
}
