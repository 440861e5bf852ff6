package io.skillopt.internal.documents;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import io.skillopt.support.FrontMatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text outside the managed block, as items: a bullet or paragraph with its wrapped lines, or
 * any other line. It works on the raw text of {@link MarkedText}, so that every byte outside a
 * changed item stays.
 */
final class HandWritten {
  private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+(?:\\r\\n|\\n|\\r|\\z)");

  /** Text that was copied from a web page has no-break spaces. */
  private static final String SPACE = "(?:[ \\t]|" + MarkedText.raw("\u00a0") + ")";

  private static final Pattern OPENING =
      Pattern.compile(
          "(?:" + MarkedText.BOM + ")?" + SPACE + "*+((?:[-*+]|\\d{1,9}[.)])" + SPACE + "++)?");
  private static final Pattern STANDS_ALONE = Pattern.compile("[#|><@]|```|~~~|---|===");

  /**
   * One item.
   *
   * @param text on one line, without its list marker
   * @param start where its first line starts
   * @param from where its words start
   * @param to where they end
   * @param end where its last line ends, with the line break
   * @param prose false for a heading, an import, a table's row, or a line in or of a code fence
   */
  record Item(String text, int start, int from, int to, int end, boolean prose) {}

  private HandWritten() {}

  static List<Item> items(String raw) {
    List<Item> items = new ArrayList<>();
    Matcher line =
        LINE.matcher(raw)
            .region(FrontMatter.find(raw).map(FrontMatter::bodyStart).orElse(0), raw.length());
    boolean fenced = false;
    boolean open = false;
    while (line.find()) {
      Matcher opening = OPENING.matcher(raw).region(line.start(), line.end());
      int from = opening.lookingAt() ? opening.end() : line.start();
      int to = line.start() + line.group().stripTrailing().length();
      String words = from < to ? raw.substring(from, to) : "";
      boolean alone = fenced || STANDS_ALONE.matcher(words).lookingAt();
      fenced ^= words.startsWith("```") || words.startsWith("~~~");
      if (!words.isEmpty()) {
        Item last =
            open && !alone && opening.group(1) == null ? items.remove(items.size() - 1) : null;
        items.add(
            new Item(
                "",
                last == null ? line.start() : last.start(),
                last == null ? from : last.from(),
                to,
                line.end(),
                !alone));
      }
      open = !words.isEmpty() && !alone;
    }
    return items.stream()
        .map(
            item ->
                new Item(
                    RuleText.oneLine(
                        MarkedText.text(raw.substring(item.from(), item.to()))
                            .replace('\u00a0', ' ')),
                    item.start(),
                    item.from(),
                    item.to(),
                    item.end(),
                    item.prose()))
        .toList();
  }

  /**
   * Replaces the words of the items that say exactly this, or removes them if there are no others.
   */
  static String rewrite(String raw, String old, String words) {
    StringBuilder result = new StringBuilder(raw);
    List<Item> items = items(raw);
    for (int i = items.size() - 1; i >= 0; i--) {
      Item item = items.get(i);
      if (item.text().equals(old) && words.isBlank()) {
        result.delete(item.start(), item.end());
      } else if (item.text().equals(old)) {
        result.replace(item.from(), item.to(), MarkedText.raw(RuleText.oneLine(words)));
      }
    }
    return result.toString();
  }

  /**
   * Makes in {@code current} the changes that lead from one text to another, where their lines
   * still stand.
   */
  static String merge(String current, String from, String to) {
    List<String> result = lines(current);
    List<String> source = lines(from);
    for (AbstractDelta<String> delta : DiffUtils.diff(source, lines(to)).getDeltas()) {
      List<String> gone = delta.getSource().getLines();
      int position = delta.getSource().getPosition();
      int at =
          !gone.isEmpty()
              ? Collections.indexOfSubList(result, gone)
              : after(result, source.subList(Math.max(0, position - 2), position), position);
      if (at >= 0) {
        result.subList(at, at + gone.size()).clear();
        result.addAll(at, delta.getTarget().getLines());
      }
    }
    return String.join("", result);
  }

  /**
   * Returns where a removed line goes back: after the lines that it followed, or else where it was.
   */
  private static int after(List<String> lines, List<String> context, int position) {
    int at = Collections.indexOfSubList(lines, context);
    return at < 0 ? Math.min(position, lines.size()) : at + context.size();
  }

  private static List<String> lines(String raw) {
    return LINE.matcher(raw)
        .results()
        .map(MatchResult::group)
        .filter(line -> !line.isEmpty())
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
