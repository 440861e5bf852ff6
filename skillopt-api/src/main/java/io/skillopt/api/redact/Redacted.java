package io.skillopt.api.redact;

import org.jspecify.annotations.Nullable;

/** Text that has been through a {@link Redactor}. Nothing else can make one. */
public final class Redacted {
  private final String text;

  Redacted(String text) {
    this.text = text;
  }

  /** Returns the text. */
  public String text() {
    return text;
  }

  /** Returns at most {@code max} characters, ending in an ellipsis if any were left out. */
  public Redacted cut(int max) {
    if (text.length() <= max) {
      return this;
    }
    int end = Math.max(0, max - 1);
    if (end > 0 && Character.isHighSurrogate(text.charAt(end - 1))) {
      end--;
    }
    return new Redacted(max <= 0 ? "" : text.substring(0, end) + "…");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Redacted that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
