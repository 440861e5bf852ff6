package io.skillopt.api.redact;

import java.util.Set;

/**
 * The syntax in which a value stands, as what precedes it on its line shows.
 *
 * <p>A password may hold any character, so no character ends a value by itself. A quote does if it
 * closes a string that is open, and a separator does if another setting follows.
 *
 * @param open the quotes and brackets that are open, and {@code <} after a tag
 */
record Syntax(Kind kind, String open) {
  /** What parts a value from whatever follows it. */
  enum Kind {
    /** A word of a command, a call or a sentence. */
    WORD,
    /** A parameter of a URL. */
    QUERY,
    /** A part of a connection string. */
    LIST,
    /** The rest of a line of an env, YAML or ini file. */
    LINE,
    /** The rest of a line that starts with a capitalised word, or a few words, and a colon. */
    CAPTION
  }

  /** For a value of which nothing is known: anything may be open around it. */
  static final Syntax UNKNOWN = new Syntax(Kind.WORD, "\"'`(<");

  /** Words after which a name is followed by its value. */
  static final Set<String> SETTERS = Words.setOf("export env arg set setx setenv define");

  private static final int REACH = 200;
  private static final int LONGEST_NAME = 32;

  /** Reads the line up to a value, whose name starts and ends at these indexes. */
  static Syntax of(String text, int name, int nameEnd, int value) {
    int line = lineStart(text, name);
    String open = openIn(text, line, value);
    int key = Chars.runStart(text, name, name - line, Chars::isWordOrDot);
    char sign = Chars.at(text, Chars.skip(text, nameEnd, "\"' "));
    if (Chars.isOneOf(Chars.at(text, key - 1), "?&")) {
      return new Syntax(Kind.QUERY, open);
    }
    if (sign == '=' && Chars.at(text, Chars.skipBack(text, key, " ") - 1) == ';') {
      return new Syntax(Kind.LIST, open);
    }
    int indent = Chars.skipBack(text, key, " -");
    if (text.startsWith("\\n", indent - 2) || text.startsWith("\\n", key - 1)) {
      return new Syntax(Kind.LINE, open + '"'); // A file inside a JSON string.
    }
    boolean option = Chars.at(text, key) == '-' && Chars.isOneOf(Chars.at(text, key + 1), "-D");
    Kind kind = open.isEmpty() && !option ? kindAfter(text.substring(line, key), sign) : Kind.WORD;
    boolean heading =
        sign == ':'
            && Chars.isUpper(text.charAt(name))
            && Chars.hasOnly(text.substring(name + 1, nameEnd), Chars.LOWER);
    return new Syntax(kind == Kind.LINE && heading ? Kind.CAPTION : kind, open);
  }

  /** Reads the line up to a value that is one word of it. */
  static Syntax ofWord(String text, int value) {
    return new Syntax(Kind.WORD, openIn(text, lineStart(text, value), value));
  }

  private static int lineStart(String text, int from) {
    return Chars.runStart(text, from, REACH, c -> c != '\n');
  }

  /** A line may start with a file's name from grep, a number, a bullet or the sign of a diff. */
  private static Kind kindAfter(String prefix, char sign) {
    int words = 0;
    for (String word : Words.tokens(prefix)) {
      boolean decoration = Words.of(word).isEmpty() || (words == 0 && word.contains(":"));
      if (word.contains("=")) {
        return Kind.WORD;
      }
      words += decoration || SETTERS.contains(Chars.lower(word, 0, word.length())) ? 0 : 1;
    }
    return words == 0 ? Kind.LINE : words <= 3 && sign == ':' ? Kind.CAPTION : Kind.WORD;
  }

