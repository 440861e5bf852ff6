package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.support.text.Neighbours;
import io.skillopt.support.text.TermSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds what the person said on earlier nights that is like what they say now. A wish that only the
 * asking again shows would otherwise be missed by every night that reads a few sessions.
 */
final class EarlierMessages {
  private static final double ALIKE = 0.25;
  private static final int LONGEST = 300;

  private final Neighbours<TypedMessage> index = new Neighbours<>(ALIKE);

  EarlierMessages(List<PastRequest> requests) {
    for (PastRequest request : requests) {
      if (request.origin() == PastRequest.Origin.MINED) {
        add(
            TypedMessage.of(
                request.session(),
                request.time(),
                request.task().intent().lines().findFirst().orElse(""),
                ""));
        request.corrections().stream()
            .filter(said -> !said.isStanding())
            .forEach(
                said ->
                    add(
                        TypedMessage.of(
                            said.session(), said.time(), said.words(), request.task().intent())));
      }
    }
  }

  void add(TypedMessage message) {
    if (message.text().length() <= LONGEST) {
      index.add(
          TermSet.of(message.text()),
          new TypedMessage(
              message.session(),
              message.time(),
              message.pieces(),
              message.occasion(),
              "",
              message.request()));
    }
  }

  /**
   * Returns the message most like each of these that no lesson quotes yet, the most often needed
   * first.
   */
  List<TypedMessage> like(List<TypedMessage> messages, List<Lesson> known) {
    Set<String> taken = new HashSet<>();
    messages.forEach(message -> taken.add(message.session() + message.time()));
    known.forEach(
        lesson -> lesson.quotes().forEach(quote -> taken.add(quote.sessionId() + quote.time())));
    Map<TypedMessage, Integer> needed = new LinkedHashMap<>();
    for (TypedMessage message : messages) {
      if (message.text().length() <= LONGEST) {
        index
            .nearest(TermSet.of(message.text()))
            .filter(
                earlier ->
                    !earlier.session().equals(message.session())
                        && !taken.contains(earlier.session() + earlier.time()))
            .ifPresent(earlier -> needed.merge(earlier, 1, Integer::sum));
      }
    }
    return needed.entrySet().stream()
        .sorted(Map.Entry.<TypedMessage, Integer>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }
}
