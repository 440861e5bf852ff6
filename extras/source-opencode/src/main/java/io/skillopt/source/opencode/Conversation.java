package io.skillopt.source.opencode;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.UnreadableSessionException;
import io.skillopt.support.source.Records;
import io.skillopt.support.source.Wrappers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates one session's rows, in the tables of OpenCode 1 or 2. */
final class Conversation {
  private static final List<String> PART_PATHS =
      List.of(
          "type",
          "text",
          "synthetic",
          "ignored",
          "tool",
          "name",
          "toolInvocation.toolName",
          "state.input.name",
          "state.input.id",
          "state.input.questions.options.label",
          "state.metadata.answers",
          "state.error");
  private static final JsonFields PART = JsonFields.of(PART_PATHS.toArray(String[]::new));
  private static final JsonFields MESSAGE =
      JsonFields.of(
          Stream.concat(
                  Stream.of(
                      "role",
                      "summary.diffs.file",
                      "finish",
                      "error.name",
                      "error.type",
                      "time.completed",
                      "text",
                      "name",
                      "skills.name",
                      "outcome"),
                  PART_PATHS.stream().map(path -> "content." + path))
              .toArray(String[]::new));

  /** The Oh My OpenCode plugin marks the messages that it sends in the user's name. */
  private static final List<String> PLUGIN_MARKS =
      List.of("<!-- OMO_INTERNAL_INITIATOR -->", "[SYSTEM DIRECTIVE: OH-MY-OPENCODE");

  private static final Pattern SKILL_TRAILER =
      Pattern.compile(
          "\nBase directory for this skill: [^\n]*[/\\\\]([^/\\\\\n]++)\nRelative paths in this skill[^\n]*+");

  private final SessionDigest.Builder session;
  private final Schema schema;
  private final Instant created;
  private final Instant updated;
  private final JsonValue firstUndone;
  private final List<JsonValue> parts = new ArrayList<>();
  private JsonValue current = JsonValue.of(null);
  private Turn.@Nullable Builder turn;
  private boolean undone;
  private boolean damaged;

  Conversation(JsonValue row, Schema schema) {
    this.schema = schema;
    created = row.get("time_created").time().orElse(Instant.EPOCH);
    updated = row.get("time_updated").time().orElse(created);
    firstUndone = json(row.get("revert")).get("messageID");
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
    return Records.parse(column.text(), JsonFields.all());
  }

  Schema schema() {
    return schema;
  }

  Instant updated() {
    return updated;
  }

  /** Messages that were undone stay in the table until the next prompt. */
  void add(JsonValue row) {
    String id = row.get("id").text();
    undone |= firstUndone.is(id);
    if (undone) {
      return;
    }
    if (!current.get("id").is(id)) {
      endMessage();
      current = row;
    }
    if (row.get("part").isPresent()) {
      parts.add(parse(row.get("part"), PART));
    }
  }

  private JsonValue parse(JsonValue column, JsonFields fields) {
    Optional<JsonValue> parsed = JsonValue.parse(column.text(), fields);
    damaged |= column.isPresent() && parsed.isEmpty();
    return parsed.orElse(JsonValue.of(null));
  }

  /** Leaves out compaction summaries, and what a fork copied: that keeps its old time. */
  private void endMessage() {
    JsonValue message = parse(current.get("data"), MESSAGE);
    Instant time = current.get("time_created").time().orElse(created);
    List<JsonValue> content = parts.isEmpty() ? message.get("content").items() : List.copyOf(parts);
    parts.clear();
    if (time.isBefore(created) || message.get("summary").isTrue()) {
      return;
    }
    switch ((current.get("type").isText() ? current.get("type") : message.get("role")).text()) {
      case "user" -> addPrompt(message.get("text").text() + text(content), message, time);
      case "assistant" -> addReply(message, content, time);
      case "skill" -> addSkill(message.get("name"));
      case "idle" -> {
        if (turn != null && message.get("outcome").is("failed")) {
          turn.ending(Turn.FAILED);
        }
      }
      default -> {}
    }
  }

  /** The reply to a message that nobody typed continues the turn before it. */
  private void addPrompt(String text, JsonValue message, Instant time) {
    message.get("skills").items().forEach(skill -> addSkill(skill.get("name")));
    String typed = typed(text);
    if (!typed.isEmpty()) {
      endTurn();
      turn = Turn.builder(time).prompt(typed);
    }
  }

  private void addReply(JsonValue message, List<JsonValue> content, Instant time) {
    Turn.Builder open = turn;
    if (open == null) {
      return;
    }
    List<ToolCall> calls = content.stream().flatMap(part -> ToolCall.of(part).stream()).toList();
    for (ToolCall call : calls) {
      open.tool(call.name());
      addSkill(call.skill());
      call.typedAnswers().forEach(open::prompt);
    }
    // One refusal also ends the other calls that were waiting, with the same reason.
    calls.stream().flatMap(call -> call.refusal().stream()).distinct().forEach(open::refusal);
    open.ending(ending(message));
    if (!text(content).isEmpty()) {
      open.answer(text(content));
    }
    session.activeAt(message.get("time").get("completed").time().orElse(time));
  }

  private void addSkill(JsonValue name) {
    if (name.isText()) {
      session.skill(name.text());
    }
  }

  private static String text(List<JsonValue> content) {
    return content.stream()
        .filter(part -> part.get("type").is("text"))
        .filter(part -> !part.get("synthetic").isTrue() && !part.get("ignored").isTrue())
        .map(part -> part.get("text").text())
        .collect(Collectors.joining("\n"))
        .strip();
  }

  private static String ending(JsonValue message) {
    JsonValue error = message.get("error");
    if (error.isPresent()) {
      boolean aborted =
          error.get("name").is("MessageAbortedError") || error.get("type").is("aborted");
      return aborted ? Turn.INTERRUPTED : Turn.FAILED;
    }
    JsonValue finish = message.get("finish");
    boolean running =
        message.get("time").isPresent()
            && !message.get("time").get("completed").isPresent()
            && !finish.isText();
    return running || finish.is("tool-calls") ? Turn.UNKNOWN : Turn.COMPLETED;
  }

  /** A skill that is run as a command is stored as its whole body, and then the arguments. */
  private String typed(String message) {
    String text = Wrappers.strip(message);
    if (PLUGIN_MARKS.stream().anyMatch(mark -> text.startsWith(mark) || text.endsWith(mark))) {
      return "";
    }
    Matcher skill = SKILL_TRAILER.matcher(text);
    if (!skill.find()) {
      return Wrappers.strip(unquoted(text));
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

  SessionDigest finish() throws UnreadableSessionException {
    endMessage();
    if (damaged) {
      throw new UnreadableSessionException(
          "opencode.bad-json", "a session with a damaged message was skipped");
    }
    endTurn();
    return session.build();
  }
}
