package io.skillopt.internal.mine;

import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Gist;
import io.skillopt.internal.text.Sentences;
import io.skillopt.internal.text.Terms;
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
 * counts unless it follows the opening of a new request, where it is only a constraint. A plain
 * instruction counts if the user stopped the agent to give it, or if it goes against the answer.
 * When the agent asked a question, "no" and a choice are replies, unless they are about its work.
 */
final class Detector {
  private static final int ANSWER_END = 1200;
  private static final int OPENING_SENTENCES = 3;

  private static final Pattern OPEN_QUESTION =
      Pattern.compile("\\b(?:which|what|where|how|or)\\b|哪|什么|还是|怎么|如何");

  /** How a message came after the agent's work. */
  enum Moment {
    AFTER_ANSWER,
    /** Typed while the agent was working. */
    STEERING,
    /** The user had stopped the agent. */
    INTERRUPTED
  }

  private final List<String> objections;

  /** Takes the user's own further phrases of objection. */
  Detector(List<String> objections) {
    this.objections = objections;
  }

  Optional<Finding> find(Message message, String answer, Moment moment) {
    List<Sentence> sentences = message.sentences();
    boolean newWork = false;
    for (int i = 0; i < sentences.size(); i++) {
      Sentence sentence = sentences.get(i);
      boolean open = !newWork && i < OPENING_SENTENCES && !message.has(Cue.OWN);
      if (objects(sentence, newWork) || (open && corrects(message, sentence, answer, moment))) {
        return Optional.of(Instructions.from(sentences.subList(i, sentences.size())));
      }
      newWork |= sentence.has(Cue.REQUEST);
    }
    boolean redirected =
        moment == Moment.INTERRUPTED
            && message.saysSomething()
            && !message.has(Cue.RESUME, Cue.OWN, Cue.APPROVE)
            && !sentences.get(0).isQuestion();
    return redirected ? Optional.of(Instructions.from(sentences)) : Optional.empty();
  }

  private boolean objects(Sentence sentence, boolean newWork) {
    return sentence.has(Cue.REPEAT, Cue.RELAPSE)
        || (sentence.has(Cue.FAULT) && !newWork)
        || (!objections.isEmpty() && Conversation.mentions(sentence.text(), objections));
  }

  private static boolean corrects(
      Message message, Sentence sentence, String answer, Moment moment) {
    if (sentence.has(Cue.REJECT)
        || (sentence.has(Cue.UNFIXED, Cue.UNDO) && !sentence.has(Cue.REQUEST))) {
      return true;
    }
    boolean rejects = sentence.has(Cue.NO);
    if (!rejects && !instructs(sentence) && !sentence.has(Cue.HINT)) {
      return false;
    }
    String work = answer.substring(Math.max(0, answer.length() - ANSWER_END));
    String question = moment == Moment.AFTER_ANSWER ? question(work) : "";
    if (!question.isEmpty()) {
      return isAboutWork(message, work.replace(question, ""), question);
    }
    if (rejects || instructs(sentence)) {
      return true;
    }
    Set<String> gist = Gist.of(sentence.text());
    return !sentence.has(Cue.REQUEST)
        && (moment == Moment.STEERING || opposes(gist, work) || isBareChoice(sentence, gist));
  }

  /** Returns whether a sentence lays down how things are done, and does not ask for new work. */
  private static boolean instructs(Sentence sentence) {
    if (sentence.has(Cue.REQUEST)) {
      // "Write comments in English from now on" only looks like a request.
      return sentence.has(Cue.RULE) && !hasClauseBefore(sentence, Cue.RULE);
    }
    return sentence.has(Cue.RULE, Cue.REDIRECT, Cue.PROHIBIT)
        && (!sentence.isQuestion() || sentence.has(Cue.POLITE));
  }

  private static boolean hasClauseBefore(Sentence sentence, Cue cue) {
    int start = sentence.after(Cue.LEAD, Cue.APPROVE);
    int found =
        sentence.hits().stream()
            .filter(hit -> hit.cue() == cue)
            .mapToInt(Cues.Hit::from)
            .min()
            .orElse(0);
    return found > start
        && sentence.tokens().subList(start, found).stream().anyMatch(Token::isMark);
  }

  private static boolean isBareChoice(Sentence sentence, Set<String> gist) {
    return sentence.has(Cue.PREFER) && gist.size() <= 2 && !Gist.rivals(gist).isEmpty();
  }

  /** Returns whether the user names a tool or style and the agent used a rival of it. */
  private static boolean opposes(Set<String> gist, String work) {
    Set<String> rivals = Gist.rivals(gist);
    rivals.removeAll(gist);
    return !rivals.isEmpty() && !Collections.disjoint(rivals, Terms.of(work));
  }

  private static boolean isAboutWork(Message message, String work, String question) {
    Set<String> gist = new HashSet<>();
    message.sentences().forEach(each -> gist.addAll(Gist.of(each.text())));

    Set<String> asked = Gist.of(question);
    asked.addAll(Gist.rivals(asked));
    if (!Collections.disjoint(gist, asked)) {
      return false;
    }
    if (opposes(gist, work)) {
      return true;
    }
    boolean touchesWork = Bag.of(gist).sharedWeight(Bag.of(work)) >= 1;
    return (touchesWork && message.has(Cue.RULE, Cue.REDIRECT, Cue.PROHIBIT))
        || (message.has(Cue.RULE) && !OPEN_QUESTION.matcher(Terms.fold(question)).find());
  }

  /** Returns the question that an answer ends with, or empty text. */
  static String question(String answer) {
    String end = answer.substring(Math.max(0, answer.length() - ANSWER_END));
    if (end.indexOf('?') < 0 && end.indexOf('？') < 0) {
      return "";
    }
    List<String> sentences = Sentences.of(end.replace("*", ""));
    int prose = 0;
    for (int i = sentences.size() - 1; i >= 0 && prose < 2; i--) {
      String sentence = sentences.get(i);
      if (sentence.endsWith("?") || sentence.endsWith("？")) {
        return sentence;
      }
      boolean option = sentence.startsWith("-") || Character.isDigit(sentence.charAt(0));
      prose += option ? 0 : 1;
    }
    return "";
  }
}
