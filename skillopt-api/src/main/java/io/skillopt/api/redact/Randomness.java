package io.skillopt.api.redact;

/**
 * Tells drawn characters from written ones.
 *
 * <p>Entropy cannot do that for short texts: a long class name has as many different characters as
 * a key. Neighbours can. In a name nearly every letter is followed by one that often follows it in
 * English or pinyin, and the case changes only between words. In a drawn text of any alphabet more
 * than half of the neighbours are odd.
 */
final class Randomness {
  /** For each letter from a to z, the letters that often follow it, as one bit each. */
  private static final int[] FOLLOWERS =
      Words.tokens(
              """
          a:bcdfgiklmnoprstuvwxy b:aeijlorsuy c:acehiklorstuy d:abdegilorsuy
          e:abcdefgilmnpqrstvwxy f:aefilortuy g:aeghilnorsu h:aeiortu i:abcdefglmnoprstuvxz
          j:aeiosu k:aeisu l:adefilostuy m:abeilmopsuy n:acdefgiklnopstuvy
          o:abcdfgiklmnoprstuvwx p:adehiloprstuy q:iu r:acdegiklmnoprstuvy s:acehiklmopqstuwy
          t:acehilmoprstuwy u:abcdefgilmnoprst v:aeio w:aehinors x:aceipt y:aeimnopstu z:aehio""")
          .stream()
          .mapToInt(row -> row.substring(2).chars().map(letter -> 1 << (letter & 31)).sum())
          .toArray();

  private static final int ODD = 2;
  private static final int LEAST_ODDNESS = 3 * ODD;
  private static final double ODD_SHARE = 0.38;

  private Randomness() {}

  static boolean looksRandom(String text) {
    int pairs = 0;
    int oddness = 0;
    for (int i = 1; i < text.length(); i++) {
      char first = text.charAt(i - 1);
      char second = text.charAt(i);
      boolean number = Chars.isDigit(first) && Chars.isDigit(second);
      if (!number && Chars.isAlphanumeric(first) && Chars.isAlphanumeric(second)) {
        pairs++;
        oddness += oddness(first, second, Chars.at(text, i + 1));
      }
    }
    return oddness >= LEAST_ODDNESS && oddness >= ODD_SHARE * ODD * pairs;
  }

  private static int oddness(char first, char second, char third) {
    if (Chars.isDigit(first) || Chars.isDigit(second)) {
      return ODD;
    }
    if (Chars.isUpper(second) && Chars.isLower(third) && oftenFollows(second, third)) {
      return ODD / 2; // A word of a camel-case name may start here.
    }
    boolean hump = Chars.isLower(first) && Chars.isUpper(second);
    return hump || !oftenFollows(first, second) ? ODD : 0;
  }

  static boolean oftenFollows(char first, char second) {
    return (FOLLOWERS[(first & 31) - 1] & (1 << (second & 31))) != 0;
  }

  /** Returns the length of the longest run of letters and digits. */
  static int longestRun(String text) {
    int longest = 0;
    int run = 0;
    for (int i = 0; i < text.length(); i++) {
      run = Chars.isAlphanumeric(text.charAt(i)) ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  static int digits(String text) {
    int digits = 0;
    for (int i = 0; i < text.length(); i++) {
      digits += Chars.isDigit(text.charAt(i)) ? 1 : 0;
    }
    return digits;
  }
}
