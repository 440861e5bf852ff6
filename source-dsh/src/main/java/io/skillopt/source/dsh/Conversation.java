package io.skillopt.source.dsh;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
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
          "steering/message",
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

  /**
   * A call of a tool.
   *
   * @param skill the skill that it asks for, which counts unless the result is an error
   */
  private record Call(String tool, String skill) {}

  private final List<Turn.Builder> turns = new ArrayList<>();
  private final Map<String, Turn.Builder> turnOfMessage = new HashMap<>();
  private final Map<String, JsonValue> ratings = new LinkedHashMap<>();
  private final List<String> skills = new ArrayList<>();
  private final Map<String, Call> calls = new HashMap<>();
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
      case "steering/message" -> userMessage(Messages.of(data), time);
      case "assistant/message" -> assistantMessage(data, time);
      case "tool/call" -> calls.put(data.get("callId").text(), toolCall(data, time));
      case "tool/result" -> toolResult(calls.remove(ToolResult.callId(data)), data, time);
      case "feedback/record" -> remark(data.get("text").text());
      case "feedback/message-put" ->
          rate(data.get("item").get("messageId").text(), data.get("item"));
      case "feedback/message-delete" -> rate(data.get("messageId").text(), JsonValue.of(null));
      default -> toolResult(toolCall(data, time), data, time);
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
    skills.stream().filter(Conversation::isName).forEach(session::skill);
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
            case "aborted", "interrupted", "disposed" -> Turn.INTERRUPTED;
            case "error", "blocked", "max-tokens" -> Turn.FAILED;
            default -> Turn.UNKNOWN;
          },
          isName(reason) ? reason : Turn.UNKNOWN);
    }
    open = null;
  }

  /** A message with a principal was sent by someone with whom the session is shared. */
  private void userMessage(JsonValue data, Instant time) {
    JsonValue source = data.get("source");
    String text = Messages.text(data.get("content"));
    if (source.get("kind").is("skill-invocation")) {
      skills.add(source.get("name").text());
    } else if (source.get("kind").is("user-question-reply")) {
      ToolResult.typedAnswersIn(text).forEach(answer -> prompt(answer, time));
    } else if (source.get("kind").is("user") && !source.get("principal").isPresent()) {
      client |= source.get("rpcId").isPresent();
      prompt(text, time);
    }
  }

  private void prompt(String text, Instant time) {
    if (!text.isBlank()) {
      turn(time).prompt(text);
      prompted = true;
    }
  }

  private void assistantMessage(JsonValue data, Instant time) {
    JsonValue message = Messages.of(data);
    Turn.Builder turn = turn(time);
    turnOfMessage.put(message.get("id").text(), turn);
    String text = Messages.text(message.get("content"));
    if (!text.isBlank() && !data.get("interrupted").isTrue()) {
      turn.answer(text);
    }
  }

  private Call toolCall(JsonValue data, Instant time) {
    String name = data.get("name").text();
    if (isName(name)) {
      turn(time).tool(name);
    }
    if (!name.equals("skill")) {
      return new Call(name, "");
    }
    JsonValue arguments = data.get("arguments");
    String skill =
        JsonValue.parse(arguments.text(), SKILL_ARGUMENTS).orElse(arguments).get("name").text();
    skills.add(skill);
    return new Call(name, skill);
  }

  private void toolResult(@Nullable Call call, JsonValue data, Instant time) {
    if (call == null) {
      return;
    }
    ToolResult result = ToolResult.of(data);
    if (call.tool().equals("skill") && result.failed()) {
      skills.remove(skills.lastIndexOf(call.skill()));
    }
    result.typedAnswers(call.tool()).forEach(answer -> prompt(answer, time));
    result.refusal(call.tool()).ifPresent(reason -> turn(time).refusal(reason));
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
}
