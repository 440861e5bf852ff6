package io.skillopt.internal.harvest;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;

/** How far back a harvest reads. */
final class Window {
  /** The setting without its default, to tell whether anybody gave it. */
  private static final Setting<Integer> GIVEN_LOOKBACK =
      Setting.integer(Keys.LOOKBACK_HOURS.key(), Keys.LOOKBACK_HOURS.description(), 0);

  /** Where any local time comes soonest. */
  private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

  private Window() {}

  /** Returns the start of the window that the user asked for, if they did. */
  static Optional<Instant> given(Context context) {
    return context.find(GIVEN_LOOKBACK).map(hours -> hoursAgo(context, hours));
  }

  static Instant usual(Context context) {
    return hoursAgo(context, context.get(Keys.LOOKBACK_HOURS));
  }

  /** Returns where a night starts: where the first one did, or earlier if the user now asks. */
  static Instant ofNight(Host host, Optional<Instant> established) {
    Context context = host.context();
    Instant start = established.or(() -> peersLastHarvest(host)).orElseGet(() -> usual(context));
    return given(context).filter(start::isAfter).orElse(start);
  }

  private static Instant hoursAgo(Context context, int hours) {
    long start = context.clock().millis() - Duration.ofHours(hours).toMillis();
    return Instant.ofEpochMilli(hours == 0 ? 0 : Math.max(0, start));
  }

  /** The peer wrote local time with no zone. Reading it early repeats some hours and loses none. */
  private static Optional<Instant> peersLastHarvest(Host host) {
    Context context = host.context();
    Path state = context.get(Keys.STATE_DIR).resolve("state.json");
    if (!Files.exists(state)) {
      return Optional.empty();
    }
    try {
      Node projects = Json.parse(Files.readAllBytes(state)).get("last_harvest");
      Node last = projects.get(context.project().toString());
      if (!last.isPresent() && Files.exists(context.project())) {
        last = projects.get(context.project().toRealPath().toString());
      }
      if (last.text().isEmpty()) {
        return Optional.empty();
      }
      long millis = LocalDateTime.parse(last.text()).toInstant(EARLIEST_ZONE).toEpochMilli();
      return millis > context.clock().millis()
          ? Optional.empty()
          : Optional.of(Instant.ofEpochMilli(millis));
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      host.warn("last_harvest in " + state + " could not be read; this is taken as a first night");
      return Optional.empty();
    }
  }
}
