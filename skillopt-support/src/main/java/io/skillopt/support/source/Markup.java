package io.skillopt.support.source;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes elements such as {@code <system-reminder>} out of a message, in one pass over it. */
public final class Markup {
  private static final Pattern OPENING = Pattern.compile("<([A-Za-z][\\w-]*+)(?:\\s[^<>]*+)?>");

  private Markup() {}

  /**
   * Returns the text around the chosen elements. An element counts only if it starts or ends a
   * line, so a sentence that mentions a tag stays whole.
   *
   * @param mayBeCut whether an element that nothing precedes may lack its end, and run to the last
   */
  public static String outside(String text, Predicate<String> tags, boolean mayBeCut) {
    if (text.indexOf('<') < 0) {
      return text;
    }
    StringBuilder kept = new StringBuilder();
    Map<String, Integer> closings = new HashMap<>();
    Matcher opening = OPENING.matcher(text);
    int copied = 0;
    for (int from = 0; opening.find(from); from = Math.max(copied, opening.end())) {
      String tag = opening.group(1);
      if (!tags.test(tag)) {
        continue;
      }
      int start = opening.start();
      boolean startsLine = startsLine(text, start, copied);
      String closing = "</" + tag + ">";
      int close = closings.getOrDefault(tag, 0);
      if (close >= 0 && close < opening.end()) {
        close = text.indexOf(closing, opening.end());
        closings.put(tag, close);
      }
      if (close < 0) {
        if (mayBeCut && startsLine && kept.isEmpty() && text.substring(copied, start).isBlank()) {
          return "";
        }
        continue;
      }
      int end = close + closing.length();
      if (startsLine || (endsLine(text, end) && !opensBefore(text, tag, opening.end(), close))) {
        String before = text.substring(copied, start);
        kept.append(kept.isEmpty() ? before.stripLeading() : before);
        copied = end;
      }
    }
    return kept.append(text, copied, text.length()).toString().strip();
  }

  private static boolean opensBefore(String text, String tag, int from, int limit) {
    int next = text.indexOf("<" + tag, from);
    return next >= 0 && next < limit;
  }

  private static boolean startsLine(String text, int index, int limit) {
    int i = index;
    while (i > limit && (text.charAt(i - 1) == ' ' || text.charAt(i - 1) == '\t')) {
      i--;
    }
    return i == limit || text.charAt(i - 1) == '\n';
  }

  private static boolean endsLine(String text, int index) {
    int i = index;
    while (i < text.length() && (text.charAt(i) == ' ' || text.charAt(i) == '\t')) {
      i++;
    }
    return i == text.length() || text.charAt(i) == '\n' || text.charAt(i) == '\r';
  }
}
