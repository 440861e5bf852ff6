package io.skillopt.api.redact;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the credentials that their own shape gives away, wherever they stand. */
final class Tokens {
  private static final int SAMPLE = 96;

  /** In the prefix of an unknown service, these say that a credential follows. */
  private static final Set<String> HINTS =
      Words.setOf("sk ak rk key apikey api pat tok token secret sec live priv private auth oat");

  private static final Set<String> AWS = Words.setOf("AKIA ASIA ABIA ACCA");

  private static final Pattern SHAPES =
      Words.anyOf(
          "SK\\p{XDigit}{32}\\b", // Twilio
          "\\p{XDigit}{32}-us", // Mailchimp
          "\\p{XDigit}{32}\\.(?![a-z_]{16})\\w{16}\\b", // Zhipu
          "[\\w-]++\\.atlasv1\\.", // Terraform Cloud
          "pat[\\w-]{14}\\.[\\w-]{64}", // Airtable
          "([\\w-]{23,28}+\\.[\\w-]{6}\\.[\\w-]{25})"); // Discord, if it looks random.

  private Tokens() {}

  /** Looks at a word that is long, or that may go on after punctuation. */
  static void find(Scan scan, int start, int end) {
    String text = scan.text();
    for (int i = start; i < Math.min(end, start + SAMPLE); i++) {
      boolean first = i == start || Chars.classOf(text.charAt(i - 1)) == Chars.JOINER;
      if (first && vendor(scan, i, i == start)) {
        return;
      }
    }
    if (end - start >= 12 && !KeyBlocks.withoutHeader(scan, start)) {
      String word = text.substring(start, Math.min(end, start + SAMPLE));
      if (!shaped(scan, word, start, end)) {
        prefixed(scan, word, start, end);
        Loners.find(scan, word, start, end);
      }
    }
  }

  private static boolean vendor(Scan scan, int start, boolean startsWord) {
    String text = scan.text();
    if (text.startsWith("eyJ", start) && webToken(scan, start)) {
      return true;
    }
    Vendors.Prefix prefix = Vendors.at(text, start);
    if (prefix == null || !(startsWord || prefix.distinct() || prefix.text().equals("sk-"))) {
      return false;
    }
    int from = start + prefix.text().length();
    String body = text.substring(from, tokenEnd(text, from, from + SAMPLE));
    if (body.length() < 8 || LookAlikes.isMasked(body) || !isBody(text, start, prefix, body)) {
      return false;
    }
    scan.mark(start, tokenEnd(text, from, text.length()));
    return true;
  }

  private static boolean isBody(String text, int start, Vendors.Prefix prefix, String body) {
    // A drawn text of letters alone now and then reads like a name.
    boolean random =
        Randomness.looksRandom(body)
            || (prefix.text().equals("hf_") && Randomness.longestRun(body) == 34);
    boolean parted = !Chars.isAlphanumeric(prefix.text().charAt(prefix.text().length() - 1));
    if (!parted && Chars.isOneOf(Chars.at(text, start - 1), "+/")) {
      return false; // The middle of some base64.
    }
    int run = Randomness.longestRun(body);
    if (prefix.distinct() || prefix.text().equals("sk-")) {
      boolean filled =
          run >= 16
              || Randomness.digits(body) >= 6
              || Chars.hasAll(body, Chars.LOWER | Chars.UPPER | Chars.DIGIT);
      return random || (filled && !LookAlikes.isPlaceholder(body));
    }
    boolean file = LookAlikes.EXTENSIONS.contains(body.substring(body.lastIndexOf('.') + 1));
    boolean cloudId = prefix.text().equals("LTAI") || prefix.text().equals("npg_");
    int least = cloudId ? 12 : prefix.text().equals("re_") ? 30 : 20;
    boolean dense =
        Chars.hasAll(body, Chars.LOWER | Chars.UPPER) || run >= 28 || prefix.text().equals("pat-");
    return random
        && dense
        && !file
        && body.length() >= least
        && (parted || !Chars.isHex(prefix.text() + body));
  }

  /** Returns the end of a token, which may have dots, and base64 in either alphabet, inside. */
  private static int tokenEnd(String text, int from, int limit) {
    int i = from;
    while (i < limit) {
      char c = Chars.at(text, i);
      if (Chars.isWord(c)
          || c == '+'
          || (Chars.isOneOf(c, "./=~%|$") && continuesAt(text, i + 1))) {
        i++;
      } else {
        break;
      }
    }
    return i < limit && !Chars.isAlphanumeric(Chars.at(text, i + 1)) ? Chars.skip(text, i, "=") : i;
  }

  /** Tells more of a token from the sentence, path or parameter that follows it. */
  private static boolean continuesAt(String text, int from) {
    for (int i = from; i < from + 16; i++) {
      char c = Chars.at(text, i);
      if (Chars.isDigit(c) || c == '+' || (i > from && Chars.isUpper(c))) {
        return true;
      }
      if (!Chars.isWord(c) && c != '/') {
        break;
      }
    }
    return false;
  }

  /** A JWT or JWE, even one whose signature is cut off. */
  private static boolean webToken(Scan scan, int start) {
    String text = scan.text();
    int end = Chars.wordEnd(text, start);
    boolean header =
        text.startsWith("eyJhbGci", start)
            || text.startsWith("eyJ0eXAi", start)
            || text.startsWith("eyJrIjoi", start);
    boolean parts =
        Chars.at(text, end) == '.'
            && (text.startsWith("ey", end + 1) || continuesAt(text, end + 1));
    if (!parts && !(header && end - start > 36)) {
      return false;
    }
    while (Chars.at(text, end) == '.'
        && (Chars.isWord(Chars.at(text, end + 1))
            || (text.startsWith(".", end + 1) && continuesAt(text, end + 2)))) {
      end = Chars.wordEnd(text, end + 1);
    }
    scan.mark(start, end);
    return true;
  }

