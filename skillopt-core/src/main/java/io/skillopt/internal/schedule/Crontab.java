package io.skillopt.internal.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text of a crontab. An entry of ours, or of the peer's, is a line that ends in its project's
 * mark. Ours has a second line, with a mark of its own, that makes up a missed night. New ones go
 * between two marker lines. Every other line comes out as it went in.
 */
final class Crontab {
  private static final String BEGIN = "# >>> skillopt-sleep (managed) >>>";
  private static final String END = "# <<< skillopt-sleep (managed) <<<";
  private static final String DAILY_MARK = "# project-sha256=";
  private static final String MAKE_UP_MARK = "# make-up-sha256=";
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\s*+[^#].*(?:" + DAILY_MARK + "|" + MAKE_UP_MARK + ")([0-9a-f]{64})\\s*",
          Pattern.DOTALL);

  private final List<String> lines;

  Crontab(String text) {
    lines = new ArrayList<>(List.of(text.split("\n", -1)));
    if (lines.get(lines.size() - 1).isEmpty()) {
      lines.remove(lines.size() - 1);
    }
  }

  static String daily(String line, String id) {
    return line + " " + DAILY_MARK + id;
  }

  static String makeUp(String line, String id) {
    return line + " " + MAKE_UP_MARK + id;
  }

  static boolean isDaily(String line) {
    return line.lastIndexOf(DAILY_MARK) > line.lastIndexOf(MAKE_UP_MARK);
  }

  List<String> find(Predicate<String> ids) {
    return lines.stream().filter(line -> isEntry(line, ids)).toList();
  }

  /** Puts lines in the place of the project's entry, or else at the end of the block. */
  void put(List<String> entry, Predicate<String> ids) {
    int at = find(ids).stream().findFirst().map(lines::indexOf).orElse(indexOf(END));
    lines.removeIf(each -> isEntry(each, ids));
    if (at < 0) {
      lines.addAll(List.of(BEGIN, END));
      at = lines.size() - 1;
    }
    lines.addAll(at, entry);
  }

  /** Returns how many daily lines went. */
  int remove(Predicate<String> ids) {
    int removed = (int) find(ids).stream().filter(Crontab::isDaily).count();
    lines.removeIf(line -> isEntry(line, ids));
    int begin = indexOf(BEGIN);
    if (begin >= 0 && indexOf(END) == begin + 1) {
      lines.subList(begin, begin + 2).clear();
    }
    return removed;
  }

  String text() {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  private int indexOf(String marker) {
    return lines.stream().map(String::strip).toList().indexOf(marker);
  }

  private static boolean isEntry(String line, Predicate<String> ids) {
    Matcher entry = ENTRY.matcher(line);
    return entry.matches() && ids.test(entry.group(1));
  }
}
