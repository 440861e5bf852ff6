package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.gate.Pair;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.evaluate.Comparison;
import io.skillopt.internal.learn.gate.Tally;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.NightLog;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code eval} command: a skill's worth on a tasks file, with and without it. */
final class EvalCommand {
  private EvalCommand() {}

  static Result run(Host host, Arguments arguments) throws IOException, InterruptedException {
    Path path = skillFile(host, arguments);
    TasksFile file = new Nights(host).tasks(NightCommand.tasksPath(host, arguments).orElseThrow());
    new Nights(host).requireReviewed(file);
    int repeats = arguments.integer("repeats", 2);
    if (repeats < 1 || repeats > 64) {
      throw SkilloptException.refused("invalid_argument", "repeats must be from 1 to 64");
    }
    Documents live = host.wiring().targets().read();
    Document skill =
        Document.read(new Target(Target.Kind.OWN_SKILL, Targets.skillName(path), path));
    ModelCalls calls = host.wiring().calls();
    Comparison comparison =
        new Comparison(
            host.wiring().replay(calls, host.wiring().prompts()),
            "eval",
            new Documents(live.memory(), Optional.empty(), live.others(), List.of()),
            new Documents(live.memory(), Optional.of(skill), live.others(), List.of()));
    try {
      calls.check();
      comparison.sample(file.tasks(), 0, repeats);
    } catch (NightStopped stop) {
      if (stop.why() == NightStopped.Cause.WAITING) {
        return NightCommand.waiting(calls.deferred().get(0).publish(), "");
      }
      throw SkilloptException.failed(
          stop.why() == NightStopped.Cause.CAP ? "cap_reached" : "backend_failed", stop.reason());
    }
    return result(path, comparison.pairs(file.tasks()), file.tasks().size(), repeats, calls);
  }

  private static Path skillFile(Host host, Arguments arguments) {
    Path path =
        arguments
            .find("skill")
            .map(typed -> host.typedPath(typed.toString()))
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

  private static Result result(
      Path skill, List<Pair> pairs, int tasks, int repeats, ModelCalls calls) {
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
            NightLog.SPEND.write(calls.spend()));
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
