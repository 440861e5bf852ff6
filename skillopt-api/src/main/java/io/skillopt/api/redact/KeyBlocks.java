package io.skillopt.api.redact;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds private keys in PEM, OpenSSH, PGP and PuTTY form.
 *
 * <p>A key may have lost its head or its tail, and its lines may be quoted, numbered or escaped. So
 * the block is not matched as a whole: from whichever end is there, long runs of base64 are taken
 * for as long as little stands between them.
 */
final class KeyBlocks {
  private static final int SHORTEST_LINE = 16;
  private static final int GAP = 24;
  private static final int HEADERS = 160;
  private static final String DECORATION = " \t>#\"'";

  /** How the encodings of private keys begin. */
  private static final Pattern BEGINNING =
      Pattern.compile(
          "b3BlbnNzaC1rZXktdjE|MH[cQ]CAQEE|MC4CAQAwBQYDK2V|MIGHAgEAMB|MIGkAgEBBD|MII...IBA"
              // A header in base64, with "PRIVATE" at each of its three alignments.
              + "|LS0tLS1CRUdJTi.{0,26}(?:UFJJVkFU|BSSVZBVE|QUklWQVRF)");

  /** What follows BEGIN or END, up to the dashes if there are any. */
  private static final Pattern PRIVATE_TITLE =
      Pattern.compile(
          "(?i)[a-z\\d ]{0,36}?(?:private|secret|static) key(?:[a-z\\d ]{0,32}+(?=-))?");

  private static final Set<String> PRIVATE_MEMBERS = Words.setOf("d p q dp dq qi k");

  private KeyBlocks() {}

  /** Called after the word BEGIN. */
  static void afterHeader(Scan scan, int wordEnd) {
    String text = scan.text();
    int titleEnd = privateTitleEnd(text, wordEnd);
    if (titleEnd > 0) {
      forwards(scan, Chars.skip(text, titleEnd, "-"), HEADERS);
    }
  }

  /** Called after the word END. */
  static void beforeFooter(Scan scan, int wordEnd) {
    String text = scan.text();
    if (privateTitleEnd(text, wordEnd) < 0) {
      return;
    }
    int footer = Chars.skipBack(text, wordEnd - "END".length(), "- ");
    int first = footer;
    int last = -1;
    int i = footer;
    while (i > 0 && first - i <= 2 * GAP && !scan.isMarked(i - 1) && text.charAt(i - 1) != '-') {
      int start = i;
      while (Chars.isBase64(Chars.at(text, start - 1)) && !scan.isMarked(start - 1)) {
        start--;
      }
      int from = start < i && Chars.escapeLength(text, start - 1) == 2 ? start + 1 : start;
      last = last < 0 && from < i ? i : last;
      boolean stump = first < footer && Randomness.looksRandom(text.substring(from, i));
      if (stump || isLine(text, from, i)) {
        first = from;
      }
      i = Math.min(start, i - 1);
    }
    if (first < footer) {
      scan.mark(first, last);
    }
  }

  /** Marks a key that has no header, or is encoded once more, if one starts here. */
  static boolean withoutHeader(Scan scan, int start) {
    String text = scan.text();
    boolean key =
        Chars.isOneOf(text.charAt(start), "bLM")
            && BEGINNING.matcher(text).region(start, text.length()).lookingAt();
    if (text.startsWith("Private-Lines:", start)) {
      forwards(scan, start + "Private-Lines:".length(), GAP);
    } else if (key) {
      forwards(scan, start, 0);
    }
    return key;
  }

  /** Called at every colon, for the private members of a JSON Web Key. */
  static void webKeyMember(Scan scan, int colon) {
    String text = scan.text();
    // JSON has many colons, so a name of three letters or more is dismissed before it is copied.
    int end = Chars.at(text, colon - 2) == '\\' ? Chars.skipBack(text, colon - 1, "\\") : colon - 1;
    if (Chars.at(text, colon - 1) == '"'
        && !(Chars.isLetter(Chars.at(text, end - 2)) && Chars.isLetter(Chars.at(text, end - 3)))
        && PRIVATE_MEMBERS.contains(Chars.wordBefore(text, end))) {
      Value value = Value.read(text, Chars.skipSpaces(text, colon + 1));
      if (value.text().length() >= 43 && !Chars.isHex(value.text())) {
        scan.offer(value, Label.KEY, Link.SETTING);
      }
    }
  }

  private static int privateTitleEnd(String text, int from) {
    if (!Chars.isUpper(Chars.at(text, from - 1))) {
      return -1;
    }
    Matcher title = PRIVATE_TITLE.matcher(text).region(from, text.length());
    return title.lookingAt() ? title.end() : -1;
  }

  private static void forwards(Scan scan, int from, int firstGap) {
    String text = scan.text();
    int first = -1;
    int last = from;
    int i = from;
    while (i < text.length()
        && i - last <= (first < 0 ? firstGap : GAP)
        && !text.startsWith("--", i)
        && !text.startsWith(Redactor.MARKER, i)) {
      int end = Chars.runEnd(text, i, Chars::isBase64);
      boolean adjoins = end > i && Chars.skipAcrossLines(text, last, DECORATION) == i;
      boolean word = first < 0 && Chars.hasOnly(text.substring(i, end), Chars.LOWER);
      if (isLine(text, i, end) || (adjoins && !word && isLastLine(text, i, end))) {
        first = first < 0 ? i : first;
        last = end;
      }
      i = end > i ? end : i + Math.max(1, Chars.escapeLength(text, i));
    }
    if (first >= 0) {
      scan.mark(first, last);
    }
  }

  private static boolean isLine(String text, int start, int end) {
    return end - start >= 40
        || (end - start >= SHORTEST_LINE && Randomness.looksRandom(text.substring(start, end)));
  }

  /** The last line is short. It is told from a word by the footer, its padding or its looks. */
  private static boolean isLastLine(String text, int start, int end) {
    String line = text.substring(start, end);
    int next = Chars.skipAcrossLines(text, end, DECORATION);
    boolean closed = text.startsWith("-----END", next) || Chars.at(text, next) == '=';
    return closed || line.endsWith("=") || line.startsWith("MII") || Randomness.looksRandom(line);
  }
}
