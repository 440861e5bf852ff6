package io.skillopt.backend.mock;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges by words: one line of the answer must take up what the criterion adds to the request. */
final class Marks {
  private static final Pattern WORD =
      Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]{2,}");

  private static final Set<String> FILLER =
      Set.of(
          "the", "and", "we", "you", "in", "to", "of", "for", "it", "is", "this", "that", "here",
          "please", "use", "uses", "always", "never", "not", "don", "with", "our", "must", "的", "我",
          "们", "请", "用", "要", "不", "了", "是");

  /** The same correction is seldom made twice in the same words, so this share is enough. */
  private static final double ENOUGH = 0.5;

  private Marks() {}

  static String judge(String criterion, String intent, String answer) {
    Set<String> wanted = words(criterion.isBlank() ? intent : criterion);
    if (!criterion.isBlank() && !words(intent).containsAll(wanted)) {
      wanted.removeAll(words(intent));
    }
    Stream<String> passages = criterion.isBlank() ? Stream.of(answer) : answer.lines();
    long found =
        passages
            .mapToLong(passage -> words(passage).stream().filter(wanted::contains).count())
            .max()
            .orElse(0);
    boolean met = found >= ENOUGH * wanted.size();
    return "{\"applies\": true, \"score\": "
        + (met ? 1 : 0)
        + ", \"reason\": \"simulated: it has "
        + found
        + " of the criterion's "
        + wanted.size()
        + " key words\"}";
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(word -> word.group())
        .filter(word -> !FILLER.contains(word))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
