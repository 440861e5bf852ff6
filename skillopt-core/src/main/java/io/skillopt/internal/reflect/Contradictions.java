package io.skillopt.internal.reflect;

import io.skillopt.internal.model.Edit;
import io.skillopt.internal.replay.Documents;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Spots a rule that forbids what hand-written text asks for, or the reverse. It compares the named
 * things that follow a negation, so it is a prompt to look and misses what is put in other words.
 */
public final class Contradictions {
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "(?:\\b(?:never|not|don't|avoid|instead of|rather than|no)\\s+(?:(?:use|using|run|running|write|call|with|the|an?)\\s+){0,3}"
              + "|(?:不要|禁止|别|不得|不能|而不是|不)(?:再)?(?:使用|用)?\\s*)[`\"']?([a-z][a-z0-9_+#-]{1,40})");

  private static final Set<String> VAGUE =
      Set.of(
          "any", "be", "to", "it", "in", "on", "of", "for", "and", "or", "add", "use", "more",
          "just", "only", "this", "that", "make", "include");

  private Contradictions() {}

  public static List<String> of(Edit edit, Documents documents) {
    String rule = edit.content().toLowerCase(Locale.ROOT);
    return Stream.concat(Stream.of(documents.memory()), documents.skill().stream())
        .flatMap(
            document ->
                document
                    .handWritten()
                    .lines()
                    .filter(line -> clash(rule, line.toLowerCase(Locale.ROOT)))
                    .limit(1)
                    .map(
                        line ->
                            "Rule "
                                + edit.id()
                                + " may contradict "
                                + document.target().name()
                                + ", which says: "
                                + line.strip()))
        .toList();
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
