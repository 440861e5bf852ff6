package io.skillopt.internal.schedule;

import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.io.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** What a project's schedule keeps in its state folder. */
record JobFiles(Host host) {
  static final int MAX_LOG_BYTES = 512 * 1024;

  /** What a job's script writes, with no exit code until the night ends. */
  static final String OUTCOME_TEMPLATE =
      "{\"format\": \"skillopt.last-run\", \"version\": 1, \"started\": \"%s\", \"pid\": %s,"
          + " \"exit_code\": %s}";

  /** That an entry was installed: under which mark, and when. */
  record Scheduled(String id, Instant since) {}

  record LastRun(Instant started, long pid, Optional<Integer> exitCode) {}

  /** Returns the project's mark, which is the one the peer gives it. */
  String id() {
    return Hashes.sha256(host.context().project().toString());
  }

  Path log() {
    return host.stateDir().resolve("cron.log");
  }

  Path outcome() {
    return host.stateDir().resolve("last-run.json");
  }

  Optional<Scheduled> scheduled() throws IOException {
    return schedule()
        .read(
            root -> new Scheduled(root.get("id").text(), Instant.parse(root.get("since").text())),
            host::warn);
  }

  void markScheduled() throws IOException {
    schedule().write(Json.object("id", id(), "since", host.context().clock().instant()));
  }

  void markUnscheduled() throws IOException {
    Files.deleteIfExists(schedule().path());
    Files.deleteIfExists(outcome());
  }

  Optional<LastRun> lastRun() throws IOException {
    return new StoredFile(outcome(), "skillopt.last-run", 1)
        .read(
            root ->
                new LastRun(
                    Instant.parse(root.get("started").text()),
                    root.get("pid").number().longValue(),
                    Optional.of(root.get("exit_code"))
                        .filter(Node::isPresent)
                        .map(code -> code.number().intValue())),
            host::warn);
  }

  private StoredFile schedule() {
    return new StoredFile(host.stateDir().resolve("schedule.json"), "skillopt.schedule", 1);
  }
}
