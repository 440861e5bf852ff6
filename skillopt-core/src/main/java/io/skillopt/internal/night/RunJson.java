package io.skillopt.internal.night;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
import io.skillopt.internal.model.TrialJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A night as {@code run --json} prints it: the peer's keys, and then ours. */
public final class RunJson {
  private RunJson() {}

  /** Returns the keys of a night that was not staged; the caller fills in the staging keys. */
  public static Map<String, @Nullable Object> of(NightReport night) {
    List<Trial> trials = night.trials();
    List<Map<String, @Nullable Object>> kept = edits(trials.stream().filter(RunJson::isKept));
    List<Map<String, @Nullable Object>> rejected =
        edits(trials.stream().filter(trial -> trial.outcome() == Outcome.REJECTED));
    for (NightReport.Dropped dropped : night.dropped()) {
      Map<String, @Nullable Object> edit = TrialJson.editJson(dropped.edit());
      edit.put("reason", dropped.reason());
      rejected.add(edit);
    }
    return Json.object(
        "night",
        night.night(),
        "accepted",
        !kept.isEmpty(),
        "gate_action",
        action(night),
        "no_edits_reason",
        night.noEditsReason(),
        "baseline",
        mean(trials, Trial.Gain::baseline),
        "candidate",
        mean(trials, Trial.Gain::candidate),
        "n_tasks",
        night.tasks(),
        "n_sessions",
        night.sessions(),
        "n_accepted_edits",
        kept.size(),
        "n_rejected_edits",
        rejected.size(),
        "edits",
        kept,
        "rejected_edits",
        rejected,
        "gate_no_regression",
        night.gateNoRegression(),
        "gate_trials",
        trials.stream().map(RunJson::trialJson).toList(),
        "skill_groups",
        skillGroups(night),
        "notes",
        night.notes(),
        "staging_dir",
        "",
        "staged_skills",
        List.of(),
        "adopted",
        false,
        "verdict",
        verdict(night),
        "undecided_edits",
        edits(trials.stream().filter(trial -> trial.outcome() == Outcome.UNDECIDED)),
        "backend",
        night.backend(),
        "model",
        night.model(),
        "simulated",
        night.simulated(),
        "tokens_used",
        tokens(night),
        "spend",
        night.spend().stream().map(RunJson::spendJson).toList());
  }

  /** Returns accepted, undecided, rejected, failed or empty. */
  public static String verdict(NightReport night) {
    if (!night.failure().isEmpty()) {
      return "failed";
    }
    if (night.trials().stream().anyMatch(RunJson::isKept)) {
      return "accepted";
    }
    if (has(night, Outcome.UNDECIDED) || night.capped()) {
      return "undecided";
    }
    return night.trials().isEmpty() && night.dropped().isEmpty() ? "empty" : "rejected";
  }

  static boolean isKept(Trial trial) {
    return trial.outcome() == Outcome.ACCEPTED || trial.outcome() == Outcome.UNGATED;
  }

  static long tokens(NightReport night) {
    return night.spend().stream()
        .mapToLong(spend -> spend.inputTokens() + spend.outputTokens())
        .sum();
  }

  /** Averages over the tasks of the kept trials, or of all trials if none was kept. */
  static double mean(List<Trial> trials, ToDoubleFunction<Trial.Gain> side) {
    boolean anyKept = trials.stream().anyMatch(RunJson::isKept);
    List<Trial.Gain> gains =
        trials.stream().filter(trial -> !anyKept || isKept(trial)).map(Trial::gain).toList();
    int tasks = gains.stream().mapToInt(Trial.Gain::tasks).sum();
    return gains.stream().mapToDouble(gain -> side.applyAsDouble(gain) * gain.tasks()).sum()
        / Math.max(1, tasks);
  }

  static Map<String, @Nullable Object> spendJson(NightReport.Spend spend) {
    return Json.object(
        "stage",
        spend.stage(),
        "calls",
        spend.calls(),
        "cached",
        spend.cached(),
        "failed",
        spend.failed(),
        "input_tokens",
        spend.inputTokens(),
        "output_tokens",
        spend.outputTokens(),
        "estimated",
        spend.estimated());
  }

  private static boolean has(NightReport night, Outcome outcome) {
    return night.trials().stream().anyMatch(trial -> trial.outcome() == outcome);
  }

  private static String action(NightReport night) {
    return switch (verdict(night)) {
      case "accepted" -> action(has(night, Outcome.ACCEPTED) ? Outcome.ACCEPTED : Outcome.UNGATED);
      case "undecided" -> action(Outcome.UNDECIDED);
      case "failed" -> "";
      default -> night.tasks() == 0 ? "" : action(Outcome.REJECTED);
    };
  }

  private static String action(Outcome outcome) {
    return switch (outcome) {
      case ACCEPTED -> "accept_new_best";
      case UNGATED -> "greedy_applied";
      case UNDECIDED -> "undecided";
      case REJECTED -> "reject";
    };
  }

  private static List<Map<String, @Nullable Object>> edits(Stream<Trial> trials) {
    return trials
        .flatMap(trial -> trial.edits().stream())
        .map(TrialJson::editJson)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Map<String, @Nullable Object> trialJson(Trial trial) {
    long forMemory =
        trial.edits().stream().filter(edit -> edit.target().kind() == Target.Kind.MEMORY).count();
    Map<String, @Nullable Object> json =
        Json.object(
            "target",
            forMemory == 0 ? "skill" : forMemory == trial.edits().size() ? "memory" : "final",
            "baseline_score",
            trial.gain().baseline(),
            "candidate_score",
            trial.gain().candidate(),
            "accepted",
            isKept(trial));
    json.putAll(TrialJson.write(trial));
    return json;
  }

  private static List<Map<String, @Nullable Object>> skillGroups(NightReport night) {
    List<Map<String, @Nullable Object>> groups = new ArrayList<>();
    for (Trial trial : night.trials()) {
      Target target = trial.edits().get(0).target();
      if (target.kind() == Target.Kind.OWN_SKILL) {
        int kept = isKept(trial) ? trial.edits().size() : 0;
        groups.add(
            group(
                target.name(),
                "consolidated",
                action(trial.outcome()),
                trial.gain(),
                kept,
                trial.edits().size() - kept,
                trial.reason()));
      }
    }
    night
        .skippedSkills()
        .forEach(
            (name, reason) ->
                groups.add(
                    group(name, "skipped", "", new Trial.Gain(0, 0, 0, 0, 0), 0, 0, reason)));
    return groups;
  }

  private static Map<String, @Nullable Object> group(
      String name,
      String status,
      String action,
      Trial.Gain gain,
      int kept,
      int left,
      String reason) {
    return Json.object(
        "skill_name",
        name,
        "status",
        status,
        "accepted",
        kept > 0,
        "gate_action",
        action,
        "baseline_score",
        gain.baseline(),
        "candidate_score",
        gain.candidate(),
        "n_tasks",
        gain.tasks(),
        "n_applied_edits",
        kept,
        "n_rejected_edits",
        left,
        "reason",
        reason);
  }
}
