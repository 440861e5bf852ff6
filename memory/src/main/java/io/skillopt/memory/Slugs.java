package io.skillopt.memory;

import java.util.Locale;
import java.util.regex.Pattern;

/** File names made from topics. Different topics may share a slug. */
final class Slugs {
  private static final int MAX_LENGTH = 48;
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
  private static final Pattern SEPARATORS_AND_MARKS = Pattern.compile("[^\\p{L}\\p{N}]+");

  private Slugs() {}

  static String of(String topic) {
    String slug = cut(SEPARATORS, topic);
    int last = slug.length() - 1;
    return Character.isHighSurrogate(slug.charAt(last)) ? slug.substring(0, last) : slug;
  }

  /** Returns the DSH plugin's slug, which drops combining marks and may halve a character. */
  static String ofDshPlugin(String topic) {
    return cut(SEPARATORS_AND_MARKS, topic).replaceAll("\\p{Cs}", "\uFFFD");
  }

  static String trimDashes(String text) {
    return text.replaceAll("^-+|-+$", "");
  }

  private static String cut(Pattern separators, String topic) {
    String slug = trimDashes(separators.matcher(topic.toLowerCase(Locale.ROOT)).replaceAll("-"));
    return slug.isEmpty() ? "entry" : slug.substring(0, Math.min(slug.length(), MAX_LENGTH));
  }
}
