package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.settings.Keys;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Declares the commands that run a night or look back on one. */
public final class NightOperations {
  private NightOperations() {}

  public static List<Operation> all(Host host) {
    Parameter tasksFile =
        Parameter.text(
                NightCommand.TASKS_FILE, "Replay this file's tasks instead of reading sessions.")
            .operatorOnly();
    List<Parameter> night =
        List.of(
            HostOperations.SOURCE,
            HostOperations.BACKEND,
            HostOperations.MODEL,
            HostOperations.MAX_TASKS,
            HostOperations.PREFERENCES,
            Parameter.flag("progress", "Show progress.").forSetting(Keys.PROGRESS.key()),
            tasksFile);
    Parameter showPrompts =
        Parameter.flag(NightCommand.SHOW_PROMPTS, "Show the prompts; send nothing.");
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_status",
                    Operation.READS,
                    "Shows the nights so far, the offers and the schedule.")
                .example("skillopt status"),
            List.of(),
            (chosen, arguments) -> StatusCommand.of(chosen)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_dry_run",
                    Operation.STAGES,
                    "Runs a night, model calls included, and stages nothing.")
                .example("skillopt dry-run --source dsh")
                .example("skillopt dry-run --backend openai --show-prompts"),
            Stream.concat(night.stream(), Stream.of(showPrompts)).toList(),
            (chosen, arguments) -> NightCommand.run(chosen, arguments, Night.Mode.DRY_RUN)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_run",
                    Operation.STAGES,
                    "Learns from new sessions and offers rules. No live file changes.")
                .example("skillopt run --source claude --backend claude")
                .example(
                    "skillopt run --source dsh --backend openai --base-url https://api.deepseek.com --model MODEL")
                .example(
                    "skillopt run --tasks-file tasks.json --target-skill-path skills/review/SKILL.md"),
            night,
            (chosen, arguments) -> NightCommand.run(chosen, arguments, Night.Mode.RUN)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_lessons",
                    Operation.READS,
                    "Lists the lessons found, with the user's words.")
                .example("skillopt lessons"),
            List.of(),
            (chosen, arguments) -> LessonsCommand.run(chosen)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_why",
                    Operation.READS,
                    "Shows a rule's evidence, or lists the live rules.")
                .example("skillopt why")
                .example("skillopt why r1a2b3c4"),
            List.of(Parameter.text("rule", "The rule's id.").positional()),
            (chosen, arguments) -> WhyCommand.of(chosen, arguments.text("rule"))),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_prune",
                    Operation.STAGES,
                    "Tries each learned rule again, and stages the removal of those that no longer help.")
                .operatorOnly()
                .example("skillopt prune --backend claude"),
            night,
            (chosen, arguments) -> NightCommand.run(chosen, arguments, Night.Mode.PRUNE)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_eval",
                    Operation.READS,
                    "Scores a skill on a tasks file, with and without it.")
                .operatorOnly()
                .example(
                    "skillopt eval skills/review/SKILL.md --tasks-file tasks.json --backend openai"),
            List.of(
                Parameter.text("skill", "The skill's file or folder.").positional(),
                Parameter.text(NightCommand.TASKS_FILE, "The tasks to score it on.").required(),
                Parameter.integer("repeats", "Attempts at each task on each side; 2 by default."),
                HostOperations.BACKEND,
                HostOperations.MODEL),
            (chosen, arguments) -> EvalCommand.run(chosen, arguments)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_experiment",
                    Operation.READS,
                    "Checks that a made-up user's style is learned and a harmful rule stays out.")
                .operatorOnly()
                .example("skillopt experiment --persona programmer --assert-improves"),
            List.of(
                Parameter.text("persona", "Whose tasks to learn from.", "researcher", "programmer"),
                Parameter.integer("nights", "The most nights to run; 4 by default."),
                Parameter.flag(
                    "assertImproves",
                    "Exit 1 unless the held-out score rises and the harmful rule stays out.")),
            (chosen, arguments) -> {
              // The check is the same for everyone, so it takes a real backend only from a flag.
              String backend = Keys.BACKEND.key();
              Object named =
                  chosen
                      .explicitSettings()
                      .getOrDefault(backend, Keys.BACKEND.defaultValue().orElseThrow());
              try (Host own =
                  chosen.with(
                      Map.of(
                          backend,
                          named,
                          Keys.TARGET_BACKEND.key(),
                          named,
                          Keys.OPTIMIZER_BACKEND.key(),
                          named))) {
                return ExperimentCommand.run(own, arguments);
              }
            }));
  }
}
