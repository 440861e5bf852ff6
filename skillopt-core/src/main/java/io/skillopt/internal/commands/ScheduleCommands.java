package io.skillopt.internal.commands;

import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Schedules;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** {@code schedule} and {@code unschedule}. */
public final class ScheduleCommands {
  private ScheduleCommands() {}

  public static List<Operation> all(Host host) {
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_schedule",
                    Operation.CHANGES,
                    "Runs a night every day, with this call's settings.")
                .example("skillopt schedule --backend claude")
                .example(
                    "skillopt schedule --hour 2 --backend openai --api-key-file ~/.keys/openai"),
            List.of(
                Parameter.integer("hour", "Local hour; 3 by default."),
                Parameter.integer("minute", "Minute; 17 by default."),
                Parameter.text("tasksFile", "A reviewed tasks file to run every night.")
                    .operatorOnly(),
                HostOperations.BACKEND,
                HostOperations.SOURCE),
            ScheduleCommands::schedule),
        HostOperations.bind(
            host,
            Operation.builder("skillopt_unschedule", Operation.CHANGES, "Stops the nightly run.")
                .example("skillopt unschedule")
                .example("skillopt unschedule --all"),
            List.of(Parameter.flag("all", "Remove every project's entry.").operatorOnly()),
            ScheduleCommands::unschedule));
  }

  private static Result schedule(Host host, Arguments arguments)
      throws IOException, InterruptedException {
    Schedules.Installed job =
        Schedules.schedule(
            host,
            given(arguments, "hour"),
            given(arguments, "minute"),
            Optional.of(arguments.text("tasksFile"))
                .filter(file -> !file.isEmpty())
                .map(host::typedPath));
    String project = host.context().project().toString();
    String next = ScheduleStatus.next(host, job.time());
    String log = host.jobFiles().log().toString();
    List<String> lines = new ArrayList<>();
    job.warnings().forEach(warning -> lines.add("Warning: " + warning));
    lines.add(
        "Scheduled " + project + " for " + job.time() + " every day. Next run: " + next + ".");
    if (job.replacedPeers()) {
      lines.add("This replaces the entry of the Python SkillOpt-Sleep.");
    }
    lines.add(
        job.autoAdopt()
            ? "Rules that pass the gate are adopted without asking."
            : "Proposals wait for skillopt adopt.");
    lines.add("Log: " + log);
    return Result.of(
        Json.object(
            "ok",
            true,
            "scheduled",
            true,
            "project",
            project,
            "hour",
            job.time().getHour(),
            "minute",
            job.time().getMinute(),
            "next_run",
            next,
            "entry",
            job.entry(),
            "auto_adopt",
            job.autoAdopt(),
            "log",
            log,
            "warnings",
            job.warnings()),
        String.join("\n", lines));
  }

  private static OptionalInt given(Arguments arguments, String name) {
    return arguments.find(name).isPresent()
        ? OptionalInt.of(arguments.integer(name, 0))
        : OptionalInt.empty();
  }

  private static Result unschedule(Host host, Arguments arguments)
      throws IOException, InterruptedException {
    boolean all = arguments.flag("all") || host.context().get(Keys.UNSCHEDULE_ALL);
    int removed = Schedules.unschedule(host, all);
    String text =
        removed == 0
            ? "Nothing was scheduled."
            : all
                ? "Unscheduled every project: " + removed + "."
                : "Unscheduled " + host.context().project() + ".";
    return Result.of(Json.object("ok", true, "removed", removed), text);
  }
}
