package io.skillopt.internal.schedule;

import io.skillopt.support.text.Shell;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes values as words of a shell command, and changes them in a command that was so written. */
final class ShellWords {
  static final String WORD = "(?:[\\w./:=,+@-]++|'[^']*+'|\\\\.)++";

  private static final Pattern WORD_OR_COMMENT =
      Pattern.compile("(?m)^#.*|(?<name>[\\w-]+=)?(?<value>" + WORD + ")");
  private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\\\\(.)");

  private ShellWords() {}

  /**
   * Cron ends a command at a bare {@code %}, and some crons halve a pair of backslashes. A shell
   * reads the result alike whether or not cron has seen it first.
   */
  static String quoteForCron(String word) {
    return Shell.quote(word).replaceAll("\\\\(?!')", "\\\\''").replace("%", "'\\%'");
  }

  static String unquote(String word) {
    return QUOTED.matcher(word).replaceAll("$1$2");
  }

  /**
   * Changes each word's value, given its name or else the word before it. A word that stays the
   * same, and all between words, is kept as is.
   */
  static String rewrite(String text, BinaryOperator<String> change, UnaryOperator<String> quote) {
    Matcher words = WORD_OR_COMMENT.matcher(text);
    StringBuilder result = new StringBuilder();
    String previous = "";
    while (words.find()) {
      String value = unquote(Objects.toString(words.group("value"), ""));
      String changed = change.apply(Objects.toString(words.group("name"), previous), value);
      previous = value;
      if (!changed.equals(value)) {
        words.appendReplacement(
            result,
            Matcher.quoteReplacement(
                Objects.toString(words.group("name"), "") + quote.apply(changed)));
      }
    }
    return words.appendTail(result).toString();
  }
}
