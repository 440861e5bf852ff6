package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Correction;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Turns the user's words of correction into a criterion that stands by itself. */
final class Instructions {
  private static final int LONGEST = 600;
  private static final int TERMS_OF_A_FULL_ORDER = 5;
  private static final int STEPS_OF_A_PROCEDURE = 2;

  private Instructions() {}

  /** Takes the sentences from the first that corrects, up to one that moves on to new work. */
  static DetectedCorrection from(List<Sentence> sentences) {
    List<Sentence> said = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    List<String> orders = new ArrayList<>();
    for (Sentence sentence : sentences) {
      if (!parts.isEmpty() && sentence.has(Cue.MOVING_ON) && !sentence.has(Cue.RULE)) {
        break;
      }
      said.add(sentence);
      String part = tidy(sentence);
      if (!Gist.of(part).isEmpty()) {
        parts.add(part);
        if (!isComplaint(sentence)) {
          orders.add(part);
        }
      }
    }
    // A short order such as "Use the logger" leans on the complaint before it; a long one does not.
    boolean enough = Gist.of(String.join(" ", orders)).size() >= TERMS_OF_A_FULL_ORDER;
    String instruction = Sentences.cut(String.join(" ", enough ? orders : parts), LONGEST);
    if (orders.isEmpty() && !instruction.isEmpty()) {
      instruction =
          (isChinese(instruction) ? "不要再犯这个错误：" : "Do not repeat this mistake: ") + instruction;
    }
    String words =
        said.stream()
            .map(each -> (each.opensLine() ? "\n" : " ") + each.text())
            .collect(Collectors.joining())
            .strip();
    return new DetectedCorrection(
        Sentences.cut(words, LONGEST), instruction, kind(new CueMessage(said), instruction));
  }

  private static Correction.Kind kind(CueMessage message, String instruction) {
    boolean convention = message.has(Cue.RULE, Cue.REPEAT, Cue.RELAPSE);

    boolean particular =
        message.has(Cue.ONCE) || (message.has(Cue.UNDO, Cue.UNFIXED) && !message.has(Cue.PROHIBIT));
    if (instruction.isEmpty() || (particular && !convention)) {
      return Correction.Kind.ONE_OFF;
    }
    long steps = 0;
    for (Sentence sentence : message.sentences()) {
      steps +=
          sentence.hits().stream()
              .filter(hit -> hit.cue() == Cue.STEP)
              .map(Cues.Hit::to)
              .distinct()
              .count();
    }
    if (steps >= STEPS_OF_A_PROCEDURE || (message.has(Cue.OCCASION) && message.has(Cue.SEQUEL))) {
      return Correction.Kind.PROCEDURE;
    }
    return convention ? Correction.Kind.RULE : Correction.Kind.REMARK;
  }

  /** Returns whether a sentence only says what went wrong, so that it cannot be obeyed as it is. */
  private static boolean isComplaint(Sentence sentence) {
    int start = sentence.after(Cue.FILLER);
    if (sentence.endOf(Cue.DONE, start) > start || sentence.endOf(Cue.UNDONE, start) > start) {
      return false;
    }
    boolean complains =
        sentence.hits().stream()
            .anyMatch(
                hit ->
                    hit.from() >= start && (hit.cue().isComplaint() || hit.cue() == Cue.POINTER));
    return complains && !sentence.has(Cue.RULE, Cue.PROHIBIT, Cue.REDIRECT);
  }

  /** Drops "no," and the like at both ends, and makes "why did you" and "you forgot" orders. */
  private static String tidy(Sentence sentence) {
    int start = sentence.after(Cue.FILLER);
    int done = sentence.endOf(Cue.DONE, start);
    int undone = sentence.endOf(Cue.UNDONE, start);
    int from = Math.max(done, undone);
    int to = sentence.tokens().size();
    for (Cues.Hit hit : sentence.hits()) {
      if (hit.cue() == Cue.TRAILER && hit.to() == sentence.tokens().size() && hit.from() > from) {
        to = Math.min(to, hit.from());
      }
    }
    String text = sentence.between(from, to);
    boolean order =
        from > start || to < sentence.tokens().size() || sentence.has(Cue.POLITE, Cue.REPEAT);
    int end = text.length();
    while (end > 0 && (order ? "?？.。!！,，" : ".。!！,，").indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    text = text.substring(0, end);
    if (text.isEmpty()) {
      return "";
    }
    boolean chinese = isChinese(sentence.text());
    if (undone == start && done > start) {
      text = (chinese ? "不要" : "do not ") + text;
    } else if (undone > start && chinese) {
      text = "要" + text;
    } else if (to - from == 1 && sentence.has(Cue.NO)) {
      text = (chinese ? "用 " : "use ") + text;
    }
    boolean closed = "?？:：".indexOf(text.charAt(text.length() - 1)) >= 0;
    return capitalised(text) + (closed ? "" : chinese ? "。" : ".");
  }

  /** A name such as "pnpm" or "src/app" keeps its letter case. */
  private static String capitalised(String text) {
    int end = 0;
    while (end < text.length() && " ,'’".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    String first = text.substring(0, end);
    boolean word =
        !first.isEmpty()
            && first.chars().allMatch(Character::isLowerCase)
            && first.chars().anyMatch(c -> "aeiouy".indexOf(c) >= 0);
    return word ? Character.toUpperCase(text.charAt(0)) + text.substring(1) : text;
  }

  private static boolean isChinese(String text) {
    return text.chars().anyMatch(c -> Terms.isUnspaced((char) c));
  }
}
