package io.skillopt.api.redact;

/** Finds secrets that the built-in rules do not know. It must be thread-safe. */
@FunctionalInterface
public interface RedactionRule {
  /** Reports each secret in the text, in any order. */
  void find(String text, Findings findings);

  /** Takes what a rule finds. */
  @FunctionalInterface
  interface Findings {
    /** Marks the characters from {@code start} up to {@code end} as a secret. */
    void secret(int start, int end);
  }
}
