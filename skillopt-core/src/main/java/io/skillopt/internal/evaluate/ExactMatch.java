package io.skillopt.internal.evaluate;

import io.skillopt.internal.domain.Score;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Looks for a reference answer as whole words, ignoring letter case and punctuation. */
final class ExactMatch {
  private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d),(?=\\d{3}(?!\\d))");

  /** Scripts written without spaces have no boundaries to respect: each character is a word. */
  private static final Pattern UNSPACED =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsHangul}]");

  /** A point between digits belongs to the number, so 42 is not in 3.42. */
  private static final Pattern GAP = Pattern.compile("(?!(?<=\\d)\\.\\d)[^\\p{L}\\p{M}\\p{N}_]");

  private ExactMatch() {}

  static Score score(String reference, String answer) {
    List<String> wanted = words(reference);
    List<String> given = words(answer);
    boolean found =
        wanted.isEmpty()
            ? !reference.isBlank() && answer.contains(reference.strip())
            : Collections.indexOfSubList(given, wanted) >= 0;
    if (found) {
      return new Score(1, 1, "it has the expected answer", List.of());
    }
    Set<String> present = new HashSet<>(given);
    double share =
        wanted.stream()
            .distinct()
            .filter(word -> word.length() >= 3)
            .mapToInt(word -> present.contains(word) ? 1 : 0)
            .average()
            .orElse(0);
    return new Score(0, share, "it lacks the expected answer", List.of());
  }

  private static List<String> words(String text) {
    String plain = THOUSANDS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    return GAP.splitAsStream(UNSPACED.matcher(plain).replaceAll(" $0 "))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
