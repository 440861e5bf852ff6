package io.skillopt.api.redact;

import java.util.List;
import java.util.Set;

/** Finds the value that configuration, code or a command line gives to a label. */
final class Assignments {
  private static final String CLOSING = "\\\"'`]*”’」】";
  private static final int LONGEST_COOKIE_HEADER = 32;

  private static final Set<String> SCHEMES =
      Words.setOf("bearer basic token bot apikey key oauth ssws splunk ntlm negotiate digest");

  /** Words after which a name is followed by a space and its value. */
  private static final Set<String> SETTERS = Words.setOf("env arg set setx setenv define");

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
    int after = afterOperator(text, sign);
    if (text.startsWith("==", sign)) {
      offerQuoted(scan, label, Chars.skipSpaces(text, after), Link.ASSIGNMENT);
      return true;
    }
    if (after > sign) {
      return assigned(scan, label, after, linkOf(text, start, end, after));
    }
    int next = Chars.skipSpaces(text, sign + 1);
    return switch (Chars.at(text, sign)) {
      case '>' -> element(scan, label, start, sign + 1);
      case '<' -> propertyList(scan, label, sign);
      case '(' -> sign == end && offerQuoted(scan, label, next, Link.STATEMENT);
      case ',' ->
          closed > end
              && offerQuoted(
                  scan,
                  label == Label.PASSWORD ? Label.PASSWORD_PERHAPS : label,
                  next,
                  Link.STATEMENT);
      case '|' -> sign > closed && scan.offer(Value.read(text, next), label, Link.STATEMENT);
      default -> sign > closed && spaced(scan, label, start, end, sign);
    };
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

  private static Link linkOf(String text, int start, int end, int after) {
    boolean tight =
        Chars.isOneOf(Chars.at(text, end), "=%") && !Chars.isSpace(Chars.at(text, after));
    char before = Chars.at(text, start - 1);
    boolean literal = Chars.isOneOf(before, "-?&;") || isEnvironmentName(text, start, end);
    boolean cookie =
        !text.substring(start, end).contains("_") && Chars.lower(text, start, end).endsWith("id");
    return tight && (literal || cookie) ? Link.SETTING : Link.ASSIGNMENT;
  }

  private static boolean isEnvironmentName(String text, int start, int end) {
    return !Chars.hasAll(text.substring(start, end), Chars.LOWER);
  }

  private static boolean assigned(Scan scan, Label label, int after, Link link) {
    String text = scan.text();
    int from = Chars.skipSpaces(text, text.startsWith("** ", after) ? after + 2 : after);
    if (Chars.isLineEnd(text, Chars.skip(text, from, "|>-+\\(")) || Chars.isLineEnd(text, from)) {
      return link == Link.SETTING || onNextLine(scan, label, from);
    }
    if (Chars.at(text, from) == '[' && Chars.isQuote(Chars.at(text, from + 1))) {
      from++;
    }
    if (phrase(scan, label, from)) {
      return true;
    }
    Value value = withoutScheme(text, Value.read(text, from));
    int next = Chars.skipSpaces(text, value.end());
    if (!value.quoted() && Chars.at(text, next) == '=' && next > value.end()) {
      // What was read is a type: `password: str = "…"`.
      return offerQuoted(scan, label, Chars.skipSpaces(text, next + 1), link);
    }
    boolean word = !value.quoted() && LookAlikes.isName(value.text());
    if (word && link == Link.ASSIGNMENT && Randomness.digits(value.text()) == 0) {
      // A lone word may be a password. One that starts a sentence or an expression is not.
      boolean alone = Chars.isLineEnd(text, next) || Chars.isOneOf(Chars.at(text, next), "#\"\\");
      return alone && (scan.offer(value, label, link) || !value.isEmpty());
    }
    return scan.offer(value, label, link) || value.quoted();
  }

  private static Value withoutScheme(String text, Value value) {
    String scheme = Chars.lettersAt(text, value.start());
    int end = value.start() + scheme.length();
    boolean header = Chars.lower(text, value.start() - 20, value.start()).contains("authorization");
    if (!(SCHEMES.contains(scheme) || (header && scheme.length() < 16))
        || Chars.at(text, end) != ' ') {
      return value;
    }
    Value rest = Value.read(text, end + 1);
    return new Value(rest.start(), rest.end(), rest.text(), value.quoted() || rest.quoted());
  }

