package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Correction;
import io.skillopt.support.text.Terms;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides whether a message corrects what the agent has just done.
 *
 * <p>Some cues suffice alone: an objection, a named fault, "I told you". A convention or a "don't"
 * counts unless it belongs to a new request, where it is only a constraint. A plain instruction
 * counts if the user stopped the agent to give it, or if it goes against the answer. A merely
 * critical word counts in a statement about the answer. When the agent asked a question, "no" and a
 * choice are replies, unless they are about its work.
 */
final class Detector {
  private static final int OPENING_SENTENCES = 3;
  private static final int TERMS_OF_A_SHORT_REMARK = 5;

  private static final Pattern OPEN_QUESTION =
      Pattern.compile("\\b(?:which|what(?! else)|where|how|or)\\b|哪|(?<!还有)什么|还是|怎么|如何");

  /** How a message came after the agent's work. */
  enum Moment {
    AFTER_ANSWER,
    /** Typed while the agent was working. */
    STEERING,
    /** The user had stopped the agent. */
    INTERRUPTED
  }

  private final CueMessage message;
  private final AgentAnswer answer;
  private final Moment moment;

  Detector(CueMessage message, AgentAnswer answer, Moment moment) {
    this.message = message;
    this.answer = answer;
    this.moment = moment;
  }

  /** Returns the correction, if the message is one. The phrases are the user's own cues. */
  Optional<DetectedCorrection> find(List<String> phrases) {
    List<Sentence> sentences = message.sentences();
    boolean newWork = false;
    for (int i = 0; i < sentences.size(); i++) {
      Sentence sentence = sentences.get(i);
      boolean open = !newWork && i < OPENING_SENTENCES && !message.has(Cue.OWN);
      if (sentence.has(Cue.REPEAT, Cue.RELAPSE)
          || sentence.mentions(phrases)
          || (open && corrects(sentence))) {
        return Optional.of(Instructions.from(sentences.subList(i, sentences.size())));
      }
      newWork |= sentence.has(Cue.REQUEST);
    }
    boolean redirected =
        moment == Moment.INTERRUPTED
            && message.saysSomething()
            && !message.has(Cue.RESUME, Cue.OWN, Cue.APPROVE)
            && (!sentences.get(0).isQuestion() || sentences.get(0).has(Cue.POLITE));
    if (!redirected) {
      return Optional.empty();
    }
    DetectedCorrection finding = Instructions.from(sentences);
    return Optional.of(
        message.has(Cue.HINT, Cue.PREFER)
            ? finding
            : new DetectedCorrection(
                finding.words(), finding.instruction(), Correction.Kind.ONE_OFF));
  }

  private boolean corrects(Sentence sentence) {
    if (sentence.has(Cue.REQUEST)) {
      return onlyLooksLikeARequest(sentence);
    }
    if (sentence.has(Cue.REJECT, Cue.FAULT, Cue.UNFIXED, Cue.UNDO)) {
      return true;
    }
    Set<String> gist = Gist.of(sentence.text());
    boolean hints = sentence.has(Cue.HINT) || gist.size() <= TERMS_OF_A_SHORT_REMARK;
    if (moment == Moment.AFTER_ANSWER && !answer.question().isEmpty()) {
      return (hints || instructs(sentence)) && isAboutTheWork();
    }
    if (sentence.has(Cue.NO)) {
      return true;
    }
    if (instructs(sentence)) {
      return sentence.has(Cue.RULE) || !leadsToNewWork(sentence) || answer.touches(gist);
    }
    if (criticises(sentence, gist)) {
      return true;
    }
    return sentence.has(Cue.HINT) && moment == Moment.STEERING;
  }

  /** Returns whether a sentence lays down how things are done. */
  private static boolean instructs(Sentence sentence) {
    return sentence.has(Cue.RULE, Cue.REDIRECT, Cue.PROHIBIT)
        && (!sentence.isQuestion() || sentence.has(Cue.POLITE));
  }

  /** "Write comments in English from now on", or "return 400 instead of 500" after a 500. */
  private boolean onlyLooksLikeARequest(Sentence sentence) {
    if (sentence.has(Cue.NO) && answer.question().isEmpty()) {
      return true;
    }
    if (sentence.has(Cue.MOVING_ON)) {
      return sentence.has(Cue.FAULT) || (sentence.has(Cue.RULE) && sentence.has(Cue.INSTEAD));
    }
    return sentence.has(Cue.INSTEAD)
        || (sentence.has(Cue.SWAP) && answer.touches(Gist.of(sentence.text())))
        || sentence.opensWith(Cue.RULE, Cue.FAULT, Cue.REJECT)
        || (sentence.has(Cue.REDIRECT) && answer.touches(sentence.named(Cue.AVOID)));
  }

  private boolean criticises(Sentence sentence, Set<String> gist) {
    if (sentence.has(Cue.SWAP)) {
      return answer.touches(gist);
    }
    return sentence.has(Cue.CRITICAL)
        && !sentence.isQuestion()
        && !sentence.has(Cue.ELSEWHERE)
        && (!sentence.has(Cue.APPROVE) || sentence.has(Cue.CONTRAST))
        && !leadsToNewWork(sentence)
        && (sentence.has(Cue.POINTER) || answer.touches(gist));
  }

  private boolean leadsToNewWork(Sentence sentence) {
    List<Sentence> all = message.sentences();
    return all.subList(all.indexOf(sentence), all.size()).stream()
        .anyMatch(later -> later.has(Cue.REQUEST, Cue.ERRAND) && !later.has(Cue.MOVING_ON));
  }

  private boolean isAboutTheWork() {
    // The options of an open question may stand anywhere in the answer, so any choice is a reply.
    if (OPEN_QUESTION.matcher(Terms.fold(answer.question())).find()) {
      return false;
    }
    Set<String> gist = new HashSet<>();
    message.sentences().forEach(each -> gist.addAll(Gist.of(each.text())));

    Set<String> asked = Gist.of(answer.question());
    if (!Collections.disjoint(gist, asked)) {
      return false;
    }
    return message.has(Cue.RULE)
        || (message.has(Cue.REDIRECT, Cue.PROHIBIT) && answer.touches(gist));
  }
}
