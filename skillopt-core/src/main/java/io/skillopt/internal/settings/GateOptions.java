package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import java.util.Set;

/**
 * How answers are scored and candidates decided.
 *
 * @param on false if every patch is kept unscored
 */
public record GateOptions(
    String name, boolean on, String metric, double mixedWeight, boolean noRegression) {
  public static GateOptions of(Context context) {
    return new GateOptions(
        context.get(Keys.GATE),
        Set.of("on", "true").contains(context.get(Keys.GATE_MODE)),
        context.get(Keys.GATE_METRIC),
        context.get(Keys.GATE_MIXED_WEIGHT),
        context.get(Keys.GATE_NO_REGRESSION));
  }

  /** Returns the soft score's share of the score that is compared. */
  public double softWeight() {
    return switch (metric) {
      case "hard" -> 0;
      case "soft" -> 1;
      default -> mixedWeight;
    };
  }
}
