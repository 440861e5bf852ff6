package io.skillopt.api.source;

import io.skillopt.api.redact.Redactor;

/** A rating or remark that the person recorded outside the conversation. */
public final class Feedback {
  private final int rating;
  private final String text;

  private Feedback(int rating, String text) {
    this.rating = rating;
    this.text = text;
  }

  /** Returns a thumbs up, with a note that may be empty. */
  public static Feedback positive(String note) {
    return new Feedback(1, note);
  }

  /** Returns a thumbs down, with a note that may be empty. */
  public static Feedback negative(String note) {
    return new Feedback(-1, note);
  }

  /** Returns a remark with no rating. */
  public static Feedback remark(String text) {
    return new Feedback(0, text);
  }

  /** Returns whether it is a thumbs up. */
  public boolean isPositive() {
    return rating > 0;
  }

  /** Returns whether it is a thumbs down. */
  public boolean isNegative() {
    return rating < 0;
  }

  /** Returns the person's words, or empty text. */
  public String text() {
    return text;
  }

  Feedback redactedBy(Redactor redactor) {
    return new Feedback(rating, redactor.redact(text).text());
  }
}
