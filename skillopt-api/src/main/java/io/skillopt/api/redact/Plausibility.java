package io.skillopt.api.redact;

import java.util.List;

/** Decides whether a value is a secret, given its label and how firmly the two are tied. */
final class Plausibility {
  private static final int LETTERS = Chars.LOWER | Chars.UPPER;
  private static final int MIXED = LETTERS | Chars.DIGIT;

  private static final int SHORTEST = 4;
  private static final int SHORTEST_DRAWN_KEY = 8;

  private Plausibility() {}

  static boolean isSecret(Value value, Label label, Link link) {
    return fits(value, label, link)
        && !LookAlikes.isStandIn(value.text())
        && (isCalledAPassword(value, label, link) || !LookAlikes.isNoKey(value.text()));
  }

  /** A name such as {@code pin} or {@code pass} leaves no doubt only before a literal. */
  private static boolean isCalledAPassword(Value value, Label label, Link link) {
    return label == Label.PASSWORD_PERHAPS
        ? link == Link.SETTING || (link.isFirm() && value.quoted())
        : label.isChosenByPeople() && link != Link.NEARBY;
  }

  private static boolean fits(Value value, Label label, Link link) {
    String text = value.text();
    if (text.length() < SHORTEST) {
      return false;
    }
    if (text.length() < SHORTEST_DRAWN_KEY && !label.isChosenByPeople()) {
      return label == Label.CREDENTIAL && link.isFirm() && isShortKey(value, link);
    }
    boolean foreign = text.chars().anyMatch(c -> Chars.isForeign((char) c));
    if (label.isChosenByPeople() ? foreign : Chars.isForeign(text.charAt(0))) {
      return false;
    }
    if (link != Link.SETTING && !value.quoted() && Code.startsWithScope(text)) {
      return false;
    }
    if (isDottedPassphrase(value, label, link)) {
      return true;
    }
    boolean firm = link.isFirm();
    boolean fits =
        label.isChosenByPeople() ? fitsPassword(value, label, link) : fitsKey(value, label, link);
    // Only what someone wrote can be a placeholder or code. Anything else is the secret itself.
    if (label.isCertain()
        && link != Link.NEARBY
        && !foreign
        && Spelling.isDrawn(text, firm)
        && !Code.startsWithItsWord(text)) {
      boolean doubtful = label == Label.PASSWORD_PERHAPS && link != Link.SETTING;
      return fits || (firm && !doubtful);
    }
    return fits
        && !LookAlikes.isPlaceholder(text)
        && !isLocation(text, firm && label == Label.PASSWORD)
        && (value.quoted() || !Code.isExpression(text, link == Link.SETTING));
  }

  /**
   * Where only a literal can stand, even words such as "my" and "secret" make a passphrase. In
   * quotes they may be the key of a message, such as {@code auth.password.required}.
   */
  private static boolean isDottedPassphrase(Value value, Label label, Link link) {
    String text = value.text();
    boolean literal =
        link == Link.SETTING
            ? label.isChosenByPeople() || label == Label.CREDENTIAL
            : label.isChosenByPeople() && value.quoted() && link.isFirm();
    if (!literal || !Phrases.isDotted(text)) {
      return false;
    }
    List<String> words = Words.of(text);
    boolean key = link != Link.SETTING && Phrases.isMessage(text) && !words.get(0).equals("my");
    boolean file = words.size() < 4 && LookAlikes.isLocation(text);
    return !key && !file && !LookAlikes.hasPlaceholderWord(text) && !Code.isExpression(text, true);
  }

  /** Words with slashes between them are a password, unless they name a secret's place. */
  private static boolean isLocation(String text, boolean password) {
    boolean words =
        password
            && Chars.isLetter(text.charAt(0))
            && Chars.all(text, c -> Chars.isWord(c) || c == '/');
    return LookAlikes.isLocation(text) && (!words || Code.hasItsWords(text));
  }

