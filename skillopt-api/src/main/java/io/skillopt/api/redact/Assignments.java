package io.skillopt.api.redact;

import java.util.List;

/** Finds the value that configuration, code or a command line gives to a label. */
final class Assignments {
  private static final String CLOSING = "\\\"'`]*”’」】";
  private static final int LONGEST_COOKIE_HEADER = 32;

  private Assignments() {}

  /** Returns whether the label is given a value here, be that a secret or not. */
  static boolean find(Scan scan, Label label, int start, int end) {
    String text = scan.text();
    int closed = text.startsWith("&quot;", end) ? end + 6 : Chars.skip(text, end, CLOSING);
    int sign = Chars.skipSpaces(text, closed);
    boolean resource =
        Chars.at(text, start - 1) == ':' && Chars.lower(text, start - 64, start).contains("arn:");
    if (resource || pairedValue(scan, label, closed)) {
      return true;
    }
    Tables.find(scan, label, start, sign);
    if (sign > closed && text.startsWith("--", start - 2) && Chars.at(text, sign + 1) != ' ') {
      return spaced(scan, label, start, end, sign); // A flag's value may start with any sign.
    }
    int after = afterOperator(text, sign);
    if (after > sign) {
      return assigned(scan, label, start, end, sign, after);
    }
    int next = Chars.skipSpaces(text, sign + 1);
    return switch (Chars.at(text, sign)) {
      case '>' -> element(scan, label, start, sign + 1);
      case '<' -> propertyList(scan, label, sign);
      case '(' -> sign == end && offerQuoted(scan, label, next, Link.STATEMENT);
      case ',' -> closed > end && nextArgument(scan, label, start, next);
      case '|' -> sign > closed && scan.offer(Value.read(text, next), label, Link.STATEMENT);
      default -> sign > closed && spaced(scan, label, start, end, sign);
    };
  }

  /** A list of names looks the same as a call's arguments, unless that call sets a variable. */
  private static boolean nextArgument(Scan scan, Label label, int start, int from) {
    String text = scan.text();
    int bracket = Chars.skipBack(text, start, "\\\"' ") - 1;
    boolean sets =
        Chars.at(text, bracket) == '('
            && Syntax.SETTERS.contains(Chars.wordBefore(text, Chars.skipBack(text, bracket, " ")));
    if (sets && label.isChosenByPeople()) {
      return offerQuoted(scan, label, from, Link.SETTING);
    }
    boolean dotted = label.isChosenByPeople() && Phrases.isDotted(Value.read(text, from).text());
    return offerQuoted(
        scan,
        label == Label.PASSWORD ? Label.PASSWORD_PERHAPS : label,
        from,
        dotted ? Link.ASSIGNMENT : Link.STATEMENT);
  }

  private static int afterOperator(String text, int i) {
    for (String operator :
        List.of("===", "==", "=>", ":=", "?=", "||", "??", "<-", "[] =", "%3D", "%3d", "\\u003d")) {
      if (text.startsWith(operator, i)) {
        return i + operator.length();
      }
    }
    if (text.startsWith("::", i) || text.startsWith("://", i)) {
      return i;
    }
    if (text.startsWith(":-", i)) {
      return i + 2;
    }
    return Chars.isOneOf(Chars.at(text, i), "=:：＝") ? i + 1 : i;
  }

  private static Link linkOf(String text, int start, int end, int after, Syntax syntax) {
    boolean tight =
        Chars.isOneOf(Chars.at(text, end), "=%") && !Chars.isSpace(Chars.at(text, after));
    boolean literal =
        syntax.kind() == Syntax.Kind.LIST
            || Chars.isOneOf(Chars.at(text, start - 1), "-?&")
            || isEnvironmentName(text, start, end)
            || (tight && isDottedLine(text, start, after, syntax));
    boolean cookie =
        !text.substring(start, end).contains("_") && Chars.lower(text, start, end).endsWith("id");
    return tight && (literal || cookie) ? Link.SETTING : Link.ASSIGNMENT;
  }

  /** Code that is written with no spaces, such as a keyword argument, is indented or goes on. */
  private static boolean isDottedLine(String text, int name, int from, Syntax syntax) {
    int key = Chars.runStart(text, name, Value.LONGEST, Chars::isWordOrDot);
    boolean indented = Chars.at(text, key - 1) == '\t' || text.startsWith("  ", key - 2);
    Value value = Value.read(text, from, syntax);
    return syntax.kind() == Syntax.Kind.LINE
        && !indented
        && Phrases.isDotted(value.text())
        && !Chars.isOneOf(Chars.at(text, value.end()), ",;");
  }

