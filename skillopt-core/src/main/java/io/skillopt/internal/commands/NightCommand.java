package io.skillopt.internal.commands;

import io.skillopt.api.backend.Request;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.peer.RunJson;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.report.Summary;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a night for {@code run}, {@code dry-run} and {@code prune}, and words its ending. */
public final class NightCommand {
  static final String TASKS_FILE = "tasksFile";
  static final String SHOW_PROMPTS = "showPrompts";
  private static final int WAITING = 3;

  private NightCommand() {}

  static Result run(Host host, Arguments arguments, Night.Mode mode)
      throws IOException, InterruptedException {
    Nights nights = new Nights(host);
    Optional<TasksFile> file = tasksPath(host, arguments).map(nights::tasks);
    return arguments.flag(SHOW_PROMPTS)
        ? prompts(nights.firstRequests(file))
        : result(mode, nights.run(mode, file), file);
  }

  static Optional<Path> tasksPath(Host host, Arguments arguments) {
    return arguments.find(TASKS_FILE).map(typed -> host.typedPath(typed.toString()));
  }

  /** Returns how a night ended, for programs and for people. */
  public static Result result(Night.Mode mode, Night.Ending ending, Optional<TasksFile> file) {
    if (!ending.waiting().isEmpty()) {
      boolean offers =
          mode != Night.Mode.DRY_RUN && file.isEmpty() && !ending.report().trials().isEmpty();
      return waiting(
          ending.waiting(),
          offers
              ? "The offers are ready, and `skillopt review` shows them. These answers are for the gate.\n"
              : "");
    }
    Map<String, @Nullable Object> data = RunJson.of(ending.report());
    file.ifPresent(
        tasks ->
            data.putAll(
                Map.of("tasks_file", tasks.path().toString(), "tasks_reviewed", tasks.reviewed())));
    return finished(mode, ending, data);
  }

  static Result waiting(Map<String, Object> where, String remark) {
    String text =
        where.entrySet().stream()
            .map(entry -> "  " + entry.getKey() + ": " + entry.getValue() + "\n")
            .collect(Collectors.joining());
    return Result.of(
            where, "Waiting for answers. Write them, then repeat this command.\n" + text + remark)
        .withExitCode(WAITING);
  }

  private static Result finished(
      Night.Mode mode, Night.Ending ending, Map<String, @Nullable Object> data) {
    NightReport report = ending.report();
    data.put("staging_dir", ending.staging().map(Path::toString).orElse(""));
    data.put(
        "staged_skills",
        report.trials().stream()
            .filter(trial -> ending.staging().isPresent() && trial.isKept())
            .flatMap(trial -> trial.patches().stream())
            .map(Patch::target)
            .filter(target -> target.kind() == Target.Kind.OWN_SKILL)
            .map(Target::name)
            .distinct()
            .toList());
    data.put("adopted", ending.adopted());
    String text = Summary.text(report).stripTrailing() + "\n" + next(mode, ending);
    if (report.failure().isEmpty()) {
      return Result.of(data, text);
    }

    data.putAll(Map.of("ok", false, "error", "backend_failed", "message", report.failure()));
    return Result.of(data, text).withExitCode(1);
  }

  private static String next(Night.Mode mode, Night.Ending ending) {
    if (mode == Night.Mode.DRY_RUN) {
      return "\nThis was a dry run: nothing was staged.\n";
    }
    String where =
        ending
            .staging()
            .map(folder -> "\nReport: " + folder.resolve("report.md") + "\n")
            .orElse("");
    List<Trial> trials = ending.report().trials();
    if (ending.adopted()) {
      return where + "The accepted rules are live; `skillopt rollback` undoes that.\n";
    }
    if (trials.stream().anyMatch(Trial::isKept)) {
      return where + "Next: `skillopt review`, or `skillopt diff` and then `skillopt adopt`.\n";
    }
    return trials.stream().anyMatch(Trial::isOffered)
        ? where + "Next: `skillopt review`, or `skillopt adopt --rule ID`.\n"
        : where;
  }

  private static Result prompts(List<Request> requests) {
    StringBuilder text =
        new StringBuilder(
            "Nothing was sent. A real backend's first requests: " + requests.size() + ".\n");
    for (Request request : requests) {
      text.append("\n===== ").append(request.purpose()).append(" =====\n");
      request.system().ifPresent(system -> text.append(system).append("\n-----\n"));
      text.append(request.prompt().stripTrailing()).append('\n');
    }
    List<Map<String, @Nullable Object>> prompts =
        requests.stream()
            .map(
                request ->
                    Json.object(
                        "purpose",
                        request.purpose(),
                        "system",
                        request.system().orElse(""),
                        "prompt",
                        request.prompt(),
                        "tools",
                        request.tools()))
            .toList();
    return Result.of(Json.object("sent", false, "prompts", prompts), text.toString());
  }
}
