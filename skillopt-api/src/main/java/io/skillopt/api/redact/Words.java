package io.skillopt.api.redact;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** Takes names apart, whatever their case style. */
final class Words {
  private Words() {}

  /** Returns the words of a list that white space separates. */
  static Set<String> setOf(String list) {
    return Collections.unmodifiableSet(new HashSet<>(tokens(list)));
  }

  static Pattern anyOf(String... forms) {
    return Pattern.compile(String.join("|", forms));
  }

  /** Returns the parts of a text that white space separates. */
  static List<String> tokens(String text) {
    List<String> parts = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
      parts.add(tokens.nextToken());
    }
    return parts;
  }

  /** Returns a name's runs of letters in lower case: {@code APIKey_2} has api and key. */
  static List<String> of(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < name.length(); i++) {
      if (!Chars.isLetter(name.charAt(i))) {
        start = i + 1;
      } else if (endsAt(name, i + 1)) {
        words.add(Chars.lower(name, start, i + 1));
        start = i + 1;
      }
    }
    return words;
  }

  /** Returns whether the letter before this index is the last of a word. */
  static boolean endsAt(String text, int i) {
    char next = Chars.at(text, i);
    if (!Chars.isUpper(next)) {
      return !Chars.isLower(next);
    }
    return Chars.isLower(text.charAt(i - 1)) || Chars.isLower(Chars.at(text, i + 1));
  }

  static boolean anyIn(List<String> words, Set<String> vocabulary) {
    return !Collections.disjoint(vocabulary, words);
  }
}
