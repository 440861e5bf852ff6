package io.skillopt.api.redact;

import java.util.HashSet;
import java.util.Set;

/** The words at which the scan stops, and a table of last letters that dismisses most others. */
final class Triggers {
  private static final Set<String> WORDS = new HashSet<>(Label.words());
  private static final boolean[] TAILS = new boolean[1 << 15];

  static {
    WORDS.addAll(Words.setOf("begin end identified data cookies string")); // See Scan.name.
    WORDS.addAll(Commands.CALLS);
    for (String word : WORDS) {
      TAILS[tailOf(word, 0, word.length())] = true;
    }
  }

  private Triggers() {}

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
