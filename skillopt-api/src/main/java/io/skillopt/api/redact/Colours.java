package io.skillopt.api.redact;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets the built-in rules read a terminal's output as it is shown, without its colour codes. */
final class Colours {
  private static final List<String> ESCAPES = List.of("\033", "\\u001");
  private static final Pattern CODE =
      Pattern.compile("(?:\\e|\\\\u001[bB])(?:\\[[0-9;:?]{0,48}+[A-Za-z]|\\(B)");

  private Colours() {}

  /** Returns the characters of the codes, also of those that a JSON string writes. */
  static BitSet in(String text) {
    BitSet codes = new BitSet(0);
    for (String escape : ESCAPES) {
      for (int i = text.indexOf(escape); i >= 0; i = text.indexOf(escape, i + 1)) {
        Matcher code = CODE.matcher(text).region(i, text.length());
        if (code.lookingAt()) {
          codes.set(i, code.end());
        }
      }
    }
    return codes;
  }

  /** Returns a bit for each character of each secret, and for the hidden ones inside it. */
  static BitSet secretsIn(String text, BitSet hidden) {
    BitSet secret = new BitSet();
    StringBuilder shown = new StringBuilder(text.length());
    for (int from = hidden.nextClearBit(0); from < text.length(); ) {
      int to = hidden.nextSetBit(from) < 0 ? text.length() : hidden.nextSetBit(from);
      if (!shown.isEmpty() && Chars.isWord(shown.charAt(shown.length() - 1))) {
        // A change of colour may be all that parts a token from the word before it.
        int offset = from;
        Scan.secretsIn(text.substring(from, to)).stream().forEach(i -> secret.set(offset + i));
      }
      shown.append(text, from, to);
      from = hidden.nextClearBit(to);
    }
    BitSet found = Scan.secretsIn(shown.toString());
    for (int i = 0, at = hidden.nextClearBit(0); i < found.length(); i++) {
      int next = hidden.nextClearBit(at + 1);
      if (found.get(i)) {
        secret.set(at, found.get(i + 1) ? next : at + 1);
      }
      at = next;
    }
    return secret;
  }
}
