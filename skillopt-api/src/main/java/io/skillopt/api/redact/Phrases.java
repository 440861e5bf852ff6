package io.skillopt.api.redact;

import java.util.List;
import java.util.Set;

/** Tells a passphrase of several words from a sentence or a message about a password. */
final class Phrases {
  private static final int MOST_WORDS = 24;

  /** Words that hold a sentence or an expression together. */
  private static final Set<String> GRAMMAR =
      Words.setOf(
          """
          the a an is are was be not no to of for in on at with and or if it as by from that this
          does do has have can will else see use when which into per before after only but than then so""");

  /** Words of a prompt, a label or an error. */
  private static final Set<String> MESSAGES =
      Words.setOf(
          """
          password passwords passphrase token secret key credentials must should cannot your
          you please enter required optional least characters too invalid incorrect wrong missing
          failed expired error empty string none null new await reset hashed""");

  private Phrases() {}

  /** Returns whether it speaks of a secret or to a user. */
  static boolean isMessage(String text) {
    return Words.anyIn(Words.of(text), MESSAGES) && Spelling.isWritten(text);
  }

  /** Returns whether it is a message, or has the small words that join others. */
  static boolean isSentence(String text) {
    List<String> tokens = Words.tokens(Chars.lower(text, 0, text.length()));
    return isMessage(text) || (tokens.size() > 1 && Words.anyIn(tokens, GRAMMAR));
  }

  /** Returns whether it is at least so many plain words or numbers, which make no sentence. */
  static boolean isPassphrase(String text, int fewest) {
    return Words.tokens(text).size() >= fewest
        && Chars.all(text, c -> Chars.isAlphanumeric(c) || Chars.isOneOf(c, " ,!"))
        && !isSentence(text);
  }

  /**
   * Returns whether it is a passphrase with dots, dashes or underscores between its words. Names of
   * resources and keys often have three words, so only dots make three a passphrase.
   */
  static boolean isChain(String text) {
    int fewest = text.contains(".") ? 3 : 4;
    String spaced = text.replace('.', ' ').replace('-', ' ').replace('_', ' ');
    return isPassphrase(spaced, fewest) && text.length() >= 4 * fewest;
  }

  /** Returns whether it is three or more plain words, with a dot between some two of them. */
  static boolean isDotted(String text) {
    return text.indexOf('.') > 0
        && !text.contains("..")
        && Chars.isLetter(text.charAt(0))
        && Chars.all(text, Chars::isWordOrDot)
        && Words.of(text).size() >= 3;
  }

  /** Marks words amid a line: a seed phrase, or a password that is handed out in groups of four. */
  static boolean mark(Scan scan, Label label, int from) {
    String text = scan.text();
    int end = from;
    int words = 0;
    while (label.isChosenByPeople() && words < MOST_WORDS && Chars.isLower(Chars.at(text, end))) {
      int length = Chars.lettersAt(text, end).length();
      if (label != Label.PHRASE && length != 4) {
        break;
      }
      words++;
      end += length + (Chars.at(text, end + length) == ' ' ? 1 : 0);
    }
    if (words < 4 || Chars.isWord(Chars.at(text, end)) || isSentence(text.substring(from, end))) {
      return false;
    }
    scan.mark(from, Chars.skipBack(text, end, " "));
    return true;
  }
}
