package io.skillopt.internal.schedule;

import io.skillopt.api.Context;
import io.skillopt.internal.store.Binding;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.internal.store.StoredFile;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** What a project's schedule keeps in its state folder. */
public record JobFiles(Context context, StateFolder state) {
  static final int MAX_LOG_BYTES = 512 * 1024;

  /** What a job's script writes, with no exit code until the night ends. */
  static final String OUTCOME_TEMPLATE =
      "{\"format\": \"skillopt.last-run\", \"version\": 1, \"started\": \"%s\", \"pid\": %s,"
          + " \"exit_code\": %s}";

  /** That an entry was installed: under which mark, and when. */
  public record Scheduled(String id, Instant since) {}

  public record LastRun(Instant started, long pid, Optional<Integer> exitCode) {}

  /** Returns the project's mark, which is the one the peer gives it. */
  String id() {
    return Hashes.sha256(context.project().toString());
  }

  /** Returns the marks that the project's entry may bear, as it may have had another path. */
  Set<String> ids() throws IOException {
    Set<String> ids = new LinkedHashSet<>();
    scheduled().ifPresent(scheduled -> ids.add(scheduled.id()));
    ids.add(id());
    ids.add(Hashes.sha256(RealPaths.of(context.project()).toString()));
    return ids;
  }

  /** Returns when a job at this time of day next runs. */
  public ZonedDateTime next(LocalTime time) {
    ZonedDateTime now = ZonedDateTime.now(context.clock());
    ZonedDateTime today = now.with(time);
    return today.isAfter(now) ? today : now.plusDays(1).with(time);
  }

  public Path log() {
    return state.path().resolve("cron.log");
  }

  Path outcome() {
    return state.path().resolve("last-run.json");
  }

  /** Returns the file with the local time of the last start, in minutes, for a script to read. */
  Path lastStart() {
    return state.path().resolve("last-start");
  }

  public Optional<Scheduled> scheduled() throws IOException {
    return schedule().read(new Binding<>(Scheduled.class)::read);
  }

  public void markScheduled(Instant since) throws IOException {
    schedule().write(Json.object("id", id(), "since", since));
  }

  public void markUnscheduled() throws IOException {
    Files.deleteIfExists(schedule().path());
    Files.deleteIfExists(outcome());
    Files.deleteIfExists(lastStart());
  }

  public Optional<LastRun> lastRun() throws IOException {
    return state
        .file("last-run.json", "skillopt.last-run", 1)
        .read(new Binding<>(LastRun.class)::read);
  }

  private StoredFile schedule() {
    return state.file("schedule.json", "skillopt.schedule", 1);
  }
}
