package io.skillopt.internal.harvest;

import io.skillopt.internal.settings.HarvestOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How far back a harvest reads. */
record Window(HarvestOptions options, Instant now) {
  /** Returns the start of the window that the user asked for, if they did. */
  Optional<Instant> given() {
    return options.lookbackGiven() ? Optional.of(usual()) : Optional.empty();
  }

  Instant usual() {
    long start = now.toEpochMilli() - Duration.ofHours(options.lookbackHours()).toMillis();
    return Instant.ofEpochMilli(options.lookbackHours() == 0 ? 0 : Math.max(0, start));
  }

  /**
   * Returns where a night starts: where the first one did, or earlier if the user now asks. A start
   * in the future was set by a wrong clock.
   */
  Instant ofNight(Optional<Instant> established) {
    Instant start = established.filter(since -> !since.isAfter(now)).orElseGet(this::usual);
    return given().filter(start::isAfter).orElse(start);
  }
}
