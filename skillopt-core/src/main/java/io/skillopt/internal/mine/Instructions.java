package io.skillopt.internal.mine;

import io.skillopt.internal.archive.Correction;
import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Gist;
import io.skillopt.internal.text.Sentences;
import io.skillopt.internal.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Turns the user's words of correction into a criterion that stands by itself. */
final class Instructions {
  private static final int LONGEST = 600;
  private static final int STEPS_OF_A_PROCEDURE = 2;

  private Instructions() {}

  /** Takes the sentences from the first that corrects; those that open new work are left out. */
  static Finding from(List<Sentence> sentences) {
    List<Sentence> said = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    boolean directs = false;
    for (Sentence sentence : sentences) {
      boolean continues = parts.isEmpty() || !sentence.has(Cue.MOVING_ON) || sentence.has(Cue.RULE);
      if (!continues) {
        break;
      }
      said.add(sentence);
      String part = tidy(sentence);
      if (!Gist.of(part).isEmpty()) {
        parts.add(part);
        directs |= !isComplaint(sentence);
      }
    }
    String instruction = Sentences.cut(String.join(" ", parts), LONGEST);
    if (!directs && !instruction.isEmpty()) {
      boolean chinese = instruction.chars().anyMatch(c -> Terms.isUnspaced((char) c));
      instruction = (chinese ? "避免：" : "Do not repeat this mistake: ") + instruction;
    }
    String words = said.stream().map(Sentence::text).collect(Collectors.joining(" "));
    return new Finding(
        Sentences.cut(words, LONGEST), instruction, kind(new Message(said), instruction));
  }

  private static Correction.Kind kind(Message message, String instruction) {
    boolean convention = message.has(Cue.RULE, Cue.REPEAT, Cue.RELAPSE);
    boolean particular =
        message.has(Cue.ONCE) || (message.has(Cue.UNDO, Cue.UNFIXED) && !message.has(Cue.PROHIBIT));
    if (instruction.isEmpty() || (particular && !convention)) {
      return Correction.Kind.ONE_OFF;
    }
    long steps =
        message.sentences().stream()
            .mapToLong(
                s ->
                    s.hits().stream()
                        .filter(hit -> hit.cue() == Cue.STEP)
                        .mapToInt(Cues.Hit::to)
                        .distinct()
                        .count())
            .sum();
    if (steps >= STEPS_OF_A_PROCEDURE
        || (steps > 0 && message.has(Cue.OCCASION) && message.has(Cue.SEQUEL))) {
      return Correction.Kind.PROCEDURE;
    }
    return convention ? Correction.Kind.RULE : Correction.Kind.REMARK;
  }

  /** Returns whether a sentence only says what went wrong, so that it cannot be obeyed as it is. */
  private static boolean isComplaint(Sentence sentence) {
    int start = sentence.after(Cue.FILLER);
    boolean reworded =
        sentence.endOf(Cue.DONE, start) > start || sentence.endOf(Cue.UNDONE, start) > start;
    return !reworded
        && sentence.has(Cue.FAULT, Cue.UNFIXED, Cue.RELAPSE)
        && !sentence.has(Cue.RULE, Cue.PROHIBIT);
  }

  private static String tidy(Sentence sentence) {
    int start = sentence.after(Cue.FILLER);
    int done = sentence.endOf(Cue.DONE, start);
    int undone = sentence.endOf(Cue.UNDONE, start);
    String text = sentence.from(Math.max(done, undone));
    if (text.isEmpty()) {
      return "";
    }
    if (undone == start && done > start) {
      text = "do not " + text;
    }
    if (sentence.isQuestion()
        && (Math.max(done, undone) > start || sentence.has(Cue.POLITE))
        && text.endsWith("?")) {
      text = text.substring(0, text.length() - 1) + ".";
    }
    // "pnpm, not npm" starts with a name, whose letter case must stay.
    String first = text.split("[ ,]", 2)[0];
    boolean word =
        first.chars().allMatch(Character::isLowerCase)
            && !first.isEmpty()
            && (Gist.of(first).isEmpty() || Bag.isCommon(first));
    return word ? Character.toUpperCase(text.charAt(0)) + text.substring(1) : text;
  }
}
