package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.schedule.CheckedBackends;
import io.skillopt.internal.schedule.Job;
import io.skillopt.internal.schedule.JobFiles;
import io.skillopt.internal.schedule.Move;
import io.skillopt.internal.schedule.Scheduler;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.FileLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Installs, moves and removes a project's nightly job. */
public final class Schedules {
  private static final LocalTime DEFAULT_TIME = LocalTime.of(3, 17);
  private static final Pattern PEERS_BACKEND = Pattern.compile("--backend[ =]'?([\\w-]+)");

  /**
   * A job that is now in place.
   *
   * @param entry its text in the scheduler
   * @param replacedPeers whether it took the place of the peer's entry
   */
  public record Installed(
      LocalTime time,
      String entry,
      boolean autoAdopt,
      boolean replacedPeers,
      List<String> warnings) {}

  private Schedules() {}

  /**
   * Adds the project's job with the host's settings, or replaces it.
   *
   * @throws SkilloptException if a night would not have the endpoint and credential of the day
   */
  public static Installed schedule(
      Host given, OptionalInt hour, OptionalInt minute, Optional<Path> tasksFile)
      throws IOException, InterruptedException {
    if (!Files.isDirectory(given.context().project())) {
      throw SkilloptException.refused(
          "invalid_project", "the project " + given.context().project() + " is not a folder");
    }
    JobFiles files = given.jobFiles();
    Scheduler scheduler = Scheduler.of(files);
    Optional<Scheduler.Entry> peers = scheduler.find().filter(Scheduler.Entry::peers);
    LocalTime usual = peers.flatMap(Scheduler.Entry::time).orElse(DEFAULT_TIME);
    LocalTime time =
        LocalTime.of(
            upTo(23, "hour", hour.orElse(usual.getHour())),
            upTo(59, "minute", minute.orElse(usual.getMinute())));
    try (Host host = given.with(carriedOver(given, peers))) {
      ScheduleCheck check = new ScheduleCheck(host);
      Job job =
          Job.of(
              host.context(),
              host.settings(),
              host.plugins().schema(),
              runArguments(tasksFile),
              check.variables());
      List<String> warnings = new ArrayList<>(check.verify(job));
      warnings.addAll(job.warnings());
      scheduler.caveat().ifPresent(warnings::add);
      boolean autoAdopt = host.context().get(Keys.AUTO_ADOPT);
      if (!autoAdopt && peers.filter(old -> old.command().contains("--auto-adopt")).isPresent()) {
        warnings.add("the old entry had --auto-adopt; give that flag again if you still want it");
      }
      return exclusively(
          host,
          () -> {
            String entry = scheduler.install(CheckedBackends.only(check.backends(), job), time);
            files.markScheduled(host.context().clock().instant());
            return new Installed(time, entry, autoAdopt, peers.isPresent(), warnings);
          });
    }
  }

  /** Removes the project's job, or every project's, and returns how many there were. */
  public static int unschedule(Host host, boolean all) throws IOException, InterruptedException {
    JobFiles files = host.jobFiles();
    return exclusively(
        host,
        () -> {
          int removed = Scheduler.of(files).remove(all);
          files.markUnscheduled();
          return removed;
        });
  }

  /**
   * Points the job of a project that has moved at the host's project, with the same time and
   * settings. Its state folder must already be at the new place. After a failure it may be called
   * again.
   *
   * @return whether the project was scheduled
   * @throws SkilloptException if the scheduler cannot be read or written
   */
  public static boolean followMove(Host host, Path oldProject, Path oldStateFolder)
      throws IOException, InterruptedException {
    JobFiles files = host.jobFiles();
    return exclusively(
        host,
        () -> {
          boolean moved = Scheduler.of(files).follow(new Move(files, oldProject, oldStateFolder));
          Optional<JobFiles.Scheduled> scheduled = files.scheduled();
          if (scheduled.isPresent()) {
            files.markScheduled(scheduled.get().since());
          }
          return moved;
        });
  }

  /** All of a user's projects share one crontab, which can only be replaced whole. */
  private static <T> T exclusively(Host host, FileLocks.Work<T, InterruptedException> work)
      throws IOException, InterruptedException {
    return FileLocks.holding(
        host.context().get(Keys.STATE_DIR).resolve("schedule.lock"), "scheduler_failed", work);
  }

  /** The peer's entry names a backend, which stays unless the user has chosen one since. */
  private static Map<String, String> carriedOver(Host host, Optional<Scheduler.Entry> peers) {
    return peers
        .filter(entry -> host.settings().origin(Keys.BACKEND).equals("default"))
        .flatMap(entry -> PEERS_BACKEND.matcher(entry.command()).results().findFirst())
        .map(backend -> Map.of(Keys.BACKEND.key(), backend.group(1)))
        .orElse(Map.of());
  }

  private static List<String> runArguments(Optional<Path> tasksFile) {
    if (tasksFile.isPresent() && !Files.isRegularFile(tasksFile.get())) {
      throw SkilloptException.refused(
          "invalid_argument", "there is no tasks file at " + tasksFile.get());
    }
    return tasksFile.map(file -> List.of("--tasks-file", file.toString())).orElse(List.of());
  }

  private static int upTo(int max, String name, int value) {
    if (value < 0 || value > max) {
      throw SkilloptException.refused(
          "invalid_argument", name + " must be from 0 to " + max + ", not " + value);
    }
    return value;
  }
}
