package io.skillopt.api.redact;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text that has been through a {@link Redactor}. Nothing else can make one. */
public final class Redacted {
  private static final String ELLIPSIS = "…";

  private final String text;
  private final Redactor redactor;

  Redacted(String text, Redactor redactor) {
    this.text = text;
    this.redactor = redactor;
  }

  /** Returns the text. */
  public String text() {
    return text;
  }

  /**
   * Returns at most {@code max} characters, ending in an ellipsis if any were left out. The cut
   * moves back rather than split a marker, or leave a stump that would be taken for a secret.
   */
  public Redacted cut(int max) {
    if (text.length() <= max) {
      return this;
    }
    int end = max - 1;
    for (int step = 1; end > 0; step *= 2) {
      String shorter = text.substring(0, boundaryUpTo(end)) + ELLIPSIS;
      List<SecretSpan> stumps = redactor.find(shorter);
      if (stumps.isEmpty()) {
        return new Redacted(shorter, redactor);
      }
      end = Math.min(end - step, stumps.get(0).start());
    }
    return new Redacted(max > 0 ? ELLIPSIS : "", redactor);
  }

  private int boundaryUpTo(int end) {
    for (int i = end - 1; i > end - Redactor.MARKER.length(); i--) {
      if (text.startsWith(Redactor.MARKER, i)) {
        return i;
      }
    }
    return Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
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
