package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.ScheduleCheck;
import io.skillopt.internal.schedule.Job;
import io.skillopt.internal.schedule.JobFiles;
import io.skillopt.internal.schedule.Scheduler;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.FileLocks;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code schedule} and {@code unschedule}. */
public final class ScheduleCommands {
  private static final LocalTime DEFAULT_TIME = LocalTime.of(3, 17);
  private static final Pattern PEERS_BACKEND = Pattern.compile("--backend[ =]'?([\\w-]+)");

  private ScheduleCommands() {}

  public static List<Operation> all(Host host) {
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_schedule",
                    Operation.CHANGES,
                    "Run a night for this project every day. Replaces the project's entry in cron or"
                        + " Task Scheduler, and keeps this call's settings.")
                .example("skillopt schedule --backend claude")
                .example(
                    "skillopt schedule --hour 2 --backend openai --api-key-file ~/.keys/openai"),
            List.of(
                Parameter.integer("hour", "The hour in local time, 0 to 23; 3 by default."),
                Parameter.integer("minute", "The minute, 0 to 59; 17 by default."),
                Parameter.text("tasksFile", "A reviewed tasks file to run every night.")
                    .operatorOnly(),
                HostOperations.BACKEND,
                HostOperations.SOURCE),
            (forCall, arguments) -> exclusively(forCall, arguments, ScheduleCommands::schedule)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_unschedule", Operation.CHANGES, "Stop this project's nightly run.")
                .example("skillopt unschedule")
                .example("skillopt unschedule --all"),
            List.of(Parameter.flag("all", "Remove every project's entry.").operatorOnly()),
            (forCall, arguments) -> exclusively(forCall, arguments, ScheduleCommands::unschedule)));
  }

  /** All of a user's projects share one crontab, which can only be replaced whole. */
  private static Result exclusively(Host host, Arguments arguments, HostOperations.Work work)
      throws IOException, InterruptedException {
    return FileLocks.holding(
        host.context().get(Keys.STATE_DIR).resolve("schedule.lock"),
        "scheduler_failed",
        () -> work.run(host, arguments));
  }

  private static Result schedule(Host given, Arguments arguments)
      throws IOException, InterruptedException {
    if (!Files.isDirectory(given.context().project())) {
      throw SkilloptException.refused(
          "invalid_project", "the project " + given.context().project() + " is not a folder");
    }
    Optional<Scheduler.Entry> peers =
        Scheduler.of(given.jobFiles()).find().filter(Scheduler.Entry::peers);
    LocalTime usual = peers.flatMap(Scheduler.Entry::time).orElse(DEFAULT_TIME);
    LocalTime time =
        LocalTime.of(
            upTo(23, "hour", arguments.integer("hour", usual.getHour())),
            upTo(59, "minute", arguments.integer("minute", usual.getMinute())));
    try (Host host = given.with(carriedOver(given, peers))) {
      Job job =
          Job.of(
              host.context(),
              host.settings(),
              host.plugins().schema(),
              runArguments(host, arguments));
      Scheduler scheduler = Scheduler.of(host.jobFiles());
      List<String> warnings = new ArrayList<>(ScheduleCheck.problems(host, job));
      warnings.addAll(job.warnings());
      scheduler.caveat().ifPresent(warnings::add);
      String entry = scheduler.install(job, time);
      JobFiles files = host.jobFiles();
      files.markScheduled();

      boolean autoAdopt = host.context().get(Keys.AUTO_ADOPT);
      if (!autoAdopt && peers.filter(old -> old.command().contains("--auto-adopt")).isPresent()) {
        warnings.add("the old entry had --auto-adopt; give that flag again if you still want it");
      }
      String next = ScheduleStatus.next(host, time);
      List<String> lines = new ArrayList<>();
      warnings.forEach(warning -> lines.add("Warning: " + warning));
      lines.add(
          "Scheduled "
              + host.context().project()
              + " for "
              + time
              + " every day. Next run: "
              + next
              + ".");
      peers.ifPresent(old -> lines.add("This replaces the entry of the Python SkillOpt-Sleep."));
      lines.add(
          autoAdopt
              ? "Rules that pass the gate are adopted without asking."
              : "Proposals wait for skillopt adopt.");
      lines.add("Log: " + files.log());
      return Result.of(
          Json.object(
              "ok",
              true,
              "scheduled",
              true,
              "project",
              host.context().project().toString(),
              "hour",
              time.getHour(),
              "minute",
              time.getMinute(),
              "next_run",
              next,
              "entry",
              entry,
              "auto_adopt",
              autoAdopt,
              "log",
              files.log().toString(),
              "warnings",
              warnings),
          String.join("\n", lines));
    }
  }

  /** The peer's entry names a backend, which stays unless the user has chosen one since. */
  private static Map<String, String> carriedOver(Host host, Optional<Scheduler.Entry> peers) {
    return peers
        .filter(entry -> host.settings().origin(Keys.BACKEND).equals("default"))
        .flatMap(entry -> PEERS_BACKEND.matcher(entry.command()).results().findFirst())
        .map(backend -> Map.of(Keys.BACKEND.key(), backend.group(1)))
        .orElse(Map.of());
  }

  private static List<String> runArguments(Host host, Arguments arguments) {
    if (arguments.text("tasksFile").isEmpty()) {
      return List.of();
    }
    Path file =
        RealPaths.absolute(
            Path.of(arguments.text("tasksFile")), host.context().home(), host.workingDirectory());
    if (!Files.isRegularFile(file)) {
      throw SkilloptException.refused("invalid_argument", "there is no tasks file at " + file);
    }
    return List.of("--tasks-file", file.toString());
  }

  private static int upTo(int max, String name, int value) {
    if (value < 0 || value > max) {
      throw SkilloptException.refused(
          "invalid_argument", name + " must be from 0 to " + max + ", not " + value);
    }
    return value;
  }

  private static Result unschedule(Host host, Arguments arguments)
      throws IOException, InterruptedException {
    boolean all = arguments.flag("all") || host.context().get(Keys.UNSCHEDULE_ALL);
    int removed = Scheduler.of(host.jobFiles()).remove(all);
    host.jobFiles().markUnscheduled();
    String text =
        removed == 0
            ? "Nothing was scheduled."
            : all
                ? "Unscheduled every project: " + removed + "."
                : "Unscheduled " + host.context().project() + ".";
    return Result.of(Json.object("ok", true, "removed", removed), text);
  }
}
