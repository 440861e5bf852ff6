package io.skillopt.api.redact;

import java.util.HashSet;
import java.util.Set;

/** The words at which the scan stops, and a table of last letters that dismisses most others. */
final class Triggers {
  private static final Set<String> WORDS = words();
  private static final boolean[] TAILS = tails();

  private Triggers() {}

  private static Set<String> words() {
    Set<String> words = new HashSet<>(Words.setOf("begin end identified data cookies string"));
    words.addAll(Commands.CALLS);
    words.addAll(Label.words());
    return words;
  }

  private static boolean[] tails() {
    boolean[] tails = new boolean[1 << 15];
    for (String word : WORDS) {
      tails[tailOf(word, 0, word.length())] = true;
    }
    return tails;
  }

  /** Returns the last three letters of a word in five bits each, after one more letter. */
  static int push(int tail, char letter) {
    return ((tail << 5) | (letter & 31)) & 0x7fff;
  }

  static boolean isPossibleTail(int tail) {
    return TAILS[tail];
  }

  /** Returns whether this run of letters is a trigger, or ends in a label. */
  static boolean matches(String text, int start, int end) {
    if (!TAILS[tailOf(text, start, end)]) {
      return false;
    }
    String word = Chars.lower(text, start, end);
    return WORDS.contains(word) || Label.endingOf(word) != null;
  }

  private static int tailOf(String text, int start, int end) {
    int tail = 0;
    for (int i = Math.max(start, end - 3); i < end; i++) {
      tail = push(tail, text.charAt(i));
    }
    return tail;
  }
}
