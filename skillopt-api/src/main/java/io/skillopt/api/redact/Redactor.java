package io.skillopt.api.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Replaces credentials in text with {@code [REDACTED]}. Immutable and thread-safe.
 *
 * <p>The built-in rules know credentials by their shape and by the words around them, and take time
 * in proportion to the text. Redacting a second time changes nothing: no rule, not even an added
 * one, can match inside a marker.
 */
public final class Redactor {
  static final String MARKER = "[REDACTED]";

  /** Replacing a secret can lay bare the next. Real text settles in two passes. */
  private static final int MOST_PASSES = 8;

  private static final Redactor STANDARD = new Redactor(List.of());

  private final List<RedactionRule> rules;

  private Redactor(List<RedactionRule> rules) {
    this.rules = rules;
  }

  /** Returns a redactor with the built-in rules. */
  public static Redactor standard() {
    return STANDARD;
  }

  /** Returns a redactor with one more rule. */
  public Redactor with(RedactionRule rule) {
    List<RedactionRule> more = new ArrayList<>(rules);
    more.add(rule);
    return new Redactor(List.copyOf(more));
  }

  /** Returns where the secrets are, in order and without overlap. Clean text has none. */
  public List<SecretSpan> find(String text) {
    BitSet secret = secrets(text);
    List<SecretSpan> spans = new ArrayList<>();
    int line = 1;
    int counted = 0;
    int start = secret.nextSetBit(0);
    while (start >= 0) {
      for (; counted < start; counted++) {
        line += text.charAt(counted) == '\n' ? 1 : 0;
      }
      int end = secret.nextClearBit(start);
      spans.add(new SecretSpan(start, end, line));
      start = secret.nextSetBit(end);
    }
    return List.copyOf(spans);
  }

  /**
   * Returns the text with every secret replaced, and with U+FFFD for half a surrogate pair, which
   * no encoding can carry. Text that needs neither is kept as the same string.
   */
  public Redacted redact(String text) {
    String result = withoutLoneSurrogates(text);
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      BitSet secret = secrets(result);
      if (secret.isEmpty()) {
        break;
      }
      result = withoutLoneSurrogates(replace(result, secret));
    }
    return new Redacted(result, this);
  }

  private BitSet secrets(String text) {
    BitSet codes = Colours.in(text);
    BitSet secret = codes.isEmpty() ? Scan.secretsIn(text) : Colours.secretsIn(text, codes);
    for (RedactionRule rule : rules) {
      rule.find(
          text,
          (start, end) -> {
            Objects.checkFromToIndex(start, end, text.length());
            secret.set(start, end);
          });
    }
    if (!secret.isEmpty()) {
      for (int i = text.indexOf(MARKER); i >= 0; i = text.indexOf(MARKER, i + 1)) {
        secret.clear(i, i + MARKER.length());
      }
    }
    return secret;
  }

  private static String replace(String text, BitSet secret) {
    StringBuilder out = new StringBuilder(text.length());
    int from = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(from)) {
      out.append(text, from, start).append(MARKER);
      from = secret.nextClearBit(start);
    }
    return out.append(text, from, text.length()).toString();
  }

  private static String withoutLoneSurrogates(String text) {
    char[] mended = null;
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isSurrogate(text.charAt(i))) {
        continue;
      }
      if (Character.isSurrogatePair(text.charAt(i), Chars.at(text, i + 1))) {
        i++;
      } else {
        mended = mended == null ? text.toCharArray() : mended;
        mended[i] = '\ufffd';
      }
    }
    return mended == null ? text : new String(mended);
  }
}
