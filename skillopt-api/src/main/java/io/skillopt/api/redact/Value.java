package io.skillopt.api.redact;

import java.util.List;
import java.util.function.IntSupplier;

/**
 * A quoted string or a bare run of characters that may be a secret.
 *
 * @param text what is judged: at most {@link #LONGEST} characters, less any closing punctuation
 * @param fullEnd finds where all of it ends, however long it is; asked only of a secret
 */
record Value(int start, int end, String text, boolean quoted, IntSupplier fullEnd) {
  static final int LONGEST = 160;

  private static final String OPENERS = "\"'`“‘「『＂";
  private static final String CLOSERS = "\"'`”’」』＂";

  /** Reads the value that starts here in a sentence or a call. It is empty if there is none. */
  static Value read(String text, int from) {
    return read(text, from, Syntax.UNKNOWN);
  }

  /** Reads an argument of a command. */
  static Value argument(String text, int from) {
    return read(text, from, Syntax.ofWord(text, from));
  }

  /** Reads a quoted string, or else one word. */
  static Value read(String text, int from, Syntax syntax) {
    if (text.startsWith("<![CDATA[", from)) {
      return enclosed(text, from + "<![CDATA[".length(), "]]>");
    }
    for (String quote : List.of("&quot;", "\"\"\"", "%22")) {
      if (text.startsWith(quote, from)) {
        Value value = enclosed(text, from + quote.length(), quote);
        if (text.startsWith(quote, value.end) || !syntax.allowsSpaces()) {
          return value;
        }
      }
    }
    int escapes = Chars.isOneOf(Chars.at(text, from), "bfruNE@") ? from + 1 : from;
    int opening = Chars.skip(text, escapes, "\\");
    int kind = OPENERS.indexOf(Chars.at(text, opening));
    if (kind < 0) {
      return bare(text, from, syntax, false);
    }
    int start = opening + 1;
    Quote usual = new Quote(CLOSERS.charAt(kind), opening - escapes, true);
    int end = usual.closing(text, start, start + LONGEST);
    if (end == start + LONGEST) {
      IntSupplier rest = () -> usual.closing(text, start, text.length());
      return new Value(start, end, text.substring(start, end), true, rest);
    }
    if (usual.closesValue(text, end)) {
      return of(text, start, end);
    }
    Quote literal = new Quote(usual.mark(), usual.level(), false);
    int literalEnd = literal.closing(text, start, start + LONGEST);
    if (literal.closesValue(text, literalEnd)) {
      return of(text, start, literalEnd);
    }
    if (syntax.allowsSpaces()) {
      // The quote is part of the value, or the writer did not escape one inside it.
      return bare(text, from, syntax, true);
    }
    return usual.isAt(text, end)
        ? of(text, start, end)
        : bare(text, start, syntax, false).asQuoted();
  }

  /** Returns a value whose ends are known. */
  static Value of(String text, int start, int end) {
    return new Value(start, end, text.substring(start, end), true, () -> end);
  }

  /** Reads up to a closing mark on the same line, or else one word. */
  static Value enclosed(String text, int start, String closing) {
    for (int i = start; i < start + LONGEST && Chars.at(text, i) != '\n'; i++) {
      if (text.startsWith(closing, i)) {
        return of(text, start, i);
      }
    }
    return bare(text, start, Syntax.UNKNOWN, false).asQuoted();
  }

  /** Reads an unquoted value, which may go on past spaces. */
  static Value bare(String text, int from, Syntax syntax, boolean spaces) {
    int start = Math.min(from, text.length());
    int stop = bareEnd(text, start, start + LONGEST, syntax, spaces);
    boolean cut = stop == start + LONGEST;
    int end = cut ? stop : Math.max(start, Chars.skipBack(text, syntax.trim(text, stop), ",;"));
    IntSupplier rest = () -> syntax.trim(text, bareEnd(text, stop, text.length(), syntax, spaces));
    return new Value(start, end, text.substring(start, end), false, rest);
  }

  private static int bareEnd(String text, int start, int limit, Syntax syntax, boolean spaces) {
    int end = start;
    while (end < limit && (spaces || Chars.at(text, end) != ' ') && !syntax.endsAt(text, end)) {
      end++;
    }
    return end;
  }

  /** Returns a copy that counts as a literal, so never as code. */
  Value asQuoted() {
    return new Value(start, end, text, true, fullEnd);
  }

  /** Returns a copy that counts as code if it reads so. */
  Value asBare() {
    return new Value(start, end, text, false, fullEnd);
  }

  /** Returns what follows the first of these characters, or an empty value. */
  Value after(char separator) {
    int cut = text.indexOf(separator) < 0 ? text.length() : text.indexOf(separator) + 1;
    return new Value(start + cut, end, text.substring(cut), quoted, fullEnd);
  }
}
