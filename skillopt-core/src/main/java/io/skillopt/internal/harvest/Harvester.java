package io.skillopt.internal.harvest;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.settings.HarvestOptions;
import io.skillopt.internal.store.Cursor;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.internal.store.StateFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one way from the sources to the rest of the product. All that leaves here is redacted. */
public final class Harvester {
  private static final int SESSIONS_PER_TASK = 3;
  private static final int SESSIONS_A_NIGHT = 1000;

  private static final int SESSIONS_WITH_STEPS = 300;

  private final Workspace workspace;
  private final HarvestOptions options;
  private final Map<String, SessionSource> sources;
  private final Set<String> given;
  private final List<String> replayOpenings;
  private final Window window;

  /**
   * Reads from these sources, in order.
   *
   * @param given the sources that an embedder gave for this very project
   * @param replayOpenings how the prompts of programs that replay tasks start
   */
  public Harvester(
      Workspace workspace,
      HarvestOptions options,
      Map<String, SessionSource> sources,
      Set<String> given,
      List<String> replayOpenings) {
    this.given = given;
    this.workspace = workspace;
    this.options = options;
    this.sources = sources;
    this.replayOpenings = replayOpenings;
    window = new Window(options, workspace.now());
  }

  /**
   * Returns what is new since the last commit in a folder. It writes nothing.
   *
   * @param readBefore up to when another program had read, for a first night
   * @param until no turn that began later is read
   */
  public Intake intake(StateFolder state, Supplier<Optional<Instant>> readBefore, Instant until)
      throws IOException {
    Optional<Cursor> stored = Cursor.read(state);
    Instant since = window.ofNight(stored.map(Cursor::since).or(readBefore));
    Filters filters = new Filters(workspace, options, replayOpenings, since, until);
    Cursor cursor = stored.orElse(Cursor.empty(state, since)).under(since, filters.mark());
    return read(filters, options.maxSessions().orElse(SESSIONS_A_NIGHT), cursor, true, false);
  }

  /** Returns sessions to export, read before or not, of any age unless a window was asked for. */
  public Intake all() {
    return read(since(window.given().orElse(Instant.EPOCH)), sampleSize(), null, true, false);
  }

  /** Like {@link #all}, to show: no cap unless one was given, and automation keeps its place. */
  public Intake listing(boolean withSteps) {
    return read(
        since(window.given().orElse(Instant.EPOCH)),
        options.maxSessions().orElse(Integer.MAX_VALUE),
        null,
        false,
        withSteps && options.readSteps());
  }

  /** Returns the sessions of the last {@code lookback_hours}, newest first. */
  public List<SessionDigest> recent() {
    return read(since(window.usual()), sampleSize(), null, true, false).sessions().stream()
        .map(NewSession::session)
        .toList();
  }

  public boolean readsSteps() {
    return options.readSteps();
  }

  /**
   * Returns the steps of the newest sessions of any age, oldest first, or none unless they are
   * switched on.
   */
  public List<SessionSteps> steps() {
    return steps(Instant.EPOCH);
  }

  /** Like {@link #steps()}, for the sessions that have been active since a time. */
  public List<SessionSteps> steps(Instant start) {
    List<SessionSteps> steps =
        new ArrayList<>(
            options.readSteps()
                ? read(since(start), SESSIONS_WITH_STEPS, null, true, true).steps()
                : List.of());
    Collections.reverse(steps);
    return steps;
  }

  /** Returns the source whose agent an intake's rules are for. */
  public String agentOf(Intake intake) {
    return options.firstSourceOnly() && !intake.sessions().isEmpty()
        ? intake.sessions().get(0).source()
        : sources.keySet().iterator().next();
  }

  /**
   * Returns the sources whose agents take rules, given the one that {@link #agentOf} named.
   * Recorded turns are that one's.
   */
  public List<String> agents(String first) {
    return options.firstSourceOnly()
        ? List.of(first)
        : Stream.concat(
                Stream.of(first),
                sources.keySet().stream().filter(name -> !name.equals(RecordedSessions.SOURCE)))
            .distinct()
            .toList();
  }

  private Filters since(Instant start) {
    return new Filters(workspace, options, replayOpenings, start, Instant.MAX);
  }

  private int sampleSize() {
    return options
        .maxSessions()
        .orElse((int) Math.min((long) SESSIONS_PER_TASK * options.maxTasks(), Integer.MAX_VALUE));
  }

  private Intake read(
      Filters filters,
      int cap,
      @Nullable Cursor cursor,
      boolean automationYields,
      boolean withSteps) {
    Shortlist shortlist = new Shortlist(cap, cursor != null);
    Map<String, SourceReader> readings = new LinkedHashMap<>();
    for (Map.Entry<String, SessionSource> source : sources.entrySet()) {
      if (options.firstSourceOnly() && !shortlist.newestFirst().isEmpty()) {
        break;
      }
      SourceReader reading =
          new SourceReader(
              source.getKey(),
              given.contains(source.getKey()),
              filters,
              shortlist,
              cursor,
              automationYields,
              withSteps);
      readings.put(source.getKey(), reading);

      reading.run(source.getValue(), workspace);
    }
    List<Warning> skipped = new ArrayList<>();
    Map<String, Set<String>> settled = new HashMap<>();
    Map<String, List<Step>> steps = new HashMap<>();
    for (Map.Entry<String, SourceReader> reading : readings.entrySet()) {
      steps.putAll(reading.getValue().steps());
      skipped.addAll(reading.getValue().warnings());
      settled.put(reading.getKey(), reading.getValue().settledFiles());
    }
    // With auto, a missing store is news only if no store was found.
    List<Warning> missing =
        skipped.stream().filter(warning -> warning.code().equals(Warning.NO_STORE)).toList();
    if (options.firstSourceOnly() && missing.size() < readings.size()) {
      skipped.removeAll(missing);
    }
    return new Intake(
        shortlist.newestFirst(), skipped, shortlist.isCapped(), cursor, settled, steps);
  }
}
