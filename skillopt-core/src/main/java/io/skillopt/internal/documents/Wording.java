package io.skillopt.internal.documents;

import io.skillopt.support.text.Terms;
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
              + "|jamais|pas|interdi\\w*|[eé]vit\\w*|lieu|plutôt|nunca|não|non(?!-)|mai|proibi\\w*|vietat\\w*"
              + "|vez|lugar|invece|не|нет|никогда|нельзя|вместо|запрещ\\w*|избега\\w*)\\b|n['’]t\\b"
              + "|不(?![同断仅])|(?<![分特区级类识])[别別](?![的名])|非(?!常)|[勿禁❌🚫⛔]|避免|ない|ません|ではなく|마세요|말고|않|금지");

  /** Flags, and names such as C++, in which letter case and marks are the meaning. */
  private static final Pattern SYMBOL =
      Pattern.compile("(?<![\\w-])--?[a-zA-Z][\\w-]*|(?<=\\w)[+#]+");

  private static final Pattern CLAUSE_END = Pattern.compile("(?<=[,;.] |[，；。])");

  private Wording() {}

  /** Returns how often a text rules something out. It knows a dozen languages. */
  public static long negations(String text) {
    return NEGATION.matcher(Terms.fold(text)).results().count();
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

  /**
   * Returns a text with the changes of two rewordings of it, if each changes other clauses and
   * neither adds or drops a negation, which may govern them all.
   */
  public static Optional<String> merged(String original, String one, String other) {
    String[] before = CLAUSE_END.split(original, -1);
    String[] first = CLAUSE_END.split(one, -1);
    String[] second = CLAUSE_END.split(other, -1);
    if (first.length != before.length
        || second.length != before.length
        || negations(one) != negations(original)
        || negations(other) != negations(original)) {
      return Optional.empty();
    }
    StringBuilder merged = new StringBuilder();
    for (int i = 0; i < before.length; i++) {
      if (!first[i].equals(before[i]) && !second[i].equals(before[i])) {
        return Optional.empty();
      }
      merged.append(first[i].equals(before[i]) ? second[i] : first[i]);
    }
    return Optional.of(merged.toString());
  }
}