  private static boolean fitsPassword(Value value, Label label, Link link) {
    String text = value.text();
    if (text.contains(" ")) {
      return link != Link.NEARBY && label != Label.PASSWORD_PERHAPS && isSeveralWords(value, link);
    }
    // A caption may say "Password: 8-64 characters", but it neither quotes that nor gives a date.
    boolean literal = link.isFirm() && Randomness.digits(text) >= (value.quoted() ? 1 : 6);
    boolean certain = label == Label.PASSWORD && (link == Link.SETTING || literal);
    if (text.startsWith("--") || (!certain && LookAlikes.isTechnical(text))) {
      return false;
    }
    if (label == Label.PASSWORD_PERHAPS) {
      boolean passedTest = text.regionMatches(true, 0, "test", 0, 4) && Randomness.digits(text) < 3;
      return link != Link.NEARBY && isStrong(text) && !passedTest && !Code.isVariable(text);
    }
    return switch (link) {
      case SETTING -> true;
      case ASSIGNMENT -> value.quoted() || !Code.isVariable(text);
      case STATEMENT -> (isStrong(text) || isSpelledOut(value)) && !Code.isVariable(text);
      case NEARBY -> isUnmistakable(text) && !LookAlikes.isIdentifier(text);
    };
  }

  /** An assigned phrase is a password unless it is a caption or a message. */
  private static boolean isSeveralWords(Value value, Link link) {
    String text = value.text();
    if (link == Link.STATEMENT) {
      return Chars.isLower(text.charAt(0)) && !Phrases.isSentence(text);
    }
    boolean caption =
        link == Link.ASSIGNMENT
            && Words.tokens(text).size() < 4
            && Character.isUpperCase(text.charAt(0))
            && (Chars.classesOf(text.substring(1)) & (Chars.UPPER | Chars.DIGIT)) == 0;
    return !caption && !Phrases.isMessage(text) && text.charAt(0) != ' ';
  }

  /** Returns whether it mixes letters with digits or symbols, as no word does. */
  private static boolean isStrong(String text) {
    int classes = Chars.classesOf(text);
    if (text.length() < 6 || (classes & LETTERS) == 0) {
      return false;
    }
    return (classes & Chars.DIGIT) != 0
        || hasSymbol(text.substring(0, text.length() - 1))
        || (text.length() >= 10 && Randomness.looksRandom(text));
  }

  static boolean hasSymbol(String text) {
    return !Chars.all(text, c -> !Chars.isOneOf(c, "!@#$%^&*~+?"));
  }

  private static boolean isSpelledOut(Value value) {
    String text = value.text();
    return Phrases.isChain(text)
        || (text.length() >= 6 && (value.quoted() || Chars.hasOnly(text, Chars.DIGIT)));
  }

  private static boolean isUnmistakable(String text) {
    if (text.length() < 8 || !Chars.hasAll(text, LETTERS) || text.contains("=")) {
      return false;
    }
    boolean random = Randomness.looksRandom(text);
    return Chars.hasAll(text, MIXED) ? random || hasSymbol(text) : random && hasSymbol(text);
  }

  private static boolean fitsKey(Value value, Label label, Link link) {
    String text = value.text();
    if (text.contains(" ")) {
      return label == Label.CREDENTIAL
          && link.isFirm()
          && Chars.isLower(text.charAt(0))
          && Phrases.isPassphrase(text, 3);
    }
    boolean certain = label == Label.CREDENTIAL && link != Link.NEARBY;
    if (!certain && LookAlikes.isIdentifier(text)) {
      return false;
    }
    boolean random = Randomness.looksRandom(text);
    if (label != Label.CREDENTIAL) {
      return random && fitsUncertainKey(text, label, link);
    }
    return switch (link) {
      case SETTING, ASSIGNMENT -> fitsAssignedKey(value, link, random);
      case STATEMENT ->
          random
              && text.length() >= 12
              && isOpaque(text)
              && (!startsWithWord(text) || Randomness.longestRun(text) >= 10);
      case NEARBY -> random && standsOut(text);
    };
  }

