package io.skillopt.testkit;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.redact.SecretSpan;
import java.util.stream.IntStream;

/** A text with one made-up secret in it. */
public final class PlantedSecret {
  private static final int TELLING_LENGTH = 8;

  private final String text;
  private final String secret;
  private final int start;

  private PlantedSecret(String text, String secret, int start) {
    this.start = start;
    this.text = text;
    this.secret = secret;
  }

  /** Returns a secret between two texts. */
  public static PlantedSecret of(String before, String secret, String after) {
    return new PlantedSecret(before + secret + after, secret, before.length());
  }

  /** Returns the whole text. */
  public String text() {
    return text;
  }

  /** Returns the secret. */
  public String secret() {
    return secret;
  }

  /** Returns whether the output holds 8 consecutive characters of the secret, or all of it. */
  public boolean survivesIn(String output) {
    int length = Math.min(TELLING_LENGTH, secret.length());
    return IntStream.rangeClosed(0, secret.length() - length)
        .anyMatch(i -> output.contains(secret.substring(i, i + length)));
  }

  /** Returns the letters and digits of the secret that a redactor leaves in the text. */
  String leftBy(Redactor redactor) {
    StringBuilder left = new StringBuilder(text);
    for (SecretSpan span : redactor.find(text)) {
      left.replace(span.start(), span.end(), " ".repeat(span.end() - span.start()));
    }
    return left.substring(start, start + secret.length()).replaceAll("[^\\p{L}\\p{N}]+", "");
  }

  PlantedSecret between(String before, String after) {
    return new PlantedSecret(before + text + after, secret, before.length() + start);
  }

  @Override
  public String toString() {
    return text;
  }
}
