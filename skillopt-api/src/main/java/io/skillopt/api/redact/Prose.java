package io.skillopt.api.redact;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds a secret in the sentence that names it, in English, Chinese and a few other languages. */
final class Prose {
  private static final int REACH = 96;
  private static final int MOST_WORDS = 10;

  private static final String FIRST_CHARACTERS = "密口秘私令凭憑授金パ비пПñ";
  private static final String PASSWORDS = "密码 密碼 口令 授权码 パスワード 비밀번호 пароль Пароль ña";
  private static final List<String> FOREIGN =
      Words.tokens(PASSWORDS + " 密钥 密鑰 密匙 秘钥 私钥 私鑰 令牌 凭证 凭据 憑證 金鑰");

  /** Words and characters after which the value is stated. */
  private static final Set<String> STATING = Words.setOf("is was are ist lautet es est /");

  /** These state it only right after the label: "set the password to". */
  private static final Set<String> STATING_AT_ONCE = Words.setOf("to be now as s - ->");

  private static final String SIGNS = ":=：＝是为為成は는→";

  /** Words after which a random value is something else. */
  private static final Set<String> OTHER_THINGS =
      Words.setOf(
          """
          commit sha hash digest checksum fingerprint id uuid request session trace public branch
          revision build ticket issue address etag nonce version file user username""");

  private static final Set<String> ARTICLES = Words.setOf("the my our your a an api admin root");

  /** Words after "pass" that make it a verb. */
  private static final Set<String> AFTER_A_VERB = Words.setOf("a an it them");

  private Prose() {}

  /** Looks for a label that is not in ASCII at this index. */
  static void foreignLabel(Scan scan, int i) {
    String text = scan.text();
    if (!Chars.isOneOf(text.charAt(i), FIRST_CHARACTERS)) {
      return;
    }
    for (String name : FOREIGN) {
      if (text.startsWith(name, i)
          && (name.charAt(0) != 'ñ' || Chars.wordBefore(text, i).equals("contrase"))) {
        Label label = PASSWORDS.contains(name) ? Label.PASSWORD : Label.CREDENTIAL;
        if (!Assignments.find(scan, label, i, i + name.length())) {
          around(scan, label, i, i + name.length());
        }
      }
    }
  }

  static void around(Scan scan, Label label, int start, int end) {
    String text = scan.text();
    if (label == Label.PASSWORD_PERHAPS && isVerb(text, start, end)) {
      return;
    }
    char next = Chars.at(text, end);
    boolean ascii = text.charAt(end - 1) < 128;
    boolean listed = next == ',' || Chars.at(text, end + 1) == ',';
    if (listed && !text.startsWith(", it", end)) {
      scan.offer(Value.read(text, Chars.skip(text, end, ", ")), label, Link.NEARBY);
    } else if (!ascii || Chars.isForeign(next) || Chars.isOneOf(next, " \t:=,)*'\"`")) {
      after(scan, label, end);
    }
    before(scan, label, start);
  }

  private static boolean isVerb(String text, int start, int end) {
    int next = Chars.wordEnd(text, end + 1, 8);
    return Chars.lower(text, start, end + 1).equals("pass ")
        && Chars.at(text, next) == ' '
        && AFTER_A_VERB.contains(Chars.lower(text, end + 1, next));
  }

  private static void after(Scan scan, Label label, int end) {
    String text = scan.text();
    int limit = Math.min(text.length(), end + REACH);
    boolean stated = label != Label.PASSWORD_PERHAPS;
    int words = 0;
    int i = end;
    while (i < limit && words < MOST_WORDS) {
      char c = text.charAt(i);
      if (Chars.isLineEnd(text, i)) {
        if (Chars.isOneOf(Chars.at(text, i - 1), ":：")) {
          Entries.below(scan, label, i, i, Syntax.ofWord(text, i));
        }
        return;
      }
      if (Chars.isOneOf(c, "。？！?")
          || text.startsWith(". ", i)
          || text.startsWith(Redactor.MARKER, i)) {
        return;
      }
      boolean filler = Chars.isForeign(c) && !Chars.isOneOf(c, "“‘「『");
      if (filler
          || Chars.isSpace(c)
          || Chars.isOneOf(c, ":=,;()")
          || text.startsWith("**", i)
          || (i == end && isClosingQuote(text, i))) {
        stated =
            Chars.isOneOf(c, SIGNS)
                || (stated && !Character.isLetter(c) && !Chars.isOneOf(c, ",;，"));
        i += c == '*' ? 2 : 1;
        continue;
      }
      boolean announced = stated && words > 0 && Chars.at(text, i - 1) == ' ';
      Value value =
          withoutEmphasis(text, announced ? Value.argument(text, i) : Value.read(text, i));
      if ((announced && Phrases.mark(scan, label, i))
          || scan.offer(value, label, stated ? Link.STATEMENT : Link.NEARBY)
          || (stated
              && isLogin(value)
              && scan.offer(value.after(':'), Label.PASSWORD, Link.STATEMENT))) {
        return;
      }
      String word = value.text().toLowerCase(Locale.ROOT);
      if (OTHER_THINGS.contains(word) && !(label.isChosenByPeople() && word.startsWith("user"))) {
        return;
      }
      stated = STATING.contains(word) || (words < 2 && STATING_AT_ONCE.contains(word));
      words++;
      i = Math.max(i + 1, value.end() + (value.quoted() ? 1 : 0));
    }
  }

  /** Returns whether it reads as {@code user:password}. */
  private static boolean isLogin(Value value) {
    return Chars.hasAll(value.after(':').text(), Chars.LOWER | Chars.UPPER | Chars.DIGIT)
        && Chars.at(value.text(), Chars.wordEnd(value.text(), 0)) == ':'
        && !LookAlikes.isLocation(value.text())
        && !LookAlikes.isIdentifier(value.text())
        && !LookAlikes.isPublic(value.text());
  }

  private static boolean isClosingQuote(String text, int i) {
    return Chars.isQuote(text.charAt(i)) && Chars.isWord(Chars.at(text, i - 1));
  }

  private static Value withoutEmphasis(String text, Value value) {
    if (value.quoted() || !(value.text().endsWith("**") || value.text().endsWith("?"))) {
      return value;
    }
    int end = Math.max(value.start(), Chars.skipBack(text, value.end(), "*?"));
    return Value.of(text, value.start(), end).asBare();
  }

  /** "Use … as the password", "… is my token", "用 … 作为密码". */
  private static void before(Scan scan, Label label, int start) {
    String text = scan.text();
    int i = Chars.skipBack(text, start, " ");
    String word = Chars.wordBefore(text, i);
    for (int skipped = 0; skipped < 3 && ARTICLES.contains(word); skipped++) {
      i = Chars.skipBack(text, i - word.length(), " ");
      word = Chars.wordBefore(text, i);
    }
    if (!word.equals("as")
        && !word.equals("is")
        && !text.startsWith("作为", i - 2)
        && !text.startsWith("这个", i - 2)) {
      return;
    }
    int end = Chars.skipBack(text, i - 2, " \"'`");
    int from = Chars.runStart(text, end, Value.LONGEST - 1, Chars::isBare);
    Value value = Value.of(text, from, end).asBare();
    scan.offer(value, label, label.isChosenByPeople() ? Link.NEARBY : Link.STATEMENT);
  }
}
