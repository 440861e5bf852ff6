package io.skillopt.api.redact;

import java.util.Base64;
import java.util.List;
import java.util.Set;

/**
 * Finds keys that have neither a prefix nor a label: long runs of both cases and digits that stand
 * by themselves. Ids, digests and data look the same, so anything that suggests one is enough to
 * leave the run alone. Hexadecimal is always left: it is a commit far more often than a key.
 */
final class Loners {
  static final String SYMBOLS = "!@#$%^&*";

  private static final int SHORTEST = 32;
  private static final Set<Integer> LINES_OF_BASE64 = Set.of(64, 70, 76);
  private static final int LOOK_BACK = 48;

  private static final Set<String> OTHER_THINGS =
      Words.setOf(
          """
          id ids uid nonce state hash sha md digest checksum integrity etag fingerprint thumbprint
          cursor page next continuation after address wallet public pub publishable site cache
          idempotency request trace session base encoded decode data blob cid signature salt
          revision version folder document boundary ssh kid challenge""");

  private Loners() {}

  static void find(Scan scan, String word, int start, int end) {
    String text = scan.text();
    if (word.length() < SHORTEST
        || LINES_OF_BASE64.contains(word.length())
        || !Chars.hasAll(word, Chars.LOWER | Chars.UPPER | Chars.DIGIT)
        || LookAlikes.isIdentifier(word)
        || Randomness.longestRun(word) < 12
        || !Randomness.looksRandom(word.substring(0, 24))
        || !standsAlone(text, start, end)
        || isAddress(word)
        || word.contains("abcdefgh")
        || isEncodedText(word)
        || !Randomness.looksRandom(word)) {
      return;
    }
    String before = text.substring(Math.max(0, start - LOOK_BACK), start);
    if (Randomness.longestRun(before) < 20
        && !followsBase64(before)
        && !Words.anyIn(Words.of(before), OTHER_THINGS)) {
      scan.mark(start, end);
    }
  }

  /** Called at a symbol, for a generated password: random letters of both cases around it. */
  static void aroundSymbol(Scan scan, int symbol) {
    String text = scan.text();
    int start = Chars.runStart(text, symbol, SHORTEST + 1, Chars::isAlphanumeric);
    if (symbol - start < 2
        || !(isEdge(Chars.at(text, start - 1)) || Chars.at(text, start - 1) == ':')) {
      return;
    }
    int end =
        Chars.runEnd(
            text, start, SHORTEST + 1, c -> Chars.isAlphanumeric(c) || Chars.isOneOf(c, SYMBOLS));
    String word = text.substring(start, end);
    if (word.length() >= 12
        && word.length() <= SHORTEST
        && isEdge(Chars.at(text, Chars.skip(text, end, ".,;")))
        && Randomness.looksRandom(word)
        && isNoFormula(word)) {
      scan.mark(start, end);
    }
  }

  /** Formulas have short operands or a bit mask, and URLs have escapes. */
  private static boolean isNoFormula(String word) {
    return Chars.hasAll(word, Chars.LOWER | Chars.UPPER)
        && Randomness.longestRun(word) >= 6
        && !word.contains("&0x")
        && !word.contains("%2")
        && !word.contains("%3");
  }

  private static boolean standsAlone(String text, int start, int end) {
    boolean quoted = Chars.isQuote(Chars.at(text, start - 1));
    int after = Chars.skip(text, end, quoted ? "=\\" : ".,;)?\\");
    return (isEdge(Chars.at(text, start - 1)) || Chars.at(text, start - 1) == '|')
        && isEdge(Chars.at(text, after));
  }

  private static boolean isEdge(char c) {
    return c <= ' ' || Chars.isQuote(c) || Chars.isForeign(c);
  }

  private static boolean followsBase64(String before) {
    String line = before.strip();
    return line.length() > SHORTEST
        && Chars.hasOnly(line.replace("+", "").replace("/", ""), ~Chars.OTHER);
  }

  /** Wallets, IPFS and shared documents have addresses of these lengths. */
  private static boolean isAddress(String word) {
    boolean base58 = Chars.all(word, c -> !Chars.isOneOf(c, "0OIl"));
    return (List.of(33, 34, 43, 44, 46).contains(word.length()) && (base58 || word.startsWith("1")))
        || word.startsWith("0x")
        || LookAlikes.isPublic(word);
  }

  private static boolean isEncodedText(String word) {
    for (byte b : Base64.getUrlDecoder().decode(word.substring(0, SHORTEST))) {
      if (b < '\t') {
        return false;
      }
    }
    return true;
  }
}
