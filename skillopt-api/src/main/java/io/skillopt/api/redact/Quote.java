package io.skillopt.api.redact;

/**
 * The mark that closes a string, and the ways in which the string may hold that mark: after a
 * backslash, doubled as in YAML and SQL, or as a shell writes it.
 *
 * @param level the backslashes before the mark itself: 1 in a JSON string, 3 in JSON inside that
 * @param escapes whether a backslash escapes, which in a shell's or YAML's single quotes it does
 *     not
 */
record Quote(char mark, int level, boolean escapes) {
  /** Returns where the string closes, or else where its line or the search ends. */
  int closing(String text, int start, int limit) {
    int slashes = 0;
    for (int i = start; i < limit; i++) {
      char c = Chars.at(text, i);
      if (c == '\n' || c == '\r') {
        return i;
      }
      if (c == mark && (escapes ? slashes % (2 * level + 2) == level : slashes >= level)) {
        if (text.startsWith("'\\''", i)) {
          i += 3;
        } else if (level == 0 && Chars.at(text, i + 1) == mark) {
          i++;
        } else {
          return i - level;
        }
      }
      slashes = c == '\\' ? slashes + 1 : 0;
    }
    return limit;
  }

  boolean isAt(String text, int i) {
    return Chars.at(text, i + level) == mark;
  }

  /** Returns whether the mark stands here, and syntax follows it rather than more of the value. */
  boolean closesValue(String text, int end) {
    int after = end + level + 1;
    int i = Chars.skip(text, after, ",;.)]}");
    char next = Chars.at(text, i);
    boolean syntax =
        next <= ' '
            || next == '"'
            || Chars.isForeign(next)
            || Chars.isLineEnd(text, i)
            || (i > after && (Chars.isQuote(next) || Spelling.isWord(Chars.lettersAt(text, i))))
            || Syntax.startsPair(text, i);
    return syntax && isAt(text, end);
  }
}
