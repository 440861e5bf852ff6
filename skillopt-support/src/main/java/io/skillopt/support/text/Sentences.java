package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts prose into sentences, and text to length. */
public final class Sentences {
  private static final Set<String> ABBREVIATIONS = Set.of("e.g.", "i.e.", " vs.");

  private Sentences() {}

  /** Returns the sentences with their closing marks. A dot inside a name or code ends nothing. */
  public static List<String> of(String text) {
    List<String> sentences = new ArrayList<>();
    int start = 0;
    boolean inCode = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      inCode = c != '\n' && inCode != (c == '`');
      if (i + 1 == text.length() || (!inCode && endsAt(text, i))) {
        String sentence = text.substring(start, i + 1).strip();
        if (!sentence.isEmpty()) {
          sentences.add(sentence);
        }
        start = i + 1;
      }
    }
    return sentences;
  }

  /** Returns at most {@code max} characters, ending in an ellipsis if any were left out. */
  public static String cut(String text, int max) {
    if (text.length() <= max) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(max - 2)) ? max - 2 : max - 1;
    return text.substring(0, end) + "…";
  }

  /** Returns the start of a text on one line, without control characters. */
  public static String line(String text, int max) {
    char[] line = new char[(int) Math.min(text.length(), max + 1L)];
    int length = 0;
    for (int i = 0; i < text.length() && length < line.length; i++) {
      char c = text.charAt(i);
      if ((c > ' ' && c <= '~') || !(Character.isWhitespace(c) || Character.isISOControl(c))) {
        line[length++] = c;
      } else if (length > 0 && line[length - 1] != ' ') {
        line[length++] = ' ';
      }
    }
    return cut(new String(line, 0, length), max).strip();
  }

  private static boolean endsAt(String text, int index) {
    char c = text.charAt(index);
    char next = text.charAt(index + 1);
    if (c == '\n' || "。！？".indexOf(c) >= 0) {
      return "。！？".indexOf(next) < 0;
    }
    return (c == '.' || c == '!' || c == '?')
        && (Character.isWhitespace(next) || Terms.isUnspaced(next))
        && !ABBREVIATIONS.contains(text.substring(Math.max(0, index - 3), index + 1));
  }
}
