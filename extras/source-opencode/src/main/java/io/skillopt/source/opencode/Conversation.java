package io.skillopt.source.opencode;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates one session's messages, each followed by its parts. */
final class Conversation {
  static final JsonFields MESSAGE =
      JsonFields.of("role", "summary.diffs.file", "finish", "error.name", "time.completed");
  static final JsonFields PART =
      JsonFields.of(
          "type",
          "text",
          "synthetic",
          "ignored",
          "tool",
          "toolInvocation.toolName",
          "state.input.name");

  private static final Pattern SKILL_TRAILER =
      Pattern.compile(
          "\nBase directory for this skill: [^\n]*[/\\\\]([^/\\\\\n]++)\nRelative paths in this skill[^\n]*+");

  private final SessionDigest.Builder session;
  private final Instant created;
  private final List<String> texts = new ArrayList<>();
  private JsonValue message = JsonValue.of(null);
  private Instant time = Instant.EPOCH;
  private Turn.@Nullable Builder turn;

  Conversation(JsonValue row) {
    created = row.get("time_created").time().orElse(Instant.EPOCH);
    // Only `opencode run` takes the question tool away, having nobody to ask.
    boolean headless =
        json(row.get("permission")).items().stream()
            .anyMatch(
                rule -> rule.get("permission").is("question") && rule.get("action").is("deny"));
    session =
        SessionDigest.builder(row.get("id").text(), row.get("directory").text())
            .branch(json(row.get("metadata")).get("gitBranch").text())
            .headless(headless);
  }

  private static JsonValue json(JsonValue column) {
    return JsonValue.parse(column.text(), JsonFields.all()).orElse(JsonValue.of(null));
  }

  /** Leaves out compaction summaries, and what a fork copied: that keeps its old time. */
  void startMessage(JsonValue data, Instant at) {
    endMessage();
    time = at;
    message = at.isBefore(created) || data.get("summary").isTrue() ? JsonValue.of(null) : data;
  }

  void addPart(JsonValue part) {
    JsonValue tool =
        part.get("type").is("tool") ? part.get("tool") : part.get("toolInvocation").get("toolName");
    if (part.get("type").is("text")
        && !part.get("synthetic").isTrue()
        && !part.get("ignored").isTrue()) {
      texts.add(part.get("text").text());
    } else if (tool.isText() && turn != null && message.get("role").is("assistant")) {
      turn.tool(tool.text());
      JsonValue skill = part.get("state").get("input").get("name");
      if (tool.is("skill") && skill.isText()) {
        session.skill(skill.text());
      }
    }
  }

  private void endMessage() {
    String text = String.join("\n", texts).strip();
    texts.clear();
    if (message.get("role").is("user") && !text.isEmpty()) {
      endTurn();
      turn = Turn.builder(time).prompt(typed(text));
    } else if (message.get("role").is("assistant") && turn != null) {
      turn.ending(ending());
      if (!text.isEmpty()) {
        turn.answer(text);
      }
      session.activeAt(message.get("time").get("completed").time().orElse(time));
    }
  }

  private String ending() {
    JsonValue error = message.get("error");
    if (error.isPresent()) {
      return error.get("name").is("MessageAbortedError") ? Turn.INTERRUPTED : Turn.FAILED;
    }
    boolean running =
        message.get("time").isPresent() && !message.get("time").get("completed").isPresent();
    return running || message.get("finish").is("tool-calls") ? Turn.UNKNOWN : Turn.COMPLETED;
  }

  /** A skill that is run as a command is stored as its whole body, and then the arguments. */
  private String typed(String text) {
    Matcher skill = SKILL_TRAILER.matcher(text);
    if (!skill.find()) {
      return unquoted(text);
    }
    session.skill(skill.group(1));
    return ("/" + skill.group(1) + " " + unquoted(text.substring(skill.end()).strip())).strip();
  }

  /** {@code opencode run} puts quotes around an argument that holds a space. */
  private static String unquoted(String text) {
    if (text.length() < 3 || !text.startsWith("\"") || !text.endsWith("\"")) {
      return text;
    }
    String inside = text.substring(1, text.length() - 1);
    return inside.replace("\\\"", "").contains("\"") ? text : inside.replace("\\\"", "\"");
  }

  private void endTurn() {
    if (turn != null) {
      session.turn(turn.build());
    }
  }

  SessionDigest finish() {
    endMessage();
    endTurn();
    return session.build();
  }
}