  /**
   * A few characters cannot show that they were drawn. So they count if they are mixed as no word
   * is, or if they stand where no code can and are no word of a setting.
   */
  private static boolean isShortKey(Value value, Link link) {
    String text = value.text();
    int classes = Chars.classesOf(text);
    boolean mixed = (classes & Chars.DIGIT) != 0 || Randomness.looksRandom(text);
    boolean fits;
    if (link == Link.SETTING) {
      fits = mixed || text.length() >= 6;
    } else if (value.quoted()) {
      fits = mixed || isStrong(text);
    } else {
      fits = mixed && text.length() >= 6 && Chars.hasOnly(text, ~Chars.OTHER);
    }
    return fits
        && (classes & LETTERS) != 0
        && Chars.isAlphanumeric(text.charAt(0))
        && isOpaque(text)
        && !Code.hasItsWords(text)
        && !Code.startsWithItsWord(text)
        && !LookAlikes.isTechnical(text)
        && !LookAlikes.isPlaceholder(text)
        && !LookAlikes.hasPlaceholderWord(text)
        && !LookAlikes.isLocation(text);
  }

  private static boolean fitsAssignedKey(Value value, Link link, boolean random) {
    String text = value.text();
    boolean literal = value.quoted() || link == Link.SETTING;
    int digits = Randomness.digits(text);
    if (random) {
      return literal || digits > 0 || text.length() >= 16;
    }
    if (Chars.hasOnly(text, Chars.DIGIT)) {
      return digits >= 12;
    }
    if (LookAlikes.isTechnical(text)) {
      return false;
    }
    boolean chosen = Chars.hasAll(text, MIXED) || Randomness.longestRun(text) >= 14;
    boolean word = (link == Link.SETTING || digits > 0) && Randomness.longestRun(text) >= 8;
    return digits >= 3
        || (literal && chosen)
        || ((word || Phrases.isChain(text)) && !Code.hasItsWords(text))
        || (digits > 0 && hasSymbol(text));
  }

  private static boolean fitsUncertainKey(String text, Label label, Link link) {
    if (text.length() < 16 || startsWithWord(text) || !isOpaque(text)) {
      return false;
    }
    if (Chars.isUuid(text)) {
      return label == Label.KEY && link == Link.SETTING;
    }
    return switch (link) {
      case SETTING -> true;
      case ASSIGNMENT -> label == Label.KEY;
      case STATEMENT -> label == Label.KEY && text.length() >= 20;
      case NEARBY -> label == Label.KEY && standsOut(text) && !Chars.isHex(text);
    };
  }

  /** Keys of caches and buckets start with a word: {@code linux-node-3f9a…}. */
  private static boolean startsWithWord(String text) {
    int end = Chars.runEnd(text, 0, Chars::isLower);
    boolean parted = Chars.isOneOf(Chars.at(text, end), "-:._");
    return end >= 3 && parted && !Chars.hasAll(text, LETTERS) && !Chars.isHex(text);
  }

  /** Returns whether it has only the characters that encodings of random bytes have. */
  private static boolean isOpaque(String text) {
    int end = Chars.runEnd(text, 0, c -> Chars.isWord(c) || Chars.isOneOf(c, "+/.~%:!*@#$^&"));
    boolean padded = end >= text.length() - 2 && Chars.at(text, end) == '=';
    return padded || end == text.length();
  }

  /** Commits and UUIDs are mentioned beside tokens all the time, so they do not count. */
  private static boolean standsOut(String text) {
    boolean common = Chars.isUuid(text) || (Chars.isHex(text) && text.length() == 40);
    boolean dense = Chars.hasAll(text, MIXED) || Randomness.longestRun(text) >= 32;
    return text.length() >= 20 && dense && !common && isOpaque(text) && !startsWithWord(text);
  }
}
