package io.skillopt.api.redact;

import java.util.Set;

/** Takes the whole value after a label's sign: with its spaces, or from the lines below. */
final class Entries {
  private static final Set<String> SCHEMES =
      Words.setOf("bearer basic token bot apikey key oauth ssws splunk ntlm negotiate digest");

  private Entries() {}

  /** Returns whether a value stands here, be that a secret or not. */
  static boolean offer(Scan scan, Label label, int from, Syntax syntax, Link link) {
    String text = scan.text();
    Value value = withoutScheme(text, label, Value.read(text, from, syntax), syntax);
    int next = Chars.skipSpaces(text, value.end());

    if (!value.quoted() && text.startsWith(" = ", value.end())) {
      // What was read is a type: `password: str = "…"`.
      Value literal = Value.read(text, next + 2);
      return literal.quoted() && scan.offer(literal, label, link);
    }
    if (!value.quoted()
        && syntax.allowsSpaces()
        && Chars.at(text, Chars.skip(text, value.end(), ",;")) == ' ') {
      Value whole = Value.bare(text, value.start(), syntax, true);
      if (isOneValue(value, whole, label, syntax, link) && scan.offer(whole, label, link)) {
        return true;
      }
    }
    if (link == Link.ASSIGNMENT && isWord(value)) {
      // A lone word may be a password. One that starts a sentence or an expression is not.
      boolean alone = Chars.isLineEnd(text, next) || Chars.isOneOf(Chars.at(text, next), "#\"\\");
      return alone && (scan.offer(value, label, link) || !value.text().isEmpty());
    }
    return scan.offer(value, label, link) || value.quoted();
  }

  private static boolean isWord(Value value) {
    return !value.quoted()
        && LookAlikes.isName(value.text())
        && Randomness.digits(value.text()) == 0
        && !Spelling.isDrawn(value.text(), true);
  }

  /**
   * Tells more of a value from a remark, an expression or a command that follows its first word.
   */
  private static boolean isOneValue(
      Value first, Value whole, Label label, Syntax syntax, Link link) {
    if (whole.end() <= first.end() + 1) {
      return false;
    }
    String rest = whole.text().substring(first.text().length()).strip();
    boolean command = link == Link.SETTING && syntax.kind() == Syntax.Kind.LINE;
    boolean loose = syntax.kind() == Syntax.Kind.CAPTION || (!command && label == Label.CREDENTIAL);
    int fewest = loose ? 4 : command ? 3 : 2;
    if (Phrases.isPassphrase(whole.text(), fewest)) {
      return true;
    }
    if (syntax.kind() == Syntax.Kind.LIST && link == Link.SETTING) {
      return true;
    }
    if (label == Label.PASSWORD_PERHAPS
        || (Code.hasItsWords(first.text()) && Code.isVariable(first.text()))
        || Phrases.isSentence(rest)
        || (command && (Spelling.isWritten(rest) || rest.contains(" -")))) {
      return false;
    }
    return !Spelling.isWritten(whole.text()) || Plausibility.isSecret(first, label, Link.STATEMENT);
  }

  private static Value withoutScheme(String text, Label label, Value value, Syntax syntax) {
    String scheme = Chars.lettersAt(text, value.start());
    int end = value.start() + scheme.length();
    if (label.isChosenByPeople() || Chars.at(text, end) != ' ') {
      return value;
    }
    boolean header = Chars.lower(text, value.start() - 20, value.start()).contains("authorization");
    if (!SCHEMES.contains(scheme) && !(header && scheme.length() < 16)) {
      return value;
    }
    return value.quoted() ? value.after(' ') : Value.read(text, end + 1, syntax);
  }

  /**
   * Reads YAML's indented value or block, a wrapped line of code, or a key under its heading.
   *
   * @param from where the label's line has only a block's indicator or an opening bracket left
   */
  static void below(Scan scan, Label label, int from, int lineEnd, Syntax syntax) {
    String text = scan.text();
    int start = Chars.skipAcrossLines(text, lineEnd, " \t");
    if (text.startsWith("```", start)) {
      start += 3 + Chars.lettersAt(text, start + 3).length();
      start = Chars.skipAcrossLines(text, start, " ");
    }
    if (startsEntry(text, start)) {
      return;
    }
    int depth = indentAt(text, start);
    if (syntax.kind() == Syntax.Kind.LINE
        && depth > indentAt(text, from)
        && !text.startsWith("- ", start)) {
      boolean block = Chars.isOneOf(Chars.at(text, from), "|>");
      if (offer(scan, label, start, syntax, Link.ASSIGNMENT) && block && scan.isMarked(start)) {
        markBlock(scan, start, depth);
      }
      return;
    }
    Value value = Value.read(text, Chars.skip(text, start, "-> "), syntax);
    if (Chars.isLineEnd(text, Chars.skip(text, value.end(), "\"';,.)` "))) {
      boolean word =
          label.isChosenByPeople()
              && Randomness.digits(value.text()) == 0
              && (!value.quoted() || text.startsWith("\"\"\"", start));
      scan.offer(value, label, word ? Link.NEARBY : Link.STATEMENT);
    }
  }

  /** Returns whether a line has a key of its own. Base64 may end in an equals sign too. */
  private static boolean startsEntry(String text, int start) {
    int sign =
        Chars.skip(
            text, Chars.wordEnd(text, Chars.skip(text, start, "-\"' "), Value.LONGEST), "\"'");
    int after = Chars.skip(text, sign, "=");
    return Chars.at(text, sign) == ':'
        ? (Chars.at(text, sign + 1) == ' ' || Chars.isLineEnd(text, sign + 1))
            && Spelling.isWritten(text.substring(start, sign))
        : Syntax.startsPair(text, start) && !Chars.isLineEnd(text, after);
  }

  /** Marks every line of a YAML block, from its first. */
  private static void markBlock(Scan scan, int first, int depth) {
    String text = scan.text();
    for (int start = first; ; ) {
      int end = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
      scan.mark(start, Chars.skipBack(text, end, "\r"));
      start = Chars.skipSpaces(text, end + 1);
      if (start - end - 1 < depth) {
        return;
      }
    }
  }

  /** Returns the indentation of the line that holds this index, also in a JSON string. */
  private static int indentAt(String text, int i) {
    int line = i;
    while (i - line < Value.LONGEST
        && Chars.at(text, line - 1) != '\n'
        && !text.startsWith("\\n", line - 2)) {
      line--;
    }
    return Chars.skipSpaces(text, line) - line;
  }
}
