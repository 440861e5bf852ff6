package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Follows the {@code queue-operation} records, to find the messages that the agent took in the
 * middle of a turn. Older versions keep those nowhere else.
 *
 * <p>After {@code enqueue}, a {@code remove} means that the running turn took the message, a {@code
 * dequeue} that it becomes a record of its own, and a {@code popAll} that the person took it back.
 * An operation that does not name its message means the oldest.
 */
final class MessageQueue {
  private static final Pattern COMMAND = Pattern.compile("/[\\w:-]++(\\s|$)");

  /** A message that waits, with what is still to be counted of it. */
  private record Waiting(String content, Optional<Typed> typed) {}

  private final List<Waiting> waiting = new ArrayList<>();

  /** Returns the message that this operation hands to the running turn, if any. */
  Optional<Typed> accept(JsonValue record) {
    String content = Typed.textOf(record.get("content"));
    switch (record.get("operation").text()) {
      case "enqueue" -> enqueue(content);
      case "dequeue" -> take(content);
      case "popAll" ->
          waiting.removeIf(each -> content.isEmpty() || content.contains(each.content));
      case "remove" -> {
        JsonValue reason = record.get("reason");
        Optional<Typed> taken = take(content);
        return !reason.isPresent() || reason.is("absorbed_mid_turn") ? taken : Optional.empty();
      }
      default -> {}
    }
    return Optional.empty();
  }

  /** Notes that another record holds a message, so that it is not counted again on leaving. */
  void recordedElsewhere(String content) {
    for (int i = 0; i < waiting.size(); i++) {
      if (waiting.get(i).typed.isPresent() && waiting.get(i).content.equals(content)) {
        waiting.set(i, new Waiting(content, Optional.empty()));
        return;
      }
    }
  }

  /** The program's own entries wait behind the person's, and some never leave, so none is kept. */
  private void enqueue(String content) {
    Optional<Typed> typed = Typed.of(content, false);
    if (content.isEmpty() || COMMAND.matcher(content).lookingAt()) {
      waiting.add(new Waiting(content, Optional.empty()));
    } else if (typed.isPresent() && !content.startsWith("{\"task_id\"")) {
      waiting.add(new Waiting(content, typed));
    }
  }

  private Optional<Typed> take(String content) {
    for (int i = 0; i < waiting.size(); i++) {
      if (content.isEmpty() || waiting.get(i).content.equals(content)) {
        return waiting.remove(i).typed;
      }
    }
    return Optional.empty();
  }
}
