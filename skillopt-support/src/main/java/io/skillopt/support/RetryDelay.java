package io.skillopt.support;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the pause that an error asks for, as in "try again in 1m30s" or a retryDelay field. */
public final class RetryDelay {
  private static final Pattern LEAD =
      Pattern.compile(
          "(?:retry|try again|wait)(?: (?:in|after))? (?=\\d)"
              + "|retry_?(?:delay|after)(?:_?(ms|s)[a-z]*)?[\\\\\"]*: ?[\\\\\"]*(?=\\d)");
  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\G ?(\\d{1,9}(?:\\.\\d+)?)(?: ?(ms|milli(?=s)|s|m|h|d)(?:ec(?:ond)?|second|in(?:ute)?|our|ay)?s?(?![a-z]))?");
  private static final Map<String, Integer> MILLIS =
      Map.of("ms", 1, "milli", 1, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);

  private RetryDelay() {}

  /** Returns the first pause that a text names, or zero. */
  public static Duration in(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    Matcher lead = LEAD.matcher(lower);
    if (!lead.find()) {
      return Duration.ZERO;
    }
    String usualUnit = Objects.requireNonNullElse(lead.group(1), "s");
    Matcher amount = AMOUNT.matcher(lower.substring(lead.end()));
    double millis = 0;
    while (amount.find()) {
      String unit = Objects.requireNonNullElse(amount.group(2), usualUnit);
      millis += Double.parseDouble(amount.group(1)) * MILLIS.getOrDefault(unit, 0);
      if (amount.group(2) == null) {
        break;
      }
    }
    return Duration.ofMillis(Math.round(millis));
  }
}
