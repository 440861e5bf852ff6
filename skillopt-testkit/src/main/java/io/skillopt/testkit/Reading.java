package io.skillopt.testkit;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** All that a source gave in one harvest. */
record Reading(List<SessionDigest> sessions, List<Warning> warnings) {
  static Reading of(SessionSource source) throws IOException {
    return of(source, UnaryOperator.identity());
  }

  static Reading of(SessionSource source, UnaryOperator<Harvest.Builder> hints) throws IOException {
    Reading reading = new Reading(new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>());
    source.harvest(
        hints.apply(Harvest.builder(reading.sessions::add, reading.warnings::add)).build());
    return reading;
  }

  List<String> described() {
    return sessions.stream().map(Reading::describe).sorted().toList();
  }

  static String describe(SessionDigest session) {
    List<Object> parts =
        new ArrayList<>(
            List.of(session.id(), session.project(), session.branch(), session.skills()));
    for (Turn turn : session.turns()) {
      parts.addAll(
          List.of(turn.time(), turn.prompts(), turn.answer(), turn.tools(), turn.ending()));
      turn.feedback().forEach(feedback -> parts.add(feedback.text()));
    }
    return parts.toString();
  }
}
