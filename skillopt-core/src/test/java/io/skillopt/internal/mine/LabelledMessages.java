package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.domain.Correction;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Runs a file of labelled messages through the offline miner. */
record LabelledMessages(
    int corrections, int others, List<String> missed, List<String> falseAlarms) {
  private static final Conversation.Reader READER = new Conversation.Reader(List.of(), List.of());

  static LabelledMessages score(String resource) throws IOException {
    String answer = "";
    String moment = "after";
    int corrections = 0;
    int others = 0;
    List<String> missed = new ArrayList<>();
    List<String> falseAlarms = new ArrayList<>();
    try (InputStream in = LabelledMessages.class.getResourceAsStream(resource)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String text = line.substring(1).strip().replace("\\n", "\n");
        switch (line.charAt(0)) {
          case '>' -> answer = text;
          case '@' -> moment = text;
          case '+' -> {
            corrections++;
            if (found(answer, moment, text).isEmpty()) {
              missed.add(text);
            }
          }
          case '-' -> {
            others++;
            if (!found(answer, moment, text).isEmpty()) {
              falseAlarms.add(text);
            }
          }
          default -> {}
        }
      }
    }
    return new LabelledMessages(corrections, others, missed, falseAlarms);
  }

  static List<Correction> found(String answer, String moment, String message) {
    Turn.Builder first = Turn.builder(Instant.EPOCH).prompt("Do the task.").answer(answer);
    SessionDigest.Builder session = SessionDigest.builder("s", "");
    if (moment.equals("steering")) {
      session.turn(first.prompt(message).build());
    } else {
      session.turn(
          first.ending(moment.equals("after") ? Turn.COMPLETED : Turn.INTERRUPTED).build());
      session.turn(Turn.builder(Instant.EPOCH).prompt(message).build());
    }
    return Conversation.read(READER, session.build(), session.build().turns().size())
        .get(0)
        .corrections;
  }
}
