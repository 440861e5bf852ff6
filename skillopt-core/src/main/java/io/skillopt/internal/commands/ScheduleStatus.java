package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.schedule.JobFiles;
import io.skillopt.internal.schedule.Scheduler;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The schedule's part of {@code status}. */
public final class ScheduleStatus {
  private static final int WAITING_FOR_ANSWERS = 3;

  private ScheduleStatus() {}

  /**
   * Returns {@code scheduled}, {@code next_run}, {@code last_run} and a {@code summary} for people.
   * The scheduler is asked only if this project was scheduled here or has the peer's log.
   */
  public static Map<String, @Nullable Object> of(Host host)
      throws IOException, InterruptedException {
    JobFiles files = host.jobFiles();
    Map<String, @Nullable Object> status =
        Json.object("scheduled", false, "next_run", null, "last_run", null);
    List<String> summary = new ArrayList<>();
    boolean ours = files.scheduled().isPresent();
    try {
      Optional<Scheduler.Entry> entry =
          ours || Files.exists(host.context().project().resolve(".skillopt-sleep/cron.log"))
              ? Scheduler.of(files).find()
              : Optional.empty();
      Optional<String> next = entry.flatMap(Scheduler.Entry::time).map(time -> next(host, time));
      status.put("scheduled", entry.isPresent());
      status.put("next_run", next.orElse(null));
      summary.add(
          entry.isPresent()
              ? next.map(time -> "Next run: " + time + ".").orElse("Scheduled.")
              : ours ? "Not scheduled: its entry has been removed." : "Not scheduled.");
      if (entry.filter(Scheduler.Entry::peers).isPresent()) {
        summary.add("The entry runs the Python SkillOpt-Sleep; skillopt schedule takes it over.");
      } else if (entry.filter(found -> !found.makesUp()).isPresent()) {
        summary.add(
            "The entry skips a night that the machine sleeps through, and may lack the backend's variables; run skillopt schedule again.");
      }
    } catch (SkilloptException e) {
      status.put("scheduled", ours);
      summary.add("Cannot read the schedule: " + e.getMessage() + ".");
    }
    files.lastRun().ifPresent(run -> status.put("last_run", describe(run, files.log(), summary)));
    status.put("summary", String.join(" ", summary));
    return status;
  }

  private static Map<String, @Nullable Object> describe(
      JobFiles.LastRun run, Path log, List<String> summary) {
    // A process that began after the run did is another one with the same id.
    boolean running =
        run.exitCode().isEmpty()
            && ProcessHandle.of(run.pid())
                .flatMap(process -> process.info().startInstant())
                .filter(start -> start.isBefore(run.started().plusSeconds(60)))
                .isPresent();
    boolean failed =
        run.exitCode().map(code -> code != 0 && code != WAITING_FOR_ANSWERS).orElse(!running);
    if (failed) {
      String how = run.exitCode().map(code -> "exit " + code).orElse("it was cut short");
      summary.add(
          "The last scheduled run, at " + run.started() + ", failed (" + how + "); see " + log);
    } else if (running) {
      summary.add("A scheduled run has been going since " + run.started() + ".");
    } else {
      summary.add("The last scheduled run was at " + run.started() + ".");
    }
    return Json.object(
        "started", run.started().toString(),
        "exit_code", run.exitCode().orElse(null),
        "running", running,
        "failed", failed,
        "log", log.toString());
  }

  static String next(Host host, LocalTime time) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(host.jobFiles().next(time));
  }
}
