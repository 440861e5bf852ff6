package io.skillopt.api.redact;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;

/** Character classes and small steps through a text, none of which can run off its ends. */
final class Chars {
  static final int LOWER = 1;
  static final int UPPER = 2;
  static final int DIGIT = 4;
  static final int JOINER = 8;
  static final int OTHER = 16;

  private static final int MAX_PADDING = 64;
  private static final byte[] CLASSES = classes();

  /** A set of characters. */
  interface Kind {
    boolean has(char c);
  }

  private Chars() {}

  private static byte[] classes() {
    byte[] classes = new byte[128];
    Arrays.fill(classes, (byte) OTHER);
    Arrays.fill(classes, 'a', 'z' + 1, (byte) LOWER);
    Arrays.fill(classes, 'A', 'Z' + 1, (byte) UPPER);
    Arrays.fill(classes, '0', '9' + 1, (byte) DIGIT);
    classes['_'] = JOINER;
    classes['-'] = JOINER;
    return classes;
  }

  static int classOf(char c) {
    return c < 128 ? CLASSES[c] : OTHER;
  }

  /** Returns the union of the classes in a text. */
  static int classesOf(String text) {
    int classes = 0;
    for (int i = 0; i < text.length(); i++) {
      classes |= classOf(text.charAt(i));
    }
    return classes;
  }

  static boolean hasAll(String text, int classes) {
    return (classesOf(text) & classes) == classes;
  }

  static boolean hasOnly(String text, int classes) {
    return (classesOf(text) & ~classes) == 0;
  }

  static boolean all(String text, Kind kind) {
    return runEnd(text, 0, kind) == text.length();
  }

  /** Returns a character. The text is taken to have line ends all around it. */
  static char at(String text, int i) {
    return i >= 0 && i < text.length() ? text.charAt(i) : '\n';
  }

  static boolean isLower(char c) {
    return c >= 'a' && c <= 'z';
  }

  static boolean isUpper(char c) {
    return c >= 'A' && c <= 'Z';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(char c) {
    return isLower(c) || isUpper(c);
  }

  static boolean isAlphanumeric(char c) {
    return classOf(c) < JOINER;
  }

  static boolean isWord(char c) {
    return classOf(c) != OTHER;
  }

  /** Returns whether it can stand in a name such as {@code db.password}. */
  static boolean isWordOrDot(char c) {
    return isWord(c) || c == '.';
  }

  static boolean isBase64(char c) {
    return isAlphanumeric(c) || c == '+' || c == '/' || c == '=';
  }

  static boolean isOneOf(char c, String choices) {
    return choices.indexOf(c) >= 0;
  }

  static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\u00a0' || c == '\u3000';
  }

  static boolean isQuote(char c) {
    return c == '"' || c == '\'' || c == '`';
  }

  /** Returns whether it is of a script or punctuation, such as Chinese, that no secret uses. */
  static boolean isForeign(char c) {
    return c >= '\u2000';
  }

  /** Returns whether all but the dashes is hexadecimal, as in a digest or a UUID. */
  static boolean isHex(String text) {
    return all(text, c -> HexFormat.isHexDigit(c) || c == '-');
  }

  static boolean isUuid(String text) {
    return text.length() == 36 && text.charAt(8) == '-' && text.charAt(23) == '-' && isHex(text);
  }

  /** Returns whether a line ends here, also in a JSON string. */
  static boolean isLineEnd(String text, int i) {
    char c = at(text, i);
    return c == '\n' || c == '\r' || (c == '\\' && isOneOf(at(text, i + 1), "nr"));
  }

  static int skipSpaces(String text, int from) {
    return runEnd(text, from, MAX_PADDING, Chars::isSpace);
  }

  /** Skips any of these characters, and line ends, also those in a JSON string. */
  static int skipAcrossLines(String text, int from, String skipped) {
    int i = from;
    while (i < text.length() && i - from < MAX_PADDING) {
      if (isLineEnd(text, i)) {
        i += text.charAt(i) == '\\' ? 2 : 1;
      } else if (isOneOf(text.charAt(i), skipped)) {
        i++;
      } else {
        break;
      }
    }
    return i;
  }

  static int skip(String text, int from, String skipped) {
    return runEnd(text, from, MAX_PADDING, c -> isOneOf(c, skipped));
  }

  /** Returns the index after the last character before {@code from} that is none of these. */
  static int skipBack(String text, int from, String skipped) {
    return runStart(text, from, MAX_PADDING, c -> isOneOf(c, skipped));
  }

  static int wordEnd(String text, int from) {
    return runEnd(text, from, Chars::isWord);
  }

  static int wordEnd(String text, int from, int longest) {
    return runEnd(text, from, longest, Chars::isWord);
  }

  /** Returns the end of a run of these characters, which goes no further than its longest. */
  static int runEnd(String text, int from, int longest, Kind kind) {
    int i = from;
    while (i - from < longest && i >= 0 && i < text.length() && kind.has(text.charAt(i))) {
      i++;
    }
    return i;
  }

  /** Returns the start of such a run that ends here. */
  static int runStart(String text, int end, int longest, Kind kind) {
    int i = end;
    while (end - i < longest && i > 0 && i <= text.length() && kind.has(text.charAt(i - 1))) {
      i--;
    }
    return i;
  }

  static int runEnd(String text, int from, Kind kind) {
    return runEnd(text, from, text.length(), kind);
  }

  /** Returns whether it can stand in a URL or a bare word. */
  static boolean isBare(char c) {
    return c > ' ' && !isQuote(c) && !isForeign(c);
  }

  /** Returns the letters from here on, in lower case. */
  static String lettersAt(String text, int from) {
    return lower(text, from, runEnd(text, from, MAX_PADDING, Chars::isLetter));
  }

  /** Returns the letters and digits up to here, in lower case. */
  static String wordBefore(String text, int end) {
    int i = runStart(text, end, MAX_PADDING, Chars::isAlphanumeric);
    return lower(text, i < end && escapeLength(text, i - 1) == 2 ? i + 1 : i, end);
  }

  /** Returns as much of this range as exists, in lower case. */
  static String lower(String text, int start, int end) {
    int from = Math.max(0, start);
    int to = Math.min(text.length(), end);
    return from < to ? text.substring(from, to).toLowerCase(Locale.ROOT) : "";
  }

  /** Returns the length of a JSON or URL escape that parts two words, or 0. */
  static int escapeLength(String text, int i) {
    char c = at(text, i);
    char next = at(text, i + 1);
    if (c == '\\') {
      boolean unicode =
          next == 'u' && i + 6 <= text.length() && isHex(text.substring(i + 2, i + 6));
      return unicode ? 6 : isOneOf(next, "nrt") ? 2 : 0;
    }
    if (c == '%') {
      return isOneOf(next, "023") && HexFormat.isHexDigit(at(text, i + 2)) ? 3 : 0;
    }
    return 0;
  }
}