  /** A YAML block, a wrapped line of code, or a key pasted under its heading. */
  static boolean onNextLine(Scan scan, Label label, int from) {
    String text = scan.text();
    int start = Chars.skipAcrossLines(text, from, " \t|>-+\\(");
    if (text.startsWith("```", start)) {
      start += 3 + Chars.lettersAt(text, start + 3).length();
      start = Chars.skipAcrossLines(text, start, " ");
    }
    Value value = Value.read(text, start);
    boolean alone = Chars.isLineEnd(text, Chars.skip(text, value.end(), "\"';,` "));
    boolean block = Chars.isOneOf(Chars.at(text, from), "|>");
    if (alone && !value.text().contains(":")) {
      scan.offer(
          value,
          label,
          block ? Link.ASSIGNMENT : label.isChosenByPeople() ? Link.NEARBY : Link.STATEMENT);
    }
    return true;
  }

  /** Marks unquoted words: a seed phrase, or a password that is handed out in groups of four. */
  static boolean phrase(Scan scan, Label label, int from) {
    String text = scan.text();
    int end = from;
    int words = 0;
    while (label.isChosenByPeople() && words < 24 && Chars.isLower(Chars.at(text, end))) {
      int length = Chars.lettersAt(text, end).length();
      if (label != Label.PHRASE && length != 4) {
        break;
      }
      words++;
      end += length + (Chars.at(text, end + length) == ' ' ? 1 : 0);
    }
    if (words < 4
        || Chars.isWord(Chars.at(text, end))
        || !Plausibility.isPhrase(text.substring(from, end))) {
      return false;
    }
    scan.mark(from, Chars.skipBack(text, end, " "));
    return true;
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
    return Chars.isOneOf(Chars.at(text, sign), ":=")
        && scan.offer(Value.read(text, Chars.skipSpaces(text, sign + 1)), label, Link.SETTING);
  }

  /** {@code <password>…</password>} and {@code <entry key="password">…</entry>}. */
  private static boolean element(Scan scan, Label label, int start, int after) {
    String text = scan.text();
    if (Chars.at(text, start - 1) == '/') {
      return true;
    }
    int from = Chars.skipAcrossLines(text, after, " \t");
    Value value = Value.read(text, from);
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
        && scan.offer(Value.read(text, opening + name.length() + 2), label, Link.SETTING);
  }

  private static boolean offerQuoted(Scan scan, Label label, int from, Link link) {
    Value value = Value.read(scan.text(), from);
    return value.quoted() && scan.offer(value, label, link);
  }

  /** A flag, a Dockerfile's {@code ENV}, a directive, a {@code .netrc} entry or SQL. */
  private static boolean spaced(Scan scan, Label label, int start, int end, int from) {
    String text = scan.text();
    Value value = Value.read(text, from);
    int before = Chars.skipBack(text, start, " \t");
    boolean flag = Chars.at(text, start - 1) == '-';
    if (flag || SETTERS.contains(Chars.wordBefore(text, before))) {
      // A word with more words after it is a sentence about the flag.
      boolean sentence =
          !value.quoted()
              && Chars.hasOnly(value.text(), Chars.LOWER)
              && Chars.isLower(Chars.at(text, value.end() + 1))
              && Chars.at(text, value.end()) == ' ';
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
      if (value.isEmpty()) {
        return;
      }
      String name = Chars.lower(text, i, value.start());
      boolean session = name.contains("sess") || name.contains("sid") || name.contains("auth");
      boolean found = scan.offer(value, session ? Label.CREDENTIAL : Label.PARAMETER, Link.SETTING);
      if (found && pair.text().length() == Value.LONGEST) {
        scan.mark(value.start(), pair.fullEnd(text));
      }
      int next = found ? pair.fullEnd(text) : pair.end();
      if (Chars.at(text, next) != ';') {
        return;
      }
      i = Chars.skipSpaces(text, next + 1);
    }
  }
}
