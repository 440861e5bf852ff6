package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.config.Places;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.report.Summary;
import io.skillopt.internal.tasks.TasksFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a night for {@code run}, {@code dry-run} and {@code prune}, and words its ending. */
final class NightCommand {
  static final String TASKS_FILE = "tasksFile";
  static final String SHOW_PROMPTS = "showPrompts";

  private static final int WAITING = 3;

  private NightCommand() {}

  static Result run(Host host, Arguments arguments, Night.Mode mode)
      throws IOException, InterruptedException {
    Optional<Path> path = tasksPath(host, arguments);
    Optional<TasksFile> file = path.map(found -> TasksFile.read(host, found));
    Optional<Path> skill =
        file.flatMap(TasksFile::targetSkillPath)
            .filter(named -> !host.explicitSettings().containsKey(Keys.TARGET_SKILL_PATH.key()));
    try (Host withSkill =
        skill.isEmpty()
            ? null
            : host.with(
                Map.of(Keys.TARGET_SKILL_PATH.key(), host.context().resolve(skill.get())))) {
      Host chosen = withSkill == null ? host : withSkill;
      if (arguments.flag(SHOW_PROMPTS)) {
        List<Request> shown = new ArrayList<>();
        new Night(chosen, Calls.showing(chosen, shown), mode, file).run();
        return prompts(shown);
      }
      file.ifPresent(tasks -> requireReviewed(chosen, tasks));
      Night.Ending ending = new Night(chosen, Calls.open(chosen), mode, file).run();
      if (!ending.waiting().isEmpty()) {
        return waiting(ending.waiting());
      }
      Map<String, @Nullable Object> data = RunJson.of(ending.report());
      path.ifPresent(
          found ->
              data.putAll(
                  Map.of(
                      "tasks_file",
                      found.toString(),
                      "tasks_reviewed",
                      file.orElseThrow().reviewed())));
      return finished(mode, ending, data);
    }
  }

  static Optional<Path> tasksPath(Host host, Arguments arguments) {
    return arguments
        .find(TASKS_FILE)
        .map(
            typed ->
                Places.absolute(
                    Path.of(typed.toString()), host.context().home(), host.workingDirectory()));
  }

  static void requireReviewed(Host host, TasksFile tasks) {
    if (!tasks.reviewed()
        && !(host.target().backend().isSimulated() && host.optimizer().backend().isSimulated())) {
      throw SkilloptException.refused(
          "unreviewed_tasks_file",
          "the tasks file is not reviewed, so only the mock may read it; check that it holds nothing private, then set \"reviewed\": true in it");
    }
  }

  static Result waiting(Map<String, Object> where) {
    String text =
        where.entrySet().stream()
            .map(entry -> "  " + entry.getKey() + ": " + entry.getValue() + "\n")
            .collect(Collectors.joining());
    return Result.of(where, "Waiting for answers. Write them, then repeat this command.\n" + text)
        .withExitCode(WAITING);
  }

  private static Result finished(
      Night.Mode mode, Night.Ending ending, Map<String, @Nullable Object> data) {
    NightReport report = ending.report();
    data.put("staging_dir", ending.staging().map(Path::toString).orElse(""));
    data.put(
        "staged_skills",
        report.trials().stream()
            .filter(trial -> ending.staging().isPresent() && RunJson.isKept(trial))
            .flatMap(trial -> trial.edits().stream())
            .map(Edit::target)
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
    if (trials.stream().anyMatch(RunJson::isKept)) {
      return where + "Next: `skillopt diff`, then `skillopt adopt` or `skillopt reject`.\n";
    }
    return trials.stream().anyMatch(trial -> trial.outcome() == Trial.Outcome.UNDECIDED)
        ? where
            + "Next: wait for more sessions, or `skillopt diff` and `skillopt adopt --unproven`.\n"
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