  private static boolean isEnvironmentName(String text, int start, int end) {
    return !Chars.hasAll(text.substring(start, end), Chars.LOWER);
  }

  private static boolean assigned(
      Scan scan, Label label, int start, int end, int sign, int operatorEnd) {
    String text = scan.text();
    Syntax syntax = Syntax.of(text, start, end, operatorEnd);
    // In a file of settings, the second character of `==` or `=>` starts the value.
    boolean setting =
        sign == end
            && text.charAt(sign) == '='
            && (syntax.allowsSpaces() || isEnvironmentName(text, start, end))
            && Chars.at(text, operatorEnd) != ' ';
    int after = setting ? sign + 1 : operatorEnd;
    if (!setting && text.startsWith("==", sign)) {
      offerQuoted(scan, label, Chars.skipSpaces(text, after), Link.ASSIGNMENT);
      return true;
    }
    Link link = linkOf(text, start, end, after, syntax);
    int from = Chars.skipSpaces(text, text.startsWith("** ", after) ? after + 2 : after);
    int rest = indicatorEnd(text, from);
    if (Chars.at(text, rest) < ' ' || (syntax.isOpen('"') && Chars.isLineEnd(text, rest))) {
      if (link != Link.SETTING || Chars.at(text, rest - 1) == '\\') {
        Entries.below(scan, label, from, rest, syntax);
      }
      return true;
    }
    // A command follows a shell's empty value, and code follows an operator such as `||`.
    if (after > sign + 1 || (sign == end && text.startsWith("= ", sign))) {
      syntax = Syntax.ofWord(text, from);
    }
    if ((sign == end && closesString(text, from, syntax))
        || (link != Link.SETTING && repeatsName(text, label, start, end, from))) {
      return true;
    }
    boolean connection = label == Label.PASSWORD_PERHAPS && syntax.kind() == Syntax.Kind.LIST;
    int first = startsList(text, from) ? from + 1 : from;
    return Entries.offer(scan, connection ? Label.PASSWORD : label, first, syntax, link)
        || Phrases.mark(scan, label, from);
  }

  /** Returns whether the string that holds the label ends here: {@code "Password: " + typed}. */
  private static boolean closesString(String text, int i, Syntax syntax) {
    char c = Chars.at(text, i);
    return Chars.isQuote(c) && syntax.isOpen(c) && Chars.isOneOf(Chars.at(text, i + 1), " +,;)\n");
  }

  /** Code hands a value on under its own name: {@code resetToken = "resetToken"}. */
  private static boolean repeatsName(String text, Label label, int start, int end, int from) {
    List<String> name = Words.of(text.substring(Math.max(start, end - Value.LONGEST), end));
    if (name.size() < 2 || label.isChosenByPeople()) {
      return false;
    }
    Value value = Value.read(text, from);
    String member = value.text().substring(value.quoted() ? 0 : value.text().lastIndexOf('.') + 1);
    return name.equals(Words.of(member))
        && Chars.hasOnly(member, ~Chars.OTHER)
        && Randomness.digits(member) == Randomness.digits(text.substring(start, end));
  }

  private static boolean startsList(String text, int i) {
    if (Chars.at(text, i) != '[') {
      return false;
    }
    Value item = Value.read(text, i + 1);
    return item.quoted()
        && Chars.isOneOf(Chars.at(text, Chars.skip(text, item.end(), "\\\"'")), "],");
  }

  /** Skips what says that a value is on the next line, such as YAML's {@code |-}. */
  private static int indicatorEnd(String text, int from) {
    int end = Chars.skip(text, from, "|>-+(");
    boolean continued = Chars.at(text, end) == '\\' && !Chars.isLineEnd(text, end);
    return Chars.skipSpaces(text, continued ? end + 1 : end);
  }

  /** The label is itself a value, and the secret follows as {@code value: …}. */
  private static boolean pairedValue(Scan scan, Label label, int closed) {
    String text = scan.text();
    int name = Chars.skipAcrossLines(text, closed, " \t,{\"'\\");
    String word = Chars.lettersAt(text, name);
    if (name == closed
        || !(word.equals("value") || word.equals("default") || word.equals("parametervalue"))) {
      return false;
    }
    int sign = Chars.skip(text, name + word.length(), "\"'\\ ");
    if (!Chars.isOneOf(Chars.at(text, sign), ":=")) {
      return false;
    }
    int from = Chars.skipSpaces(text, sign + 1);
    return Entries.offer(
        scan, label, from, Syntax.of(text, name, name + word.length(), from), Link.SETTING);
  }

