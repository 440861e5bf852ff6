package io.skillopt.source.cursor;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Records;
import io.skillopt.support.source.Wrappers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Turns the records of one transcript into turns. They carry no times, so all get the file's. */
final class Transcript {
  static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "status",
          "role",
          "message.role",
          "message.content.type",
          "message.content.text",
          "message.content.name");

  private static final String QUERY_START = "<user_query>";
  private static final String QUERY_END = "</user_query>";

  /** The button that builds a plan sends the plan's title and this. */
  private static final String BUILD_PLAN =
      "Implement the plan as specified, it is attached for your reference.";

  private final Instant time;
  private final List<Turn.Builder> turns = new ArrayList<>();

  Transcript(Instant time) {
    this.time = time;
  }

  void add(JsonValue record) {
    JsonValue role =
        record.get("role").isText() ? record.get("role") : record.get("message").get("role");
    JsonValue content = record.get("message").get("content");
    if (role.is("user")) {
      String typed = typed(Records.text(content).strip());
      if (!typed.isEmpty()) {
        turns.add(Turn.builder(time).prompt(typed));
      }
    } else if (!turns.isEmpty() && role.is("assistant")) {
      addReply(turns.get(turns.size() - 1), content);
    } else if (!turns.isEmpty() && record.get("type").is("turn_ended")) {
      turns
          .get(turns.size() - 1)
          .ending(
              switch (record.get("status").text()) {
                case "error" -> Turn.FAILED;
                case "aborted", "cancelled" -> Turn.INTERRUPTED;
                default -> Turn.COMPLETED;
              });
    }
  }

  private static void addReply(Turn.Builder turn, JsonValue content) {
    String text = Records.text(content).strip();
    if (!text.isEmpty()) {
      turn.answer(text).ending(Turn.COMPLETED);
    }
    for (JsonValue block : content.items()) {
      if (block.get("type").is("tool_use") && block.get("name").isText()) {
        turn.tool(block.get("name").text()).ending(Turn.UNKNOWN);
      }
    }
  }

  /** Cursor puts attached files and rules before the query, and they may quote its tags. */
  private static String typed(String text) {
    int start = text.lastIndexOf(QUERY_START);
    int end = text.lastIndexOf(QUERY_END);
    boolean wrapped =
        start >= 0 && end > start && (text.endsWith(QUERY_END) || text.startsWith("<"));
    String typed =
        Wrappers.strip(wrapped ? text.substring(start + QUERY_START.length(), end) : text);
    return typed.lines().anyMatch(line -> line.startsWith(BUILD_PLAN)) ? "" : typed;
  }

  List<Turn> turns() {
    return turns.stream().map(Turn.Builder::build).toList();
  }
}
