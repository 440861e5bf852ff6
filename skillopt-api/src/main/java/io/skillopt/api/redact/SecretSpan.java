package io.skillopt.api.redact;

/** Where a secret stands in a text. It holds none of the secret. */
public final class SecretSpan {
  private final int start;
  private final int end;
  private final int line;

  SecretSpan(int start, int end, int line) {
    this.start = start;
    this.end = end;
    this.line = line;
  }

  /** Returns the index of its first character. */
  public int start() {
    return start;
  }

  /** Returns the index after its last character. */
  public int end() {
    return end;
  }

  /** Returns the line on which it starts, from 1. */
  public int line() {
    return line;
  }

  @Override
  public String toString() {
    return "a secret on line " + line;
  }
}
