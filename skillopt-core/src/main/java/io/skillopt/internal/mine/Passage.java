package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NewSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Messages of one session that are read in one call.
 *
 * @param source the session and how many of its turns this reaches to; empty for a cue lesson's
 *     quotes
 * @param cueLesson the lesson of the cue miner that these messages gave, or empty text
 */
record Passage(List<TypedMessage> messages, Optional<Source> source, String cueLesson) {
  /** Allows for a message's number and its session's heading. */
  private static final int FRAMING = 30;

  record Source(NewSession session, int turns) {}

  /** Cuts a session's new turns into passages of about so many bytes at most. */
  static List<Passage> of(NewSession fresh, int bytes) {
    List<Passage> passages = new ArrayList<>();
    List<TypedMessage> messages = new ArrayList<>();
    int size = 0;
    int turns = fresh.session().turns().size();
    for (int turn = fresh.firstNewTurn(); turn < turns; turn++) {
      for (TypedMessage message : TypedMessage.in(fresh.session(), turn)) {
        if (size > 0 && size + bytes(message) > bytes) {
          passages.add(new Passage(messages, Optional.of(new Source(fresh, turn)), ""));
          messages = new ArrayList<>();
          size = 0;
        }
        messages.add(message);
        size += bytes(message);
      }
    }
    passages.add(new Passage(messages, Optional.of(new Source(fresh, turns)), ""));
    return passages;
  }

  static Passage of(Lesson cueLesson) {
    List<TypedMessage> messages =
        cueLesson.quotes().stream()
            .limit(3)
            .map(
                quote ->
                    TypedMessage.of(
                        quote.sessionId(), quote.time(), quote.words(), quote.request()))
            .toList();
    return new Passage(messages, Optional.empty(), cueLesson.id());
  }

  /** Returns what was typed, by which it is known on another night. */
  String text() {
    return messages.stream()
        .map(message -> message.session() + " " + message.text())
        .collect(Collectors.joining("\n"));
  }

  int bytes() {
    return FRAMING + messages.stream().mapToInt(Passage::bytes).sum();
  }

  static int bytes(TypedMessage message) {
    return message.show(1000).getBytes(UTF_8).length;
  }
}
