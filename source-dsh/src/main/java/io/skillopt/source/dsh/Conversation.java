package io.skillopt.source.dsh;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a session's own events into turns. Most user messages are not the person's, so text is
 * taken by an allow-list of its source, never by its role or its look.
 */
final class Conversation {
  static final Set<String> TYPES =
      Set.of(
          "turn/start",
          "turn/end",
          "user/message",
          "assistant/message",
          "tool/call",
          "tool/result",
          "tool/code-dispatch",
          "tool/ptc-dispatch",
          "feedback/record",
          "feedback/message-put",
          "feedback/message-delete");

  private static final JsonFields SKILL_ARGUMENTS = JsonFields.of("name");
  private static final int LONGEST_NAME = 200;

  /** A skill that was asked for. It counts unless its result is an error. */
  private record SkillUse(String callId, String name) {}

  private final List<Turn.Builder> turns = new ArrayList<>();
  private final Map<String, Turn.Builder> turnOfMessage = new HashMap<>();
  private final Map<String, JsonValue> ratings = new LinkedHashMap<>();
  private final List<SkillUse> skills = new ArrayList<>();
  private final Set<String> failedCalls = new HashSet<>();
  private Turn.@Nullable Builder open;
  private Instant lastActive = Instant.EPOCH;
  private boolean prompted;
  private boolean client;

  boolean hasPrompt() {
    return prompted;
  }

  /** Returns whether a prompt came through a user interface. */
  boolean hadClient() {
    return client;
  }

  void accept(String type, JsonValue data, Instant time) {
    lastActive = time.isAfter(lastActive) ? time : lastActive;
    switch (type) {
      case "turn/start" -> open = null;
      case "turn/end" -> end(data.get("reason").get("kind").text());
      case "user/message" -> userMessage(data, time);
      case "assistant/message" -> assistantMessage(data, time);
      case "tool/result" -> toolResult(data.get("message"));
      case "feedback/record" -> remark(data.get("text").text());
      case "feedback/message-put" ->
          rate(data.get("item").get("messageId").text(), data.get("item"));
      case "feedback/message-delete" -> rate(data.get("messageId").text(), JsonValue.of(null));
      default -> toolCall(data, time);
    }
  }

  /** Adds the turns, with the ratings from outside the log unless the log has a later word. */
  void addTo(SessionDigest.Builder session, List<JsonValue> storedRatings) {
    for (JsonValue item : storedRatings) {
      ratings.putIfAbsent(item.get("messageId").text(), item);
    }
    ratings.forEach(
        (messageId, item) -> {
          Turn.Builder turn = turnOfMessage.get(messageId);
          JsonValue rating = item.get("rating");
          if (turn != null && (rating.is("positive") || rating.is("negative"))) {
            String note = item.get("note").text();
            turn.feedback(
                rating.is("positive") ? Feedback.positive(note) : Feedback.negative(note));
            session.activeAt(Ratings.timeOf(item));
          }
        });
    for (Turn.Builder turn : turns) {
      session.turn(turn.build());
    }
    for (SkillUse skill : skills) {
      if (isName(skill.name) && !failedCalls.contains(skill.callId)) {
        session.skill(skill.name);
      }
    }
    session.activeAt(lastActive);
  }

  private Turn.Builder turn(Instant time) {
    if (open == null) {
      open = Turn.builder(time).ending(Turn.UNKNOWN, "open");
      turns.add(open);
    }
    return open;
  }

  private void end(String reason) {
    if (open != null) {
      open.ending(
          switch (reason) {
            case "completed" -> Turn.COMPLETED;
            case "aborted", "interrupted" -> Turn.INTERRUPTED;
            case "error", "blocked", "max-tokens" -> Turn.FAILED;
            default -> Turn.UNKNOWN;
          },
          isName(reason) ? reason : Turn.UNKNOWN);
    }
    open = null;
  }

  private void userMessage(JsonValue data, Instant time) {
    JsonValue source = data.get("source");
    if (source.get("kind").is("skill-invocation")) {
      skills.add(new SkillUse("", source.get("name").text()));
    } else if (source.get("kind").is("user")) {
      String text = visibleText(data.get("content"));
      client |= source.get("rpcId").isPresent();
      if (!text.isBlank()) {
        turn(time).prompt(text);
        prompted = true;
      }
    }
  }

  private void assistantMessage(JsonValue data, Instant time) {
    JsonValue message = data.get("message");
    Turn.Builder turn = turn(time);
    turnOfMessage.put(message.get("id").text(), turn);
    String text = visibleText(message.get("content"));
    if (!text.isBlank() && !data.get("interrupted").isTrue()) {
      turn.answer(text);
    }
  }

  private void toolCall(JsonValue data, Instant time) {
    String name = data.get("name").text();
    if (isName(name)) {
      turn(time).tool(name);
    }
    if (name.equals("skill") && !data.get("isError").isTrue()) {
      JsonValue arguments = data.get("arguments");
      JsonValue parsed = JsonValue.parse(arguments.text(), SKILL_ARGUMENTS).orElse(arguments);
      skills.add(new SkillUse(data.get("callId").text(), parsed.get("name").text()));
    }
  }

  private void toolResult(JsonValue message) {
    boolean failed = message.get("isError").isTrue();
    for (JsonValue block : message.get("content").items()) {
      failed |= block.get("isError").isTrue();
    }
    String callId = message.get("source").get("callId").text();
    if (failed && !callId.isEmpty()) {
      failedCalls.add(callId);
    }
  }

  private void remark(String text) {
    if (!turns.isEmpty() && !text.isBlank()) {
      turns.get(turns.size() - 1).feedback(Feedback.remark(text));
    }
  }

  /** A rating that was withdrawn stays as an absent value, so that no stored one revives it. */
  private void rate(String messageId, JsonValue item) {
    ratings.put(messageId, item);
  }

  /** A confused model can put a whole payload where a name belongs. */
  private static boolean isName(String name) {
    return !name.isBlank() && name.length() <= LONGEST_NAME;
  }

  private static String visibleText(JsonValue content) {
    List<String> texts = new ArrayList<>();
    for (JsonValue block : content.items()) {
      if (block.get("type").is("text")) {
        texts.add(block.get("text").text());
      }
    }
    return String.join("\n", texts);
  }
}
