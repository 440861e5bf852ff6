package io.skillopt.internal.harvest;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one way from the sources to the rest of the product. All that leaves here is redacted. */
public final class Harvester {
  private static final int SESSIONS_PER_TASK = 3;

  private Harvester() {}

  /** Returns what is new since the last commit in {@code dir}. It writes nothing. */
  public static Intake intake(Host host, Path dir) throws IOException {
    Optional<Cursor> stored = Cursor.read(dir, host::warn);
    Instant since = Window.ofNight(host, stored.map(Cursor::since));
    Filters filters = new Filters(host.context(), since);
    Cursor cursor = stored.orElse(Cursor.empty(dir, since)).under(since, filters.mark());
    return read(host, filters, nightlyCap(host.context()), cursor, true);
  }

  /** Returns sessions to mine, read before or not, of any age unless a window was asked for. */
  public static Intake all(Host host) {
    return read(host, anyAge(host.context()), nightlyCap(host.context()), null, true);
  }

  /** Like {@link #all}, to show: no cap unless one was given, and automation keeps its place. */
  public static Intake listing(Host host) {
    int cap = host.context().find(Keys.MAX_SESSIONS).orElse(Integer.MAX_VALUE);
    return read(host, anyAge(host.context()), cap, null, false);
  }

  /** Returns the sessions of the last {@code lookback_hours}, newest first. */
  public static List<SessionDigest> recent(Host host) {
    Context context = host.context();
    Intake intake =
        read(host, new Filters(context, Window.usual(context)), nightlyCap(context), null, true);
    return intake.sessions().stream().map(Fresh::session).toList();
  }

  private static Filters anyAge(Context context) {
    return new Filters(context, Window.given(context).orElse(Instant.EPOCH));
  }

  private static int nightlyCap(Context context) {
    long usual = (long) SESSIONS_PER_TASK * context.get(Keys.MAX_TASKS);
    return context.find(Keys.MAX_SESSIONS).orElse((int) Math.min(usual, Integer.MAX_VALUE));
  }

  private static Intake read(
      Host host, Filters filters, int cap, @Nullable Cursor cursor, boolean automationYields) {
    Shortlist shortlist = new Shortlist(cap);
    Map<String, Reading> readings = new LinkedHashMap<>();
    for (Host.Named<SessionSource> source : host.sources()) {
      if (host.firstSourceOnly() && !shortlist.newestFirst().isEmpty()) {
        break;
      }
      Reading reading = new Reading(source.name(), filters, shortlist, cursor, automationYields);
      if (readings.putIfAbsent(source.name(), reading) == null) {
        host.progress("Reading " + source.name() + " sessions");
        reading.run(source.plugin(), host);
      }
    }
    List<Warning> skipped = new ArrayList<>();
    Map<String, Set<String>> settled = new HashMap<>();
    for (Map.Entry<String, Reading> reading : readings.entrySet()) {
      skipped.addAll(reading.getValue().warnings());
      settled.put(reading.getKey(), reading.getValue().settledFiles());
    }
    // With auto, a missing store is news only if no store was found.
    List<Warning> missing =
        skipped.stream().filter(warning -> warning.code().equals(Warning.NO_STORE)).toList();
    if (host.firstSourceOnly() && missing.size() < readings.size()) {
      skipped.removeAll(missing);
    }
    List<Candidate> taken = shortlist.newestFirst();
    List<Fresh> sessions = taken.stream().map(Candidate::fresh).toList();
    return new Intake(
        sessions,
        skipped,
        shortlist.isCapped(),
        cursor,
        cursor == null ? null : cursor.plus(settled, taken));
  }
}
