package io.skillopt.source.copilotcli;

import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.support.source.Wrappers;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A session's rows in the store. The store keeps turns that were rewound and does not say who sent
 * a message, so where there is an event log, that decides which turns there are.
 */
final class StoredSession {
  private final JsonValue row;
  private final List<Exchange> turns = new ArrayList<>();
  private final Map<Long, Exchange> byIndex = new HashMap<>();
  private Instant updated = Instant.EPOCH;

  StoredSession(JsonValue row) {
    this.row = row;
    activeAt(time(row.get("created_at")));
    activeAt(time(row.get("updated_at")));
  }

  void addTurn(JsonValue turn) {
    Exchange exchange =
        new Exchange(Wrappers.strip(turn.get("user_message").text()), time(turn.get("timestamp")));
    exchange.answer(turn.get("assistant_response").text());
    turns.add(exchange);
    byIndex.put(turn.get("turn_index").number(), exchange);
    // The session's own time is set before its last turn ends.
    activeAt(exchange.time);
  }

  void addFile(JsonValue file) {
    JsonValue index = file.get("turn_index");
    Exchange turn =
        index.isNumber() || turns.isEmpty() ? byIndex.get(index.number()) : turns.get(0);
    if (turn != null && file.get("tool_name").isText()) {
      turn.tools.add(file.get("tool_name").text());
    }
  }

  boolean hasTurnsSince(Instant since) {
    return !turns.isEmpty() && !updated.isBefore(since);
  }

  SessionDigest digest(EventLog events) {
    SessionDigest.Builder session =
        SessionDigest.builder(row.get("id").text(), row.get("cwd").text())
            .branch(row.get("branch").text())
            .activeAt(updated);
    events.skills().forEach(session::skill);
    for (Exchange exchange : events.exchanges().map(this::completed).orElse(turns)) {
      session.turn(exchange.turn(updated));
    }
    return session.build();
  }

  /** A prompt that was rewound is often typed again, so equal prompts are paired from the end. */
  private List<Exchange> completed(List<Exchange> logged) {
    Map<String, Deque<Exchange>> byPrompt = new HashMap<>();
    turns.forEach(
        turn -> byPrompt.computeIfAbsent(turn.prompt, any -> new ArrayDeque<>()).add(turn));
    for (int i = logged.size() - 1; i >= 0; i--) {
      Optional.ofNullable(byPrompt.get(logged.get(i).prompt))
          .map(Deque::pollLast)
          .ifPresent(logged.get(i)::complete);
    }
    return logged;
  }

  private void activeAt(Optional<Instant> time) {
    updated = time.filter(updated::isBefore).orElse(updated);
  }

  /** Reads ISO 8601, or SQLite's own form, which is in UTC and does not say so. */
  private static Optional<Instant> time(JsonValue value) {
    return value.time().or(() -> JsonValue.of(value.text().replace(' ', 'T') + "Z").time());
  }
}
