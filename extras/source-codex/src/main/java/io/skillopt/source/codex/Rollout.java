package io.skillopt.source.codex;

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

/**
 * Turns the records of one rollout into a session, in the paginated schema and the legacy one.
 *
 * <p>Prompts and answers come only from {@code event_msg} records. The {@code response_item}
 * messages also carry instruction files, hook feedback and summaries under the same roles, so they
 * give nothing but the names of tools and skills.
 */
final class Rollout {
  static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "timestamp",
          "payload.type",
          "payload.id",
          "payload.cwd",
          "payload.source",
          "payload.thread_source",
          "payload.git.branch",
          "payload.forked_from_id",
          "payload.turn_id",
          "payload.message",
          "payload.phase",
          "payload.last_agent_message",
          "payload.error.message",
          "payload.name",
          "payload.role",
          "payload.content.text",
          "payload.item.type",
          "payload.item.content.type",
          "payload.item.content.text",
          "payload.item.content.name");

  private static final Pattern SKILL = Pattern.compile("<skill>\\s*<name>([^<\\n]{1,200})</name>");
  private static final Pattern UUID_V7 = Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-7.*");
  private static final int UUID_TIME_CHARS = 13;
  private static final String EDITOR_CONTEXT = "# Context from my IDE setup:";
  private static final String EDITOR_REQUEST = "## My request for Codex:";

  private final SessionDigest.Builder session;
  private final String forkId;
  private Instant time;
  private Turn.@Nullable Builder turn;
  private boolean marksTurns;
  private boolean inherited;

  Rollout(JsonValue header) {
    JsonValue meta = header.get("payload");
    session =
        SessionDigest.builder(meta.get("id").text(), meta.get("cwd").text())
            .branch(meta.get("git").get("branch").text())
            .headless(meta.get("source").is("exec"));
    forkId = meta.get("forked_from_id").isPresent() ? meta.get("id").text() : "";
    time = header.get("timestamp").time().orElse(Instant.EPOCH);
  }

  void add(JsonValue record) {
    time = record.get("timestamp").time().orElse(time);
    JsonValue payload = record.get("payload");
    boolean event = record.get("type").is("event_msg");
    if (event
        && (payload.get("type").is("task_started") || payload.get("type").is("turn_started"))) {
      endTurn();
      marksTurns = true;
      inherited = isOlderThanFork(payload.get("turn_id").text());
    } else if (event && !inherited) {
      addEvent(payload);
    } else if (record.get("type").is("response_item") && !inherited) {
      addResponseItem(payload);
    }
  }

  /** A legacy fork copies its parent's turns under new times; only their ids tell their age. */
  private boolean isOlderThanFork(String turnId) {
    return UUID_V7.matcher(forkId).matches()
        && UUID_V7.matcher(turnId).matches()
        && turnId.substring(0, UUID_TIME_CHARS).compareTo(forkId.substring(0, UUID_TIME_CHARS)) < 0;
  }

  private void addEvent(JsonValue event) {
    switch (event.get("type").text()) {
      case "user_message" -> addPrompt(event.get("message").text());
      case "item_completed" -> addItem(event.get("item"));
      case "agent_message" -> {
        // Rollouts from before turns were marked have no other record of the answer.
        if (!marksTurns && turn != null && !event.get("phase").is("commentary")) {
          turn.answer(event.get("message").text().strip()).ending(Turn.COMPLETED);
          session.activeAt(time);
        }
      }
      case "task_complete", "turn_complete" ->
          end(
              event.get("error").isPresent() ? Turn.FAILED : Turn.COMPLETED,
              event.get("last_agent_message").text());
      case "turn_aborted" -> end(Turn.INTERRUPTED, "");
      default -> {}
    }
  }

  private void addItem(JsonValue item) {
    if (!item.get("type").is("UserMessage")) {
      return;
    }
    List<String> texts = new ArrayList<>();
    for (JsonValue block : item.get("content").items()) {
      if (block.get("type").is("text")) {
        texts.add(block.get("text").text());
      } else if (block.get("type").is("skill") && block.get("name").isText()) {
        session.skill(block.get("name").text());
      }
    }
    addPrompt(String.join("\n", texts));
  }

  private void addPrompt(String text) {
    if (!marksTurns) {
      endTurn();
    }
    if (turn == null) {
      turn = Turn.builder(time);
    }
    int request = text.startsWith(EDITOR_CONTEXT) ? text.lastIndexOf(EDITOR_REQUEST) : -1;
    String typed = (request < 0 ? text : text.substring(request + EDITOR_REQUEST.length())).strip();
    if (!typed.isEmpty()) {
      turn.prompt(typed);
    }
  }

  private void addResponseItem(JsonValue item) {
    JsonValue type = item.get("type");
    if (turn != null
        && (type.is("function_call") || type.is("custom_tool_call"))
        && item.get("name").isText()) {
      turn.tool(item.get("name").text());
    } else if (type.is("message") && item.get("role").is("user")) {
      for (JsonValue block : item.get("content").items()) {
        Matcher skill = SKILL.matcher(block.get("text").text());
        if (skill.lookingAt()) {
          session.skill(skill.group(1));
        }
      }
    }
  }

  private void end(String ending, String answer) {
    if (turn != null) {
      turn.ending(ending).answer(ending.equals(Turn.COMPLETED) ? answer.strip() : "");
      session.activeAt(time);
    }
    endTurn();
  }

  private void endTurn() {
    if (turn != null) {
      session.turn(turn.build());
      turn = null;
    }
  }

  SessionDigest finish() {
    endTurn();
    return session.build();
  }
}
