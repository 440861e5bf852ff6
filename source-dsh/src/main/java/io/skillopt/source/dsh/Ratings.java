package io.skillopt.source.dsh;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Warning;
import io.skillopt.support.source.Records;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The thumbs that version 0 keeps outside the logs, for all sessions in one file. */
record Ratings(JsonValue sessions) {
  private static final JsonFields FIELDS = JsonFields.of("tables.sessions");

  /** A file that cannot be read costs the ratings and nothing else. */
  static Ratings read(Harvest harvest, Path file) {
    boolean exists = Files.isRegularFile(file);
    JsonValue store = exists ? Records.parse(file, FIELDS) : JsonValue.of(null);
    if (exists && !store.isPresent()) {
      harvest.warn(
          Warning.of(
              "dsh.bad-ratings",
              file,
              "it cannot be read as JSON, so sessions come without its ratings"));
    }
    return new Ratings(store.get("tables").get("sessions"));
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
