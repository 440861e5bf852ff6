package io.skillopt.api.internal;

import io.skillopt.api.redact.Redactor;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Converts loosely typed values. A failure's message is what the value should have been. */
public final class Values {
  private Values() {}

  public static String text(Object raw) {
    if (raw instanceof CharSequence || raw instanceof Path || raw instanceof Number) {
      return raw.toString();
    }
    throw new IllegalArgumentException("text");
  }

  public static String choice(Object raw, List<String> choices) {
    String word = raw.toString().strip();
    return choices.stream()
        .filter(word::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("one of " + String.join(", ", choices)));
  }

  public static Path path(Object raw) {
    try {
      return raw instanceof Path path ? path : Path.of(text(raw));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("a path", e);
    }
  }

  public static int integer(Object raw, int min) {
    String wanted = min == Integer.MIN_VALUE ? "a whole number" : "a whole number from " + min;
    double value = decimal(raw, wanted);
    if (value < min || value != Math.rint(value)) {
      throw new IllegalArgumentException(wanted);
    }
    return (int) value;
  }

  public static double number(Object raw, double min, double max) {
    String wanted = "a number from " + min + " to " + max;
    double value = decimal(raw, wanted);
    if (value < min || value > max) {
      throw new IllegalArgumentException(wanted);
    }
    return value;
  }

  private static double decimal(Object raw, String wanted) {
    try {
      return new BigDecimal(raw.toString().strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(wanted, e);
    }
  }

  public static boolean flag(Object raw) {
    return switch (raw.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException("true or false");
    };
  }

  public static List<String> list(Object raw) {
    if (raw instanceof CharSequence) {
      return Arrays.stream(raw.toString().split(",", -1))
          .map(String::strip)
          .filter(item -> !item.isEmpty())
          .toList();
    }
    if (raw instanceof Collection<?> items
        && items.stream().allMatch(item -> item instanceof CharSequence || item instanceof Path)) {
      return items.stream().map(Object::toString).toList();
    }
    throw new IllegalArgumentException("a list of texts");
  }

  /** Returns a value as an error message may show it: redacted, short and quoted. */
  public static String show(Object raw) {
    return "\"" + Redactor.standard().redact(raw.toString()).cut(60) + "\"";
  }
}