  private static String openIn(String text, int from, int to) {
    if (Chars.at(text, from - 1) != '\n') {
      return UNKNOWN.open;
    }
    String quotes = "";
    int depth = 0;
    boolean tag = false;
    for (int i = from; i < Math.min(to, text.length()); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\\' -> i++;
        case '(', '[', '{' -> depth++;
        case ')', ']', '}' -> depth = Math.max(0, depth - 1);
        case '<' -> tag = true;
        case '"', '\'', '`' -> {
          boolean fence = c == '`' && Chars.at(text, i - 1) == c;
          if (!fence && !isApostrophe(text, i)) {
            quotes = Chars.isOneOf(c, quotes) ? quotes.replace(String.valueOf(c), "") : quotes + c;
          }
        }
        default -> {}
      }
    }
    return quotes + (depth > 0 ? "(" : "") + (tag ? "<" : "");
  }

  private static boolean isApostrophe(String text, int i) {
    return text.charAt(i) == '\''
        && Chars.isAlphanumeric(Chars.at(text, i - 1))
        && Chars.isAlphanumeric(Chars.at(text, i + 1));
  }

  boolean isOpen(char c) {
    return Chars.isOneOf(c, open);
  }

  /** Returns whether a value may have spaces in it without being quoted. */
  boolean allowsSpaces() {
    return kind != Kind.WORD && kind != Kind.QUERY;
  }

  /** Returns whether an unquoted value that has come this far ends here, spaces aside. */
  boolean endsAt(String text, int i) {
    char c = Chars.at(text, i);
    char next = Chars.at(text, i + 1);
    return switch (c) {
      case '"', '`', '\'' -> isOpen(c) && !isApostrophe(text, i);
      case '\\' ->
          (isOpen('"') || isOpen('\''))
              ? Chars.isOneOf(next, "\"'") || Chars.escapeLength(text, i) > 0
              : next == 'n' && startsPair(text, i + 2);
      case '<' -> isOpen(c) && (next == '/' || text.startsWith("br", i + 1));
      case '&' -> kind == Kind.QUERY ? nameEnd(text, i + 1) > i + 1 : startsPair(text, i + 1);
      case ';' -> startsPair(text, i + 1);
      case ',' -> kind != Kind.LIST && startsPair(text, i + 1);
      case ' ' -> kind != Kind.LIST && (startsPair(text, i + 1) || startsAside(text, i + 1));
      case '[' -> text.startsWith(Redactor.MARKER, i);
      default -> c < ' ' || Chars.isSpace(c) || Chars.isForeign(c);
    };
  }

  /** Returns where an unquoted value ends, less the punctuation that belongs to the syntax. */
  int trim(String text, int stop) {
    int end = Chars.skipBack(text, stop, " ");
    return switch (kind) {
      case LINE, CAPTION -> end;
      case LIST -> Chars.at(text, end - 1) == ';' && Chars.at(text, stop) != ';' ? end - 1 : end;
      case WORD, QUERY -> Chars.skipBack(text, end, isOpen('(') ? ".,;:)]}" : ".,;");
    };
  }

  /** Returns whether the next setting starts here, with a name that someone would write. */
  static boolean startsPair(String text, int from) {
    int start = Chars.skipSpaces(text, from);
    int end = nameEnd(text, start);
    return Chars.isLetter(Chars.at(text, start))
        && Chars.isAlphanumeric(Chars.at(text, end - 1))
        && Spelling.isWord(text.substring(start, end));
  }

  /** Returns the index of the sign after a name such as {@code User Id}, or the start. */
  private static int nameEnd(String text, int from) {
    boolean spaces = Chars.at(text, from - 1) == ';';
    int i =
        Chars.runEnd(text, from, LONGEST_NAME, c -> Chars.isWordOrDot(c) || (spaces && c == ' '));
    return Chars.at(text, i) == '=' || text.startsWith(": ", i) || text.startsWith("amp;", from)
        ? i
        : from;
  }

  /** Returns whether a comment, a second command or a continued line starts here. */
  private static boolean startsAside(String text, int i) {
    int end = Chars.skip(text, i, "#/&|\\");
    return end > i
        && (Chars.at(text, end) == ' '
            || (text.charAt(i) == '\\' && Chars.isLineEnd(text, end))
            || (text.charAt(i) == '#' && Spelling.isWord(Chars.lettersAt(text, end))));
  }
}
