package io.skillopt.source.pi;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Records;
import io.skillopt.support.source.Wrappers;
import java.time.Instant;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates the entries of one branch of a log. */
final class Conversation {
  static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "id",
          "parentId",
          "version",
          "cwd",
          "parentSession",
          "timestamp",
          "message.role",
          "message.stopReason",
          "message.toolName",
          "message.content.type",
          "message.content.text",
          "message.content.name");

  private static final Pattern SKILL =
      Pattern.compile("(?s)<skill name=\"([^\"]++)\" location=\"[^\"]++\">\n.*\n</skill>");
  private static final String FILE = "<file name=\"[^\"\n]++\">";

  /** A text file's closing tag has a line to itself, and so has an image's whole element. */
  private static final Pattern ATTACHED_FILES =
      Pattern.compile("(?m)(?:" + FILE + "$(?s:.*)\n|^" + FILE + ".*)</file>$");

  private final SessionDigest.Builder session;
  private Turn.@Nullable Builder turn;
  private boolean working;

  private Conversation(JsonValue header) {
    session = SessionDigest.builder(header.get("id").text(), header.get("cwd").text());
  }

  /**
   * A fork copies its parent's entries with their times, so those before its own start are left
   * out.
   */
  static SessionDigest digest(JsonValue header, Collection<JsonValue> entries) {
    Conversation conversation = new Conversation(header);
    Instant start = header.get("timestamp").time().orElse(Instant.EPOCH);
    Instant time = start;
    for (JsonValue entry : entries) {
      time = entry.get("timestamp").time().orElse(time);
      if (entry.get("type").is("message")
          && !(header.get("parentSession").isPresent() && time.isBefore(start))) {
        conversation.add(entry.get("message"), time);
      }
    }
    conversation.endTurn();
    return conversation.session.build();
  }

  private void add(JsonValue message, Instant time) {
    JsonValue role = message.get("role");
    if (role.is("user")) {
      String text = Records.text(message.get("content")).strip();
      String unwrapped = Wrappers.strip(text);
      // The reply to a message that is all wrapper continues the turn before it.
      if (text.isEmpty() || !unwrapped.isEmpty()) {
        addPrompt(typed(unwrapped), time);
      }
    } else if (role.is("assistant") && turn != null) {
      addReply(turn, message);
      session.activeAt(time);
    } else if (role.is("toolResult") && turn != null && message.get("toolName").isText()) {
      turn.tool(message.get("toolName").text());
    }
  }

  /** A message typed between tool calls steers the turn that is running. */
  private void addPrompt(String typed, Instant time) {
    if (turn == null || !working) {
      endTurn();
      turn = Turn.builder(time);
    }
    if (!typed.isEmpty()) {
      turn.prompt(typed);
    }
    working = false;
  }

  private void addReply(Turn.Builder current, JsonValue message) {
    working = false;
    for (JsonValue block : message.get("content").items()) {
      if (block.get("type").is("toolCall") && block.get("name").isText()) {
        current.tool(block.get("name").text());
        working = true;
      }
    }
    String text = Records.text(message.get("content")).strip();
    if (!text.isEmpty()) {
      current.answer(text);
    }
    String ending =
        switch (message.get("stopReason").text()) {
          case "aborted" -> Turn.INTERRUPTED;
          case "error" -> Turn.FAILED;
          default -> working ? Turn.UNKNOWN : Turn.COMPLETED;
        };
    working = ending.equals(Turn.UNKNOWN);
    current.ending(ending);
  }

  /** Pi puts a skill's body or an attached file in front of what was typed. */
  private String typed(String text) {
    Matcher skill = SKILL.matcher(text);
    if (skill.lookingAt()) {
      session.skill(skill.group(1));
      return ("/" + skill.group(1) + " " + text.substring(skill.end()).strip()).strip();
    }
    return ATTACHED_FILES.matcher(text).replaceAll("").strip();
  }

  private void endTurn() {
    if (turn != null) {
      session.turn(turn.build());
    }
  }
}
