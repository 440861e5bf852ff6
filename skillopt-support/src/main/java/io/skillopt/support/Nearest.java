package io.skillopt.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Nearest {
  private static final int LONGEST_NAME = 100;

  private Nearest() {}

  /** Returns "; did you mean x?", or empty text if no name is close. */
  public static String hint(String typed, Collection<String> names) {
    return of(typed, names).map(name -> "; did you mean " + name + "?").orElse("");
  }

  /** Returns the name that is close, if one is. */
  public static Optional<String> of(String typed, Collection<String> names) {
    if (typed.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    String word = typed.toLowerCase(Locale.ROOT);
    Comparator<String> byDistance = Comparator.comparingInt(name -> distance(word, name));
    return names.stream()
        .filter(name -> distance(word, name) <= Math.max(2, word.length() / 3))
        .min(byDistance)
        .or(() -> names.stream().filter(name -> overlap(word, name)).min(byDistance));
  }

  private static boolean overlap(String a, String b) {
    return Math.min(a.length(), b.length()) >= 3 && (a.contains(b) || b.contains(a));
  }

  /** Levenshtein distance, a row at a time. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
