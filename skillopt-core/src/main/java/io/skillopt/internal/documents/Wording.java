package io.skillopt.internal.documents;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compares and merges the wordings of rules, with no model. */
public final class Wording {
  private static final Pattern NEGATION =
      Pattern.compile(
          "(?U)\\b(?:never|not|no|avoid\\w*|without|instead|rather|prefer\\w*(?=.* over )|stop"
              + "|forbid\\w*|prohib\\w*|banned|disallow\\w*|deprecated|obsolete|wrong|bad"
              + "|nie|niemals|nicht|kein\\w*|(?:an)?statt|verboten|vermeide\\w*|nooit|niet|geen|nigdy"
              + "|jamais|pas|interdi\\w*|[eé]vit\\w*|lieu|plutôt|nunca|não|non|mai|proibi\\w*|vietat\\w*"
              + "|vez|lugar|invece|не|нет|никогда|нельзя|вместо|запрещ\\w*|избега\\w*)\\b|n['’]t\\b"
              + "|[不别別勿禁非❌🚫⛔]|避免|ない|ません|ではなく|마세요|말고|않|금지");

  /** Flags, and names such as C++, in which letter case and marks are the meaning. */
  private static final Pattern SYMBOL =
      Pattern.compile("(?<![\\w-])--?[a-zA-Z][\\w-]*|(?<=\\w)[+#]+");

  private static final Pattern WORD = Pattern.compile("\\w+|(?s:.)");

  private Wording() {}

  /**
   * Returns how often a text, outside its code, rules something out. It knows a dozen languages.
   */
  public static long negations(String text) {
    return NEGATION
        .matcher(Terms.fold(Mentions.CODE.matcher(text).replaceAll(" ")))
        .results()
        .count();
  }

  /** Returns whether two texts differ only in spacing, and in letter case that means nothing. */
  public static boolean isSame(String one, String other) {
    return RuleText.oneLine(one).equalsIgnoreCase(RuleText.oneLine(other))
        && hasSameSymbols(one, other);
  }

  static boolean hasSameSymbols(String one, String other) {
    return symbols(one).equals(symbols(other));
  }

  private static Set<String> symbols(String text) {
    return SYMBOL.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  /** Returns a text with the changes of two rewordings of it, unless they touch the same words. */
  public static Optional<String> merged(String original, String one, String other) {
    List<String> words = new ArrayList<>(words(original));
    List<AbstractDelta<String>> changes =
        new ArrayList<>(DiffUtils.diff(words, words(one)).getDeltas());
    changes.addAll(DiffUtils.diff(words, words(other)).getDeltas());
    changes.sort(Comparator.comparingInt(change -> -change.getSource().getPosition()));
    int untouched = Integer.MAX_VALUE;
    for (AbstractDelta<String> change : changes) {
      int from = change.getSource().getPosition();
      int to = from + change.getSource().size();
      if (to >= untouched) {
        return Optional.empty();
      }
      words.subList(from, to).clear();
      words.addAll(from, change.getTarget().getLines());
      untouched = from;
    }
    return Optional.of(String.join("", words));
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }
}