  /** {@code <password>…</password>} and {@code <entry key="password">…</entry>}. */
  private static boolean element(Scan scan, Label label, int start, int after) {
    String text = scan.text();
    if (Chars.at(text, start - 1) == '/') {
      return true;
    }
    int from = Chars.skipAcrossLines(text, after, " \t");
    Value value = content(text, from);
    boolean closed = text.startsWith("</", Chars.skipAcrossLines(text, value.end(), " \t]>;.)}"));
    return closed && scan.offer(value, label, Link.SETTING);
  }

  /** {@code <key>Password</key><string>…</string>}, and a name beside a value element. */
  private static boolean propertyList(Scan scan, Label label, int closingTag) {
    String text = scan.text();
    int closed = closingTag + "</>".length() + Chars.lettersAt(text, closingTag + 2).length();
    int opening = Chars.skipAcrossLines(text, closed, " \t");
    String name = Chars.lettersAt(text, opening + 1);
    return (name.equals("string") || name.equals("value"))
        && Chars.at(text, opening) == '<'
        && scan.offer(content(text, opening + name.length() + 2), label, Link.SETTING);
  }

  private static Value content(String text, int from) {
    return Chars.at(text, from) == '<' ? Value.read(text, from) : Value.enclosed(text, from, "</");
  }

  private static boolean offerQuoted(Scan scan, Label label, int from, Link link) {
    Value value = Value.read(scan.text(), from);
    return value.quoted() && scan.offer(value, label, link);
  }

  /** A flag, a Dockerfile's {@code ENV}, a directive, a {@code .netrc} entry or SQL. */
  private static boolean spaced(Scan scan, Label label, int start, int end, int from) {
    String text = scan.text();
    int before = Chars.skipBack(text, start, " \t");
    boolean flag = Chars.at(text, start - 1) == '-';
    if (flag || Syntax.SETTERS.contains(Chars.wordBefore(text, before))) {
      Value value = Value.argument(text, from);
      // A word with more words after it is a sentence about the flag, and no token is a word.
      boolean sentence =
          !value.quoted()
              && Chars.hasOnly(value.text(), Chars.LOWER)
              && (label == Label.CREDENTIAL
                  ? Spelling.isWritten(value.text()) && value.text().length() < 14
                  : Chars.isLower(Chars.at(text, value.end() + 1))
                      && Chars.at(text, value.end()) == ' ');
      return !sentence && !value.text().startsWith("-") && scan.offer(value, label, Link.SETTING);
    }
    int tagEnd =
        Chars.at(text, start - 1) == '<' || Chars.at(text, start - 1) == ':'
            ? Chars.lower(text, from, from + Value.LONGEST).indexOf("\">")
            : -1;
    if (tagEnd >= 0) {
      return element(scan, label, start, from + tagEnd + 2);
    }
    if (label != Label.PASSWORD) {
      return false;
    }
    Value value = Value.read(text, from);
    boolean last = Chars.isLineEnd(text, value.end());
    boolean netrc =
        last
            && Chars.lower(text, start - 120, start).contains("machine ")
            && Chars.lower(text, start - 60, start).contains("login ");
    boolean sql = value.quoted() && isEnvironmentName(text, start, end);
    return (netrc || sql) && scan.offer(value, label, Link.SETTING);
  }

  /** Marks each cookie of a header whose value looks drawn at random. */
  static void cookies(Scan scan, int end) {
    String text = scan.text();
    int i = Chars.skip(text, end, "\"'\\:= ");
    for (int pairs = 0; i > end && pairs < LONGEST_COOKIE_HEADER; pairs++) {
      Value pair = Value.read(text, i);
      Value value = pair.after('=');
      if (value.text().isEmpty()) {
        return;
      }
      String name = Chars.lower(text, i, value.start());
      boolean session = name.contains("sess") || name.contains("sid") || name.contains("auth");
      boolean found = scan.offer(value, session ? Label.CREDENTIAL : Label.PARAMETER, Link.SETTING);
      int next = found ? pair.fullEnd().getAsInt() : pair.end();
      if (Chars.at(text, next) != ';') {
        return;
      }
      i = Chars.skipSpaces(text, next + 1);
    }
  }
}