  /** Shapes that are more than a prefix. */
  private static boolean shaped(Scan scan, String word, int start, int end) {
    String text = scan.text();
    if (AWS.contains(word.substring(0, 4))
        && word.length() <= 20
        && Chars.hasOnly(word, Chars.UPPER | Chars.DIGIT)
        && (word.length() == 20 || Randomness.looksRandom(word))) {
      scan.mark(start, end);
      awsSecret(scan, end);
      return true;
    }
    if (word.startsWith("AA")
        && word.length() >= 30
        && Chars.at(text, start - 1) == ':'
        && Chars.isDigit(Chars.at(text, start - 2))) {
      scan.mark(Chars.skipBack(text, start - 1, "0123456789"), end); // Telegram
      return true;
    }
    // Firebase has a prefix. Azure and OpenAI write a signature into the middle of a key.
    if (word.startsWith("APA91b")
        || (word.length() >= 40 && (word.contains("JQQJ9") || word.contains("T3BlbkFJ")))) {
      scan.mark(start, tokenEnd(text, end, text.length()));
      return true;
    }
    if (word.length() > 37 || (word.length() < 34 && Chars.at(text, end) != '.')) {
      return false;
    }
    Matcher shape = SHAPES.matcher(text).region(start, text.length());
    if (!shape.lookingAt() || (shape.group(1) != null && !Randomness.looksRandom(shape.group(1)))) {
      return false;
    }
    scan.mark(start, tokenEnd(text, shape.end(), text.length()));
    return true;
  }

  /** Called at every tilde, for the secrets of Microsoft Entra and OpenShift. */
  static void aroundTilde(Scan scan, int tilde) {
    String text = scan.text();
    boolean entra = Chars.at(text, tilde - 1) == 'Q' && Chars.isDigit(Chars.at(text, tilde - 2));
    if (!entra && !text.startsWith("sha256", tilde - 6)) {
      return;
    }
    int end = Chars.runEnd(text, tilde, c -> Chars.isWordOrDot(c) || c == '~');
    if (end - tilde > 30) {
      scan.mark(Math.max(0, tilde - (entra ? 5 : 6)), end);
    }
  }

  /** The secret that follows an access key id in a CSV file, a URL or a call. */
  private static void awsSecret(Scan scan, int idEnd) {
    String text = scan.text();
    int start = Chars.skipAcrossLines(text, idEnd, " \t,:;|\"'");
    int end = Chars.runEnd(text, start, 41, Chars::isBase64);
    if (end - start == 40 && Randomness.looksRandom(text.substring(start, end))) {
      scan.mark(start, end);
    }
  }

  /** A short prefix and a long random rest, from a service that is not in the table. */
  private static void prefixed(Scan scan, String word, int start, int end) {
    int split = bodyStart(word);
    if (split == 0 || word.length() - split < 20) {
      return;
    }
    String text = scan.text();
    String body = word.substring(split);
    List<String> prefix = Words.of(word.substring(0, split));
    boolean hinted =
        Words.anyIn(prefix, HINTS)
            || prefix.get(0).endsWith("pat")
            || prefix.get(0).endsWith("key");
    // A rest in one case is usually a digest, unless the prefix is as terse as vendors make them.
    boolean terse = split <= 6 && word.charAt(split - 1) == '_';
    boolean fits =
        Chars.hasAll(body, Chars.LOWER | Chars.UPPER)
            ? hinted || body.length() >= 30
            : Randomness.longestRun(body) >= (hinted ? 24 : terse ? 40 : SAMPLE);
    // Base64 has a dash or an underscore in 32 characters, and a generated name one in a few.
    boolean name = 5 * body.replace("_", "").length() < 4 * body.length();
    if (fits
        && !name
        && Randomness.looksRandom(body)
        && !LookAlikes.isMasked(body)
        && !isNamedOtherwise(text, prefix, hinted, start, end)) {
      scan.mark(start, tokenEnd(text, end, text.length()));
    }
  }

  /** Returns the index after up to three short words, each in one case, or 0. */
  private static int bodyStart(String word) {
    int split = 0;
    for (int parts = 0; parts < 3; parts++) {
      int end = Chars.runEnd(word, split, Chars::isAlphanumeric);
      String part = word.substring(split, end);
      boolean oneCase = !Chars.hasAll(part, Chars.LOWER | Chars.UPPER);
      if (end == word.length()
          || part.length() < 2
          || part.length() > 12
          || !oneCase
          || !Chars.isLetter(part.charAt(0))
          || Randomness.digits(part) > 1) {
        break;
      }
      split = end + 1;
    }
    return split;
  }

  /** Returns whether it is an id, a digest, or part of a path or of other data. */
  private static boolean isNamedOtherwise(
      String text, List<String> prefix, boolean hinted, int start, int end) {
    String first = prefix.get(0);
    boolean open =
        first.startsWith("sha")
            || List.of("pk", "cs", "cache").contains(first)
            || prefix.contains("public")
            || prefix.contains("publishable");
    boolean file =
        Chars.at(text, end) == '.'
            && LookAlikes.EXTENSIONS.contains(Chars.lettersAt(text, end + 1));
    if (open || file || (LookAlikes.ID_PREFIXES.contains(first) && !hinted)) {
      return true;
    }
    String label = Chars.wordBefore(text, Chars.skipBack(text, start, " :=\"'\\"));
    return !hinted
        && (Chars.at(text, start - 1) == '/'
            || label.endsWith("id")
            || label.endsWith("cursor")
            || label.equals("verification"));
  }
}
