package io.skillopt.memory;

/** Small helpers for text. */
final class Texts {
  private Texts() {}

  /** Returns at most {@code max} code points, ending in an ellipsis if any were left out. */
  static String cut(String text, int max) {
    return length(text) <= max
        ? text
        : text.substring(0, text.offsetByCodePoints(0, max - 1)) + "…";
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
