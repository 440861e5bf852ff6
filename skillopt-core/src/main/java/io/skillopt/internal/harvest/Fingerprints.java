package io.skillopt.internal.harvest;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.util.ArrayList;
import java.util.List;

/** Short fingerprints (64-bit FNV-1a) that tell whether something has changed. */
final class Fingerprints {
  private static final long OFFSET_BASIS = 0xcbf29ce484222325L;
  private static final long PRIME = 0x100000001b3L;
  private static final int RADIX = 36;

  private Fingerprints() {}

  static String of(String... parts) {
    long hash = OFFSET_BASIS;
    for (String part : parts) {
      for (int i = 0; i < part.length(); i++) {
        hash = (hash ^ part.charAt(i)) * PRIME;
      }
      hash = (hash ^ ~part.length()) * PRIME;
    }
    // Long.toUnsignedString gives the same digits, but slowly, through BigInteger.
    long leading = (hash >>> 1) / (RADIX / 2);
    return Long.toString(leading, RADIX) + Long.toString(hash - leading * RADIX, RADIX);
  }

  /** Returns a mark for each turn. Times are left out, since some sources have only a file's. */
  static List<String> ofTurns(SessionDigest session) {
    List<String> marks = new ArrayList<>();
    for (Turn turn : session.turns()) {
      List<String> parts = new ArrayList<>(turn.prompts());
      parts.add(turn.answer());
      parts.add(turn.ending());
      for (Feedback feedback : turn.feedback()) {
        parts.add(
            (feedback.isPositive() ? "+" : feedback.isNegative() ? "-" : " ") + feedback.text());
      }
      marks.add(of(parts.toArray(new String[0])));
    }
    return marks;
  }
}
