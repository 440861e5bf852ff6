package io.skillopt.api.redact;

import java.util.regex.Pattern;

/**
 * Finds the values that a table gives to a label: below it if it heads a column, and else beside
 * it. The table may be Markdown or what a database's client prints, also inside a JSON string.
 */
final class Tables {
  private static final int LONGEST_HEADER = 600;
  private static final int LONGEST_REMARK = 24;
  private static final int MOST_COLUMNS = 16;

  /** A quote, a diff or a numbered listing may put these before a row. */
  private static final String MARGIN = " \t>+-→0123456789";

  private static final Pattern RULE =
      Pattern.compile("[ \t>→\\d]{0,16}+[|+├ :]{0,8}+[-─]++[ :]*+[|+┼]");

  private Tables() {}

  /** Called after every label. Only a remark in brackets may follow it in its cell. */
  static void find(Scan scan, Label label, int start, int end) {
    String text = scan.text();
    int stop = end;
    if (Chars.at(text, end) == '(') {
      stop = Chars.skipSpaces(text, Chars.runEnd(text, end, LONGEST_REMARK, c -> c != ')') + 1);
    }
    if (!isBar(text, stop) && !Chars.isLineEnd(text, stop)) {
      return;
    }
    int line = start;
    int column = 0;
    for (; start - line < LONGEST_HEADER && !startsRow(text, line); line--) {
      column += isBar(text, line - 1) ? 1 : 0;
    }
    if (column > MOST_COLUMNS || (column == 0 && !isBar(text, stop))) {
      return;
    }
    int next = nextRow(text, stop, stop + LONGEST_HEADER);
    boolean header = isHeader(text, line, next);
    if (header) {
      below(scan, label, column, nextRow(text, next, text.length()));
    }
    if (isBar(text, stop) && isBordered(text, line) && !(header && isBordered(text, next))) {
      beside(scan, label, start, stop, header);
    }
  }

  /** It stops at the next header, which keeps the time linear. A box's only row looks like one. */
  private static void below(Scan scan, Label label, int column, int first) {
    String text = scan.text();
    boolean header = false;
    for (int row = first; !header && (isBar(text, cellEnd(text, row)) || isRule(text, row)); ) {
      int next = nextRow(text, row, text.length());
      header = isHeader(text, row, next);
      int from = row;
      for (int i = 0; i < column && from < next; i++) {
        from = cellEnd(text, from) + 1;
      }
      if (from < next && !isRule(text, row) && !(header && isBordered(text, next))) {
        cell(scan, label, from, true);
      }
      row = next;
    }
  }

  /**
   * A row that describes a setting has its type or its state beside it. So a word with no digit
   * counts only as the one value of the row, and a capitalised one only beside the label alone.
   */
  private static void beside(Scan scan, Label label, int start, int bar, boolean header) {
    String text = scan.text();
    int end = cellEnd(text, bar + 1);
    boolean only = !header && !(isBar(text, end) && isBar(text, cellEnd(text, end + 1)));
    boolean alone = isBar(text, Chars.skipBack(text, start, " *`") - 1);
    boolean capital = Chars.isUpper(Chars.at(text, Chars.skipSpaces(text, bar + 1)));
    boolean digits = Randomness.digits(text.substring(bar, end)) > 0;
    cell(scan, label, bar + 1, digits || (only && (alone || !capital)));
    for (int cells = 0; isBar(text, end) && cells < 3; cells++) {
      cell(scan, label, end + 1, false);
      end = cellEnd(text, end + 1);
    }
  }

  /**
   * Offers a cell, or its first word if it describes something.
   *
   * @param firm whether the table says that the cell is the label's value
   */
  private static void cell(Scan scan, Label label, int from, boolean firm) {
    String text = scan.text();
    int start = Chars.runEnd(text, from, Chars::isSpace);
    int end = Chars.runStart(text, cellEnd(text, start), LONGEST_HEADER, Chars::isSpace);
    while (end - start > 2
        && Chars.isOneOf(text.charAt(start), "`*\"'")
        && text.charAt(start) == text.charAt(end - 1)) {
      start++;
      end--;
    }
    Value value = Value.of(text, start, Math.max(start, end)).asBare();
    String content = value.text();
    if (content.contains(" ")) {
      boolean phrase = firm && Chars.isLower(content.charAt(0)) && Phrases.isPassphrase(content, 4);
      scan.offer(phrase ? value : Value.read(text, start), label, Link.STATEMENT);
      return;
    }
    // A column of tokens may list those of a design system, such as "blue-500".
    boolean name =
        !label.isChosenByPeople()
            && !Chars.hasOnly(content, Chars.LOWER | Chars.UPPER | Chars.DIGIT)
            && Randomness.digits(content) < 4
            && Spelling.isWritten(content);
    scan.offer(value, label, firm && !name ? Link.ASSIGNMENT : Link.STATEMENT);
  }

  private static boolean isBar(String text, int i) {
    return Chars.isOneOf(Chars.at(text, i), "|│") && Chars.at(text, i - 1) != '\\';
  }

  private static boolean isBordered(String text, int row) {
    return isBar(text, Chars.skip(text, row, MARGIN));
  }

  /** Markdown has a rule only under its header. A box may have one under any row. */
  private static boolean isHeader(String text, int row, int next) {
    char above = Chars.at(text, Chars.skipBack(text, row, "\r\n\\n") - 1);
    return isRule(text, next) && (isBordered(text, next) || !Chars.isOneOf(above, "|│┤"));
  }

  private static boolean isRule(String text, int row) {
    return row < text.length() && RULE.matcher(text).region(row, text.length()).lookingAt();
  }

  /** An escaped line end counts only beside a bar, since a password may hold a backslash. */
  private static boolean startsRow(String text, int i) {
    return Chars.at(text, i - 1) == '\n'
        || (text.startsWith("\\n", i - 2)
            && (Chars.isOneOf(Chars.at(text, i), "|│+├")
                || Chars.isOneOf(Chars.at(text, i - 3), "|│+┤")));
  }

  private static int nextRow(String text, int from, int limit) {
    int i = from + 1;
    while (i < limit && !startsRow(text, i)) {
      i++;
    }
    return i;
  }

  private static int cellEnd(String text, int from) {
    int i = from;
    while (!isBar(text, i)
        && !Chars.isOneOf(Chars.at(text, i), "\r\n")
        && !(Chars.at(text, i) == '\\' && startsRow(text, i + 2))) {
      i++;
    }
    return i;
  }
}
