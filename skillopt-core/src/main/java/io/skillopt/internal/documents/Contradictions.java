package io.skillopt.internal.documents;

import io.skillopt.internal.domain.Patch;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Spots a rule that forbids what hand-written text asks for, or the reverse. It compares the named
 * things that follow a negation, so it is a prompt to look and misses what is put in other words.
 */
public final class Contradictions {
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "(?:\\b(?:never|not|don't|avoid|instead of|rather than|no)\\s+(?:(?:use|using|run|running|write|call|with|the|an?)\\s+){0,3}"
              + "|(?:不要|禁止|别|不得|不能|而不是|不)(?:再)?(?:使用|用)?\\s*)[`\"']?([a-z][a-z0-9_+#-]{1,40})");

  private static final Pattern USED =
      Pattern.compile("(?:\\b(?:use|using|prefer)\\s+|用\\s*)[`\"']?([a-z][a-z0-9_+#-]{1,40})");
  private static final Pattern CLAUSE_END =
      Pattern.compile("[`\"']?(?: here)?\\s*(?:[.,;:!。，；！]|$)");
  private static final Set<String> VAGUE =
      Set.of(
          "any", "be", "to", "it", "in", "on", "of", "for", "and", "or", "add", "use", "more",
          "just", "only", "this", "that", "make", "include");

  private Contradictions() {}

  public static List<String> of(Patch patch, Documents documents) {
    String rule = patch.content().toLowerCase(Locale.ROOT);
    return documents
        .all()
        .flatMap(
            document ->
                document
                    .handWritten()
                    .lines()
                    .filter(line -> !line.contains(patch.anchor()) || patch.anchor().isEmpty())
                    .filter(line -> clash(rule, line.toLowerCase(Locale.ROOT)))
                    .limit(1)
                    .map(
                        line ->
                            "Rule "
                                + patch.id()
                                + " may contradict "
                                + document.target().name()
                                + ", which says: "
                                + line.strip()))
        .toList();
  }

  /** Returns whether one text rules out, with no condition, a thing that the other says to use. */
  public static boolean areOpposed(String one, String other) {
    return rulesOut(one, other) || rulesOut(other, one);
  }

  private static boolean rulesOut(String forbidding, String asking) {
    String asked = asking.toLowerCase(Locale.ROOT);
    Set<String> used =
        USED.matcher(asked)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toCollection(HashSet::new));
    used.removeAll(forbidden(asked));
    String text = forbidding.toLowerCase(Locale.ROOT);
    return FORBIDDEN
        .matcher(text)
        .results()
        .anyMatch(
            match ->
                used.contains(match.group(1))
                    && !VAGUE.contains(match.group(1))
                    && CLAUSE_END.matcher(text).region(match.end(), text.length()).lookingAt());
  }

  private static boolean clash(String rule, String line) {
    return forbidsWhatIsAsked(rule, line) || forbidsWhatIsAsked(line, rule);
  }

  private static boolean forbidsWhatIsAsked(String forbidding, String asking) {
    Set<String> forbidden = forbidden(forbidding);
    if (forbidden.isEmpty()) {
      return false;
    }
    forbidden.removeAll(forbidden(asking));
    return Arrays.stream(asking.split("[^a-z0-9_+#-]+", -1)).anyMatch(forbidden::contains);
  }

  private static Set<String> forbidden(String text) {
    return FORBIDDEN
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .filter(word -> !VAGUE.contains(word))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
