package io.skillopt.api.redact;

import java.util.List;

/**
 * A quoted string or a bare run of characters that may be a secret.
 *
 * @param text its characters, or the first {@link #LONGEST} of them
 */
record Value(int start, int end, String text, boolean quoted) {
  static final int LONGEST = 160;

  private static final String OPENERS = "\"'`“‘「『＂";
  private static final String CLOSERS = "\"'`”’」』＂";

  /** Reads the value that starts here. It is empty if there is none. */
  static Value read(String text, int from) {
    if (text.startsWith("<![CDATA[", from)) {
      return enclosed(text, from + "<![CDATA[".length(), "]]>");
    }
    for (String quote : List.of("&quot;", "\"\"\"", "%22")) {
      if (text.startsWith(quote, from)) {
        return enclosed(text, from + quote.length(), quote);
      }
    }
    boolean prefixed = Chars.isOneOf(Chars.at(text, from), "bfruNE@");
    int opening = Chars.skip(text, prefixed ? from + 1 : from, "\\");
    int kind = OPENERS.indexOf(Chars.at(text, opening));
    if (kind < 0) {
      return bare(text, from, false);
    }
    String escapes = text.substring(prefixed ? from + 1 : from, opening);
    return enclosed(text, opening + 1, escapes + CLOSERS.charAt(kind));
  }

  static Value of(String text, int start, int end) {
    return new Value(start, end, text.substring(start, end), true);
  }

  private static Value enclosed(String text, int start, String closing) {
    int limit = Math.min(text.length(), start + LONGEST);
    for (int i = start; i < limit && text.charAt(i) != '\n'; i++) {
      if (text.startsWith(closing, i)) {
        return of(text, start, i);
      }
      if (text.charAt(i) == '\\' && closing.length() == 1) {
        i++;
      }
    }
    return bare(text, start, true);
  }

  private static Value bare(String text, int from, boolean quoted) {
    int start = Math.min(from, text.length());
    int end = bareEnd(text, start, start + LONGEST);
    return new Value(start, end, text.substring(start, end), quoted);
  }

  private static int bareEnd(String text, int start, int limit) {
    int end = start;
    while (end < limit && !endsAt(text, end)) {
      end++;
    }
    while (end > start && end < limit && Chars.isOneOf(text.charAt(end - 1), ".,;:)]}")) {
      end--;
    }
    return end;
  }

  /** Passwords hold punctuation of every kind, so it ends a value only where syntax follows. */
  private static boolean endsAt(String text, int i) {
    char c = Chars.at(text, i);
    char next = Chars.at(text, i + 1);
    return switch (c) {
      case '"', '`' -> true;
      case '\'' -> !Chars.isAlphanumeric(next);
      case '\\' -> Chars.isOneOf(next, "nrt\"'\\") || Chars.escapeLength(text, i) > 0;
      case '<' -> next == '/' || text.startsWith("br", i + 1);
      case '&', ';', ',' -> next == '&' || startsPair(text, i + 1);
      case '[' -> text.startsWith(Redactor.MARKER, i);
      default -> c <= ' ' || Chars.isSpace(c) || Chars.isForeign(c);
    };
  }

  private static boolean startsPair(String text, int from) {
    int i = from;
    while (i - from < 32 && (Chars.isWord(Chars.at(text, i)) || Chars.at(text, i) == '.')) {
      i++;
    }
    return i > from && (Chars.at(text, i) == '=' || text.startsWith("amp;", from));
  }

  /** Returns where it ends, however long it is. */
  int fullEnd(String whole) {
    return text.length() < LONGEST ? end : bareEnd(whole, end, whole.length() + 1);
  }

  /** Returns what follows the first of these characters, or an empty value. */
  Value after(char separator) {
    int cut = text.indexOf(separator) < 0 ? text.length() : text.indexOf(separator) + 1;
    return new Value(start + cut, end, text.substring(cut), quoted);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }
}
