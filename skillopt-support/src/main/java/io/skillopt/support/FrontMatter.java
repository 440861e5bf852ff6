package io.skillopt.support;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a Markdown file's YAML header lies.
 *
 * @param start the offset just past the opening line
 * @param end the offset of the closing line
 * @param bodyStart the offset just past the closing line's dashes
 */
public record FrontMatter(int start, int end, int bodyStart) {
  /** A line of three dashes, with any padding as group 1. A BOM may be decoded or still raw. */
  public static final Pattern FENCE =
      Pattern.compile("(?md)^(?:\uFEFF|\u00EF\u00BB\u00BF)?---([ \\t]*)\\r?$");

  /** Returns the header that a text opens with, if it is also closed. */
  public static Optional<FrontMatter> find(String text) {
    Matcher fence = FENCE.matcher(text);
    if (!fence.lookingAt()) {
      return Optional.empty();
    }
    int start = Math.min(text.length(), fence.end() + 1);
    return fence.find()
        ? Optional.of(
            new FrontMatter(start, /* end= */ fence.start(), /* bodyStart= */ fence.end()))
        : Optional.empty();
  }

  /** Returns a text's header without its fences, or empty text. */
  public static String header(String text) {
    return find(text).map(found -> text.substring(found.start, found.end)).orElse("");
  }

  /** Returns a text without its header. Two rules with prose between them are not one. */
  public static String body(String text) {
    return find(text)
        .filter(
            found ->
                text.substring(found.start, found.end)
                    .lines()
                    .anyMatch(line -> line.matches("[\\w\"'-]+ *:.*")))
        .map(found -> text.substring(found.bodyStart))
        .orElse(text);
  }
}
