package io.skillopt.api.redact;

import java.util.Set;

/** Tells a variable or an expression from a password that has dots, underscores or brackets. */
final class Code {
  /** Words of variables and types, which no one would choose as a password. */
  private static final Set<String> WORDS =
      Words.setOf(
          """
          password passwd passphrase pwd pass pw secret token tokens key auth cred creds credential
          credentials str string field input value param params arg args config hash hashed type
          schema text data encoder form raw plain option name id""");

  /** Objects whose members hold settings. */
  private static final Set<String> RECEIVERS =
      Words.setOf(
          """
          self this cls process os env environ config cfg conf settings options opts args params
          props state context ctx req request res response var local module data secrets
          node doc parser lexer user""");

  private Code() {}

  static boolean hasItsWords(String text) {
    return Words.anyIn(Words.of(text), WORDS);
  }

  /** Returns whether it starts like {@code cfg.} or {@code tokens[}, whatever follows. */
  static boolean startsWithItsWord(String text) {
    int start = text.startsWith("[]") ? 2 : 0;
    int end = Chars.wordEnd(text, start);
    String name = text.substring(start, end);
    return name.length() >= 3
        && Chars.isOneOf(Chars.at(text, end), ".([{")
        && Spelling.isWritten(name)
        && (RECEIVERS.contains(name) || hasItsWords(name));
  }

  /**
   * Returns whether it starts like {@code $self->} or {@code Cwd::getcwd(}. Two words with only
   * such a sign between them may be a password.
   */
  static boolean startsWithScope(String text) {
    int start = text.startsWith("$") ? 1 : 0;
    String name = Chars.lettersAt(text, start);
    int end = start + name.length();
    return (text.startsWith("->", end) || text.startsWith("::", end))
        && name.length() >= 2
        && (Spelling.isWord(name) || Spelling.isWord(Chars.lettersAt(text, end + 2)))
        && ((start == 1 && text.startsWith(name, 1))
            || Chars.at(text, Chars.wordEnd(text, end + 2)) == '(')
        && Randomness.digits(text) < 2;
  }

  /** Returns whether it names a variable. Three or more unrelated words are a passphrase. */
  static boolean isVariable(String text) {
    if (text.isEmpty() || !LookAlikes.isName(text)) {
      return false;
    }
    if (Randomness.digits(text) > 0) {
      return isCompound(text) && hasItsWords(text);
    }
    return hasItsWords(text)
        ? !text.contains("-")
        : isCompound(text) && !Phrases.isChain(String.join(".", Words.of(text)));
  }

  private static boolean isCompound(String name) {
    return name.contains("_")
        || (Chars.isLower(Chars.at(name, 0)) && Chars.hasAll(name, Chars.UPPER));
  }

  /**
   * Returns whether it starts like a call, an index, a generic type or a member.
   *
   * @param unlikely whether it stands where code seldom does, so that a member must show more
   */
  static boolean isExpression(String text, boolean unlikely) {
    String value = text.substring(text.startsWith("[]") ? 2 : Chars.skip(text, 0, "&*"));
    if (!Chars.isLetter(Chars.at(value, 0)) && !value.startsWith("_")) {
      return false;
    }
    int end = Chars.runEnd(value, 0, c -> Chars.isWordOrDot(c) || Chars.isOneOf(c, ":?>!"));
    String path = value.substring(0, end);
    if (Chars.isOneOf(Chars.at(value, end), "([<{")) {
      return isCall(path, value.substring(end));
    }
    return path.contains(".")
        && LookAlikes.isName(path.replace("!", ""))
        && (unlikely
            ? signsOfMember(path) > 1
            : signsOfMember(path) > 0
                || (Words.of(path).size() < 3 && Randomness.digits(path) == 0));
  }

  /** A passphrase may well show one sign: a word such as "local" or "secret", or an underscore. */
  private static int signsOfMember(String path) {
    int dot = path.lastIndexOf('.');
    boolean receiver = RECEIVERS.contains(Chars.lettersAt(path, 0));
    boolean named = hasItsWords(path.substring(dot + 1));
    boolean pair =
        path.indexOf('.') == dot && (receiver || (named && hasItsWords(path.substring(0, dot))));
    return (receiver ? 1 : 0) + (named ? 1 : 0) + (pair || isCompound(path) ? 1 : 0);
  }

  /** In code, no word follows a closing bracket at once, and no argument is a lone year. */
  private static boolean isCall(String callee, String arguments) {
    for (int i = 0; i < arguments.length(); i++) {
      char c = arguments.charAt(i);
      boolean glued = Chars.isOneOf(c, ")]}") && Chars.isAlphanumeric(Chars.at(arguments, i + 1));
      if (Chars.isOneOf(c, "\"'")) {
        break;
      }
      if (glued || Chars.isOneOf(c, "#%^~@")) {
        return false;
      }
    }
    boolean year =
        Words.of(callee).size() == 1
            && Words.of(arguments).isEmpty()
            && Chars.skip(arguments, 1, "0123456789") == 5;
    boolean named = !Chars.hasAll(callee, Chars.UPPER) || !Randomness.looksRandom(callee);
    return named && !year && (callee.length() > 5 || !Randomness.looksRandom(arguments));
  }
}
