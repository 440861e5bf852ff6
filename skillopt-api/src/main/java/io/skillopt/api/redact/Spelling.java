package io.skillopt.api.redact;

import java.util.Set;

/**
 * Tells text that someone wrote from a password drawn from all printable characters.
 *
 * <p>Such a password often starts like a call, a path or a variable. So each pair of neighbours
 * earns points for being usual in code and prose, and loses them for being unusual. Unlike {@link
 * Randomness}, this weighs punctuation too.
 */
final class Spelling {
  private static final int SHORTEST = 7;
  private static final int ENOUGH = 3;
  private static final int CLEAR = 5;

  /** After so many points the rest does not matter, as a path or a call may end in an id. */
  private static final int CERTAIN = 14;

  private static final String AFTER_WORDS = "._-/:,;()[]}>\"'";
  private static final String BEFORE_WORDS = "._-/:([{<$\"'";

  private static final Set<String> SYMBOL_PAIRS =
      Words.setOf(
          """
          ${ $( %( #{ {{ }} (( )) [[ ]] () [] {} (" ") (' ') [" "] [' '] ({ }) ([ ]) ][ ). ]. )[
          ), ); ], ]; }, }; ", ', "" '' :: -> => ?. :- :? ./ ~/ .. :/ // /. ** __ ._ <% %> %= <|
          |> || && ?? == >, >; >> /$ "$ }" ($ (& (* !(""");

  private Spelling() {}

  static boolean isWritten(String text) {
    return points(text) >= ENOUGH;
  }

  /**
   * Returns whether it is long enough to judge, and reads as drawn.
   *
   * @param expected whether a secret is expected here, so that doubt is enough
   */
  static boolean isDrawn(String text, boolean expected) {
    return text.length() >= SHORTEST && points(text) < (expected ? CLEAR : -2 * CLEAR);
  }

  /** Returns whether it reads as a word or a name of three or more characters. */
  static boolean isWord(String text) {
    return text.length() >= 3 && isWritten(text);
  }

  private static int points(String text) {
    int points = 0;
    for (int i = 1; i < text.length() && points < CERTAIN; i++) {
      points += points(text, i);
    }
    return points;
  }

  private static int points(String text, int i) {
    char first = text.charAt(i - 1);
    char second = text.charAt(i);
    if (first == ' '
        || second == ' '
        || (Math.max(first, second) > 127
            && Character.isLetter(first)
            && Character.isLetter(second))) {
      return 1;
    }
    if (Chars.isLetter(first) && Chars.isLetter(second)) {
      boolean afterCapitals = Chars.isUpper(Chars.at(text, i - 2)) && Chars.isUpper(first);
      if (Chars.isUpper(second) ? Chars.isLower(first) : afterCapitals) {
        return -2;
      }
      return Randomness.oftenFollows(first, second) ? 2 : -1;
    }
    if (Chars.isAlphanumeric(first)) {
      return Chars.isAlphanumeric(second)
          ? (Chars.isDigit(first) && Chars.isDigit(second) ? 1 : -3)
          : (Chars.isOneOf(second, AFTER_WORDS) ? 1 : -4);
    }
    if (Chars.isAlphanumeric(second)) {
      return Chars.isOneOf(first, BEFORE_WORDS) || text.startsWith("->", i - 2)
          ? 0
          : i == 1 ? -1 : -4;
    }
    return SYMBOL_PAIRS.contains(text.substring(i - 1, i + 1)) ? 3 : -4;
  }
}
