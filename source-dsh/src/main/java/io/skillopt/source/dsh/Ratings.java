package io.skillopt.source.dsh;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The thumbs that version 0 keeps outside the logs, for all sessions in one file. */
final class Ratings {
  private static final JsonFields FIELDS = JsonFields.of("tables.sessions");

  private final JsonValue sessions;

  private Ratings(JsonValue sessions) {
    this.sessions = sessions;
  }

  /** A file that cannot be read costs the ratings and nothing else. */
  static Ratings read(Harvest harvest, Path file) {
    Optional<JsonValue> store;
    try {
      store =
          Files.isRegularFile(file)
              ? JsonValue.parse(file, FIELDS)
              : Optional.of(JsonValue.of(null));
    } catch (IOException e) {
      store = Optional.empty();
    }
    if (store.isEmpty()) {
      harvest.warn(
          Warning.of(
              "dsh.bad-ratings",
              file,
              "it cannot be read as JSON, so sessions come without its ratings"));
    }
    return new Ratings(store.orElse(JsonValue.of(null)).get("tables").get("sessions"));
  }

  List<JsonValue> of(String sessionId) {
    return sessions.get(sessionId).get("items").items();
  }

  /** Returns when a session was last rated. Its folder bears its id. */
  Instant lastChange(Path log) {
    long latest = 0;
    for (JsonValue item : of(log.getName(log.getNameCount() - 2).toString())) {
      latest = Math.max(latest, timeOf(item).toEpochMilli());
    }
    return Instant.ofEpochMilli(latest);
  }

  static Instant timeOf(JsonValue item) {
    return Stream.of(item.get("createdAt"), item.get("updatedAt"))
        .flatMap(time -> time.time().stream())
        .max(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }
}
