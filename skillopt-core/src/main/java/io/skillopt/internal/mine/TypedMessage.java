package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.domain.Quote;
import io.skillopt.support.AutomatedCall;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One thing that the person typed, as a model is shown it.
 *
 * @param pieces its words on one line, in stretches between which something was left out
 * @param occasion how it was typed, such as on refusing a tool call, or empty text
 * @param agentSaid the little of the agent's last answer that makes it understood, or empty text
 * @param request the request that it followed, or empty text
 */
record TypedMessage(
    String session,
    Instant time,
    List<String> pieces,
    String occasion,
    String agentSaid,
    String request) {
  private static final int HEAD = 520;
  private static final int TAIL = 240;
  private static final int SHORT_MESSAGE = 160;
  private static final int TERSE_MESSAGE = 80;
  private static final int AGENT_WORDS = 80;
  private static final int REQUEST_WORDS = 200;
  private static final int LEAST_QUOTE_BYTES = 7;
  private static final int MOST_PER_TURN = 30;
  private static final String GAP = " […] ";

  /** Returns a message that is known only by its words. */
  static TypedMessage of(String session, Instant time, String text, String request) {
    return new TypedMessage(session, time, pieces(text), "", "", request);
  }

  /** Returns what was typed in one turn of a session, feedback included. */
  static List<TypedMessage> in(SessionDigest session, int index) {
    Turn turn = session.turns().get(index);
    Optional<Turn> before =
        index == 0 ? Optional.empty() : Optional.of(session.turns().get(index - 1));
    List<TypedMessage> messages = new ArrayList<>();
    for (int i = 0; i < turn.prompts().size(); i++) {
      String text = turn.prompts().get(i);
      boolean opens = i == 0 && !turn.isRefusal(0);
      String occasion =
          turn.isRefusal(i)
              ? "refusing a tool call"
              : !opens
                  ? "while the agent worked"
                  : before.filter(it -> it.ending().equals(Turn.INTERRUPTED)).isPresent()
                      ? "after stopping the agent"
                      : "";
      String answer =
          opens && text.length() <= TERSE_MESSAGE ? before.map(Turn::answer).orElse("") : "";
      messages.add(
          new TypedMessage(
              session.id(),
              turn.time(),
              pieces(text),
              occasion,
              Sentences.line(answer, AGENT_WORDS),
              opens ? before.map(TypedMessage::request).orElse("") : request(turn)));
    }
    for (Feedback feedback : turn.feedback()) {
      String occasion =
          feedback.isNegative()
              ? "with a thumbs down"
              : feedback.isPositive() ? "with a thumbs up" : "as feedback";
      messages.add(
          new TypedMessage(
              session.id(),
              turn.time(),
              pieces(feedback.text()),
              occasion,
              Sentences.line(turn.answer(), AGENT_WORDS),
              request(turn)));
    }
    return messages.stream().filter(TypedMessage::saysSomething).limit(MOST_PER_TURN).toList();
  }

  private static String request(Turn turn) {
    return turn.prompts().isEmpty() ? "" : Sentences.line(turn.prompts().get(0), REQUEST_WORDS);
  }

  /**
   * A person writes before or after what they paste, so code is left out and a long text is read at
   * its ends.
   */
  private static List<String> pieces(String text) {
    List<String> prose = new ArrayList<>();
    String[] parts = text.split("```", -1);
    for (int i = 0; i < parts.length; i++) {
      if (!parts[i].isBlank() && (i % 2 == 0 || parts[i].length() <= SHORT_MESSAGE)) {
        prose.add(parts[i].strip());
      }
    }
    if (prose.stream().mapToInt(String::length).sum() > HEAD + TAIL) {
      String first = prose.get(0);
      String last = prose.get(prose.size() - 1);
      prose =
          List.of(
              first.substring(0, boundary(first, HEAD)),
              last.substring(boundary(last, last.length() - TAIL)));
    }
    return prose.stream().map(piece -> Sentences.line(piece, HEAD + TAIL)).toList();
  }

  private static int boundary(String text, int index) {
    int at = Math.max(0, Math.min(index, text.length()));
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }

  private boolean saysSomething() {
    String text = text();
    return !text.isEmpty()
        && !text.startsWith(AutomatedCall.MARKER)
        && (text.length() > SHORT_MESSAGE || !CueMessage.of(text).onlyAssents());
  }

  String text() {
    return String.join(GAP, pieces);
  }

  /** Returns it as the lines of a prompt. */
  String show(int number) {
    return (agentSaid.isEmpty() ? "" : "  (agent: " + agentSaid + ")\n")
        + "["
        + number
        + "] "
        + (occasion.isEmpty() ? "" : "(" + occasion + ") ")
        + text()
        + "\n";
  }

  /**
   * Returns the person's own words that a model has quoted, if they are in this message. A model
   * copies spacing, case and marks loosely, so only letters and digits must agree. Of a quote with
   * an ellipsis, the longest part counts.
   */
  Optional<Quote> quote(String quoted) {
    Stream<String> parts =
        Stream.of(quoted.split("…|\\.\\.\\.", -1))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .limit(1);
    return Stream.concat(Stream.of(quoted), parts)
        .flatMap(part -> pieces.stream().flatMap(piece -> find(letters(part), piece).stream()))
        .findFirst()
        .map(words -> new Quote(session, time, request, words));
  }

  private static Optional<String> find(String wanted, String piece) {
    String all = letters(piece);
    int at = all.indexOf(wanted);
    // A few letters are found anywhere, so a very short quote must be the whole message.
    if (at < 0
        || wanted.isEmpty()
        || (wanted.getBytes(UTF_8).length < LEAST_QUOTE_BYTES && !all.equals(wanted))) {
      return Optional.empty();
    }
    int[] offsets =
        IntStream.range(0, piece.length()).filter(i -> counts(piece.charAt(i))).toArray();
    int from = offsets[at];
    int to = offsets[at + wanted.length() - 1] + 1;
    while (from > 0 && "`\"'(/-.@".indexOf(piece.charAt(from - 1)) >= 0) {
      from--;
    }
    while (to < piece.length() && "`\"')/.!?。！？".indexOf(piece.charAt(to)) >= 0) {
      to++;
    }
    return Optional.of(piece.substring(from, to));
  }

  private static String letters(String text) {
    StringBuilder letters = new StringBuilder();
    text.chars()
        .filter(c -> counts((char) c))
        .forEach(c -> letters.append(Character.toLowerCase((char) c)));
    return letters.toString();
  }

  private static boolean counts(char c) {
    return Terms.isWordPart(c) || Terms.isUnspaced(c);
  }
}
