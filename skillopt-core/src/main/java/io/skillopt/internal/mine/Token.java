package io.skillopt.internal.mine;

import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;

/**
 * A lower-case word, one Chinese or Japanese character, or a mark between clauses. Code and quoted
 * text are one opaque token each, so that no cue is found inside them.
 */
record Token(String text, int start, int end) {
  private static final String OPAQUE = "\"\"";
  private static final String OPENERS = "`\"“「『";
  private static final String CLOSERS = "`\"”」』";

  static List<Token> in(String sentence) {
    List<Token> tokens = new ArrayList<>();
    int start = 0;
    while (start < sentence.length()) {
      char c = sentence.charAt(start);
      int quote = OPENERS.indexOf(c);
      int close = quote < 0 ? -1 : sentence.indexOf(CLOSERS.charAt(quote), start + 1);
      int end = start + 1;
      String text;
      if (close > 0) {
        end = close + 1;
        text = OPAQUE;
      } else if (Terms.isWordPart(c)) {
        end = endOfWord(sentence, start);
        text = Terms.fold(sentence.substring(start, end)).replace("'", "").replace("’", "");
      } else {
        text = Terms.isUnspaced(c) ? String.valueOf(c) : mark(sentence, start);
      }
      if (!text.isEmpty()) {
        tokens.add(new Token(text, start, end));
      }
      start = end;
    }
    return tokens;
  }

  boolean isMark() {
    return text.equals(",") || text.equals(":") || text.equals("-");
  }

  private static int endOfWord(String sentence, int start) {
    int end = start + 1;
    while (Terms.isWordPart(at(sentence, end))
        || ("'’_".indexOf(at(sentence, end)) >= 0 && Terms.isWordPart(at(sentence, end + 1)))) {
      end++;
    }
    return end;
  }

  private static String mark(String sentence, int index) {
    char c = sentence.charAt(index);
    char before = at(sentence, index - 1);
    char after = at(sentence, index + 1);
    if (",;，；、(（…".indexOf(c) >= 0
        || (c == '.' && before == '.')
        || (c == ' ' && Terms.isUnspaced(before) && Terms.isUnspaced(after))) {
      return ",";
    }
    if (c == '：' || (c == ':' && after == ' ')) {
      return ":";
    }
    return c == '—' || c == '–' || (c == '-' && after == ' ') ? "-" : "";
  }

  private static char at(String sentence, int index) {
    return index >= 0 && index < sentence.length() ? sentence.charAt(index) : ' ';
  }
}
