package io.skillopt.internal.mine;

import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a person wrote in their own words, leaving out pasted code, logs and quotations. */
record CueMessage(List<Sentence> sentences) {
  private static final int EDGE = 2000;
  private static final int MOST_SENTENCES = 12;

  /** Matched against the first characters of a line only. */
  private static final Pattern PASTED =
      Pattern.compile(
          "(?: {4}|\\t|>|\\$ |[#+|{}<\\[]|//|/\\*|@@|--- |\\s*at \\S+[.(]|\\d{2,4}[-:/]\\d\\d"
              + "|(?i:error|fatal|warning|warn|info|debug|hint|remote|traceback|caused by)\\b ?[:\\[(]"
              + "|(?:ERROR|WARN|INFO|DEBUG|FAIL|FAILED|PASS|E) |npm (?:ERR|WARN|warn|error)"
              + "|[\\w.]*(?:Error|Exception|Warning)\\b:|[\\w./-]+:\\d+)");

  private static final int LINE_START = 60;
  private static final int OPENING = 30;
  private static final int TERSE = 10;
  private static final Pattern POINTS =
      Pattern.compile(
          "(?i)\\b(?:this(?! (?:repo|project|codebase|team))|it|these|those|them|let'?s)\\b");

  static CueMessage of(String text) {
    List<Sentence> sentences = new ArrayList<>();
    boolean fenced = false;
    for (String line : ends(text).lines().toList()) {
      boolean fence = line.stripLeading().startsWith("```");
      fenced ^= fence && line.indexOf("```") == line.lastIndexOf("```");
      if (!fence && !fenced && !isPasted(line)) {
        int first = sentences.size();
        for (String sentence : Sentences.of(line)) {
          if (sentences.size() < MOST_SENTENCES) {
            sentences.add(Sentence.of(sentence, sentences.size() == first));
          }
        }
      }
    }
    return new CueMessage(sentences);
  }

  boolean has(Cue... any) {
    for (Sentence sentence : sentences) {
      if (sentence.has(any)) {
        return true;
      }
    }
    return false;
  }

  boolean mentions(List<String> phrases) {
    return !phrases.isEmpty() && sentences.stream().anyMatch(each -> each.mentions(phrases));
  }

  /** Returns whether anything is left after thanks, assent and the like. */
  boolean saysSomething() {
    for (Sentence sentence : sentences) {
      String rest =
          sentence.between(
              sentence.after(Cue.LEAD, Cue.APPROVE, Cue.ASSENT, Cue.RESUME, Cue.HARMLESS),
              sentence.tokens().size());
      int needed = sentence.has(Cue.APPROVE, Cue.HARMLESS) && !sentence.has(Cue.REQUEST) ? 3 : 1;
      if (Terms.of(rest).size() >= needed) {
        return true;
      }
    }
    return false;
  }

  /** A person writes before or after what they paste, so a long message is read at its ends. */
  private static String ends(String text) {
    if (text.length() <= 2 * EDGE) {
      return text;
    }
    String head = text.substring(0, EDGE);
    String tail = text.substring(text.length() - EDGE);
    int fence = tail.lastIndexOf("```");
    int firstFence = head.indexOf("```");
    return (firstFence < 0 ? head : head.substring(0, firstFence))
        + "\n"
        + tail.substring(fence >= 0 ? fence + 3 : Math.max(0, tail.lastIndexOf("\n\n")));
  }

  private static boolean isPasted(String line) {
    return PASTED.matcher(line).region(0, Math.min(LINE_START, line.length())).lookingAt();
  }

  /**
   * Returns whether a sentence is plainly a convention or a ban, on more than the thing at hand.
   */
  boolean laysDownARule() {
    return sentences.stream()
        .limit(2)
        .anyMatch(
            each ->
                (each.startsWith(Cue.RULE, Cue.REPEAT, Cue.PROHIBIT)
                        || (each.has(Cue.RULE)
                            && !each.isQuestion()
                            && each.tokens().size() <= TERSE))
                    && !POINTS
                        .matcher(each.text())
                        .region(0, Math.min(OPENING, each.text().length()))
                        .find());
  }

  /** Returns whether a sentence says what to do, rather than what happened. */
  boolean directs() {
    return sentences.stream()
        .anyMatch(
            each ->
                each.has(Cue.RULE, Cue.REPEAT, Cue.PROHIBIT, Cue.REDIRECT, Cue.STEP)
                    || each.startsWith(Cue.PREFER, Cue.UNDONE, Cue.DONE));
  }

  /** Returns whether it is only thanks, a yes or a "go on". */
  boolean onlyAssents() {
    return !sentences.isEmpty()
        && sentences.stream()
            .allMatch(
                each ->
                    each.after(Cue.LEAD, Cue.APPROVE, Cue.ASSENT, Cue.RESUME)
                        == each.tokens().size());
  }
}
