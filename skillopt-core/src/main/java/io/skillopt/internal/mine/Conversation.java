package io.skillopt.internal.mine;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.support.AutomatedCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads one session as requests and what became of them. A correction belongs to the request before
 * it. Neither it nor the agent's reply to it becomes context for a later request.
 */
final class Conversation {
  private static final int TURNS_OF_CONTEXT = 3;
  private static final int LONGEST_REPLY = 80;

  /** Which prompt of which turn. */
  private record Place(int turn, int prompt) {}

  /** What is the same for every session of a night. */
  record Reader(List<String> objections, List<String> approvals) {}

  private final Reader reader;
  private final SessionDigest session;

  private final List<Exchange> exchanges = new ArrayList<>();
  private final List<Exchange.Earlier> earlier = new ArrayList<>();
  private AgentAnswer answer = new AgentAnswer("");
  private boolean interrupted;

  private Conversation(Reader reader, SessionDigest session) {
    this.reader = reader;
    this.session = session;
  }

  /** Reads the first so many turns. */
  static List<Exchange> read(Reader reader, SessionDigest session, int turns) {
    Conversation conversation = new Conversation(reader, session);
    for (int i = 0; i < turns; i++) {
      conversation.readTurn(i, session.turns().get(i));
    }
    return conversation.exchanges;
  }

  private void readTurn(int index, Turn turn) {
    List<String> plain = new ArrayList<>();
    boolean corrected = false;
    for (int i = 0; i < turn.prompts().size(); i++) {
      String text = turn.prompts().get(i).strip();
      if (readPrompt(new Place(index, i), turn, text)) {
        corrected = true;
      } else {
        plain.add(text);
      }
    }
    if (!exchanges.isEmpty()) {
      Exchange current = current();
      current.lastTurn = index;
      // The work may come only after a question was answered, or after "continue".
      boolean atWork =
          current.turn == index
              || interrupted
              || current.answer.isBlank()
              || (current.tools.isEmpty()
                  && !answer.question().isEmpty()
                  && !turn.tools().isEmpty());
      if (atWork && current.corrections.isEmpty() && !turn.answer().isBlank()) {
        current.answer = turn.answer();
        current.tools.addAll(turn.tools());
      }
      turn.feedback().forEach(feedback -> readFeedback(feedback, turn));
    }
    if (!plain.isEmpty()) {
      earlier.add(new Exchange.Earlier(String.join(" ", plain), corrected ? "" : turn.answer()));
      if (earlier.size() > TURNS_OF_CONTEXT) {
        earlier.remove(0);
      }
    }
    if (!turn.prompts().isEmpty() || !turn.answer().isBlank()) {
      answer = new AgentAnswer(turn.answer());
    }
    interrupted = turn.ending().equals(Turn.INTERRUPTED);
  }

  /** Returns whether the prompt was a correction. */
  private boolean readPrompt(Place place, Turn turn, String text) {
    CueMessage message = CueMessage.of(text);
    boolean steering = place.prompt() > 0;
    if (!exchanges.isEmpty()) {
      Detector.Moment moment =
          turn.isRefusal(place.prompt())
              ? Detector.Moment.INTERRUPTED
              : steering
                  ? Detector.Moment.STEERING
                  : interrupted ? Detector.Moment.INTERRUPTED : Detector.Moment.AFTER_ANSWER;
      Optional<DetectedCorrection> finding =
          new Detector(message, steering ? new AgentAnswer("") : answer, moment)
              .find(reader.objections());

      if (finding.isPresent()) {
        correct(finding.get(), turn);
        return true;
      }
      if (message.has(Cue.APPROVE) || message.mentions(reader.approvals())) {
        current().outcome = PastRequest.Outcome.SUCCESS;
      }
    }
    if (steering && !exchanges.isEmpty() && current().turn == place.turn()) {
      current().request += message.saysSomething() ? "\n" + text : "";
    } else if (isRequest(message, text)) {
      exchanges.add(new Exchange(place.turn(), turn.time(), text, earlier));
    }
    return false;
  }

  private boolean isRequest(CueMessage message, String text) {
    if (text.startsWith(AutomatedCall.MARKER) || text.isEmpty()) {
      return false;
    }
    if (message.sentences().isEmpty()) {
      return true;
    }
    boolean reply =
        !exchanges.isEmpty()
            && text.length() <= LONGEST_REPLY
            && !message.has(Cue.REQUEST)
            && (!answer.question().isEmpty() || message.mentions(reader.approvals()));
    return message.saysSomething() && !reply;
  }

  private void readFeedback(Feedback feedback, Turn turn) {
    CueMessage note = CueMessage.of(feedback.text());
    if (feedback.isNegative()) {
      correct(Instructions.from(note.sentences()), turn);
    } else if (feedback.isPositive()
        || (note.has(Cue.APPROVE) && !note.has(Cue.RULE, Cue.REDIRECT, Cue.PROHIBIT, Cue.FAULT))) {
      current().outcome = PastRequest.Outcome.SUCCESS;
    } else {
      new Detector(note, new AgentAnswer(turn.answer()), Detector.Moment.STEERING)
          .find(reader.objections())
          .ifPresent(finding -> correct(finding, turn));
    }
    current().rated = true;
  }

  private void correct(DetectedCorrection finding, Turn turn) {
    current()
        .corrections
        .add(
            new Correction(
                session.id(),
                turn.time(),
                finding.words(),
                finding.instruction(),
                finding.kind(),
                ""));
  }

  private Exchange current() {
    return exchanges.get(exchanges.size() - 1);
  }
}
