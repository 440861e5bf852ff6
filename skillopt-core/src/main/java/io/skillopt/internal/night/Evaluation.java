package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.config.Places;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.document.Targets;
import io.skillopt.internal.gate.Tally;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.replay.Comparison;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import io.skillopt.internal.tasks.TasksFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code eval} command: a skill's worth on a tasks file, with and without it. */
final class Evaluation {
  private Evaluation() {}

  static Result run(Host host, Arguments arguments) throws IOException, InterruptedException {
    Path path = skillFile(host, arguments);
    TasksFile file = TasksFile.read(host, NightCommand.tasksPath(host, arguments).orElseThrow());
    NightCommand.requireReviewed(host, file);
    int repeats = arguments.integer("repeats", 2);
    if (repeats < 1 || repeats > 64) {
      throw SkilloptException.refused("invalid_argument", "repeats must be from 1 to 64");
    }
    Document memory = Document.read(Targets.resolve(host).instructionFile());
    Document skill =
        Document.read(new Target(Target.Kind.OWN_SKILL, Targets.skillName(path), path));
    Calls calls = Calls.open(host);
    Comparison comparison =
        new Comparison(
            new Replay(host, calls),
            "eval",
            new Documents(memory, Optional.empty(), List.of()),
            new Documents(memory, Optional.of(skill), List.of()));
    try {
      calls.check();
      comparison.sample(file.tasks(), 0, repeats);
    } catch (Halt halt) {
      if (halt.why() == Halt.Cause.WAITING) {
        return NightCommand.waiting(calls.deferred().get(0).publish());
      }
      throw SkilloptException.failed(
          halt.why() == Halt.Cause.CAP ? "cap_reached" : "backend_failed", halt.reason());
    }
    return result(path, comparison.pairs(file.tasks()), file.tasks().size(), repeats, calls);
  }

  private static Path skillFile(Host host, Arguments arguments) {
    Path path =
        arguments
            .find("skill")
            .map(
                typed ->
                    Places.absolute(
                        Path.of(typed.toString()), host.context().home(), host.workingDirectory()))
            .or(() -> host.context().find(Keys.TARGET_SKILL_PATH))
            .orElseThrow(
                () ->
                    SkilloptException.refused(
                        "invalid_argument",
                        "name the skill to score: skillopt eval SKILL.md --tasks-file FILE"));
    Path file = Files.isDirectory(path) ? path.resolve("SKILL.md") : path;
    if (!Files.isRegularFile(file)) {
      throw SkilloptException.refused("invalid_argument", "there is no skill file at " + file);
    }
    return file;
  }

  private static Result result(Path skill, List<Pair> pairs, int tasks, int repeats, Calls calls) {
    Trial.Gain gain = Tally.gain(pairs);
    double difference = gain.candidate() - gain.baseline();
    Map<String, @Nullable Object> data =
        Json.object(
            "skill",
            skill.toString(),
            "n_tasks",
            tasks,
            "n_scored",
            pairs.size(),
            "repeats",
            repeats,
            "without",
            gain.baseline(),
            "with",
            gain.candidate(),
            "difference",
            difference,
            "interval",
            List.of(gain.low(), gain.high()),
            "simulated",
            calls.isSimulated(),
            "tasks",
            pairs.stream()
                .map(
                    pair ->
                        Json.object(
                            "task_id",
                            pair.taskId(),
                            "without",
                            pair.baseline(),
                            "with",
                            pair.candidate()))
                .toList(),
            "spend",
            calls.spend().stream().map(RunJson::spendJson).toList());
    String text =
        String.format(
            Locale.ROOT,
            "Scored %d of %d tasks, %d times each%s.\nWithout the skill: %.2f\nWith the skill:    %.2f\nDifference:        %+.2f (95%% interval %+.2f to %+.2f)\n",
            pairs.size(),
            tasks,
            repeats,
            calls.isSimulated() ? ", on a simulated model" : "",
            gain.baseline(),
            gain.candidate(),
            difference,
            gain.low(),
            gain.high());
    return Result.of(data, text + calls.failureNote().orElse(""));
  }
}
