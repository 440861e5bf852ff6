package io.skillopt.internal.peer;

import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import io.skillopt.internal.store.Binding;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.TrialJson;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A night as {@code run --json} prints it: the peer's keys, and then ours. */
public final class RunJson {
  /** What became of one of the user's own skills. Its components are named for the peer's keys. */
  private record SkillGroup(
      String skillName,
      String status,
      boolean accepted,
      String gateAction,
      double baselineScore,
      double candidateScore,
      int nTasks,
      int nAppliedEdits,
      int nRejectedEdits,
      String reason) {}

  private RunJson() {}

  /** Returns the keys of a night that was not staged; the caller fills in the staging keys. */
  public static Map<String, @Nullable Object> of(NightReport night) {
    List<Trial> trials = night.trials();
    List<Map<String, @Nullable Object>> kept = patches(trials.stream().filter(Trial::isKept));
    List<Map<String, @Nullable Object>> rejected =
        patches(trials.stream().filter(trial -> trial.outcome() == Outcome.REJECTED));
    for (NightReport.Dropped dropped : night.dropped()) {
      Map<String, @Nullable Object> patch = TrialJson.PATCH.write(dropped.patch());
      patch.put("reason", dropped.reason());
      rejected.add(patch);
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
        night.mean(Trial.Gain::baseline),
        "candidate",
        night.mean(Trial.Gain::candidate),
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
        trials.stream()
            .filter(trial -> trial.isTried() || trial.isKept() || trial.quotes().isEmpty())
            .map(RunJson::trialJson)
            .toList(),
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
        patches(trials.stream().filter(trial -> trial.outcome() == Outcome.UNDECIDED)),
        "n_lessons",
        night.lessonsFound(),
        "backend",
        night.backend(),
        "model",
        night.model(),
        "simulated",
        night.simulated(),
        "tokens_used",
        night.tokens(),
        "spend",
        NightLog.SPEND.write(night.spend()));
  }

  /** Returns accepted, undecided, rejected, failed or empty. */
  public static String verdict(NightReport night) {
    if (!night.failure().isEmpty()) {
      return "failed";
    }
    if (night.trials().stream().anyMatch(Trial::isKept)) {
      return "accepted";
    }
    if (has(night, Outcome.UNDECIDED) || night.capped()) {
      return "undecided";
    }
    return night.trials().isEmpty() && night.dropped().isEmpty() ? "empty" : "rejected";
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

  private static List<Map<String, @Nullable Object>> patches(Stream<Trial> trials) {
    return trials
        .flatMap(trial -> trial.patches().stream().map(patch -> patchJson(patch, trial)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Map<String, @Nullable Object> patchJson(Patch patch, Trial trial) {
    Map<String, @Nullable Object> json = TrialJson.PATCH.write(patch);
    json.putAll(Json.object("said", trial.sessions(), "evidence", trial.reason()));
    return json;
  }

  private static Map<String, @Nullable Object> trialJson(Trial trial) {
    long forMemory = trial.patches().stream().filter(patch -> !patch.target().isSkill()).count();
    Map<String, @Nullable Object> json =
        Json.object(
            "target",
            forMemory == 0 ? "skill" : forMemory == trial.patches().size() ? "memory" : "final",
            "baseline_score",
            trial.gain().baseline(),
            "candidate_score",
            trial.gain().candidate(),
            "accepted",
            trial.isKept());
    json.putAll(TrialJson.TRIAL.write(trial));
    return json;
  }

  private static List<Map<String, @Nullable Object>> skillGroups(NightReport night) {
    List<SkillGroup> groups = new ArrayList<>();
    for (Trial trial : night.trials()) {
      Target target = trial.patches().get(0).target();
      if (target.kind() == Target.Kind.OWN_SKILL) {
        int kept = trial.isKept() ? trial.patches().size() : 0;
        groups.add(
            new SkillGroup(
                target.name(),
                "consolidated",
                trial.isKept(),
                action(trial.outcome()),
                trial.gain().baseline(),
                trial.gain().candidate(),
                trial.gain().tasks(),
                kept,
                trial.patches().size() - kept,
                trial.reason()));
      }
    }
    night
        .skippedSkills()
        .forEach(
            (name, reason) ->
                groups.add(new SkillGroup(name, "skipped", false, "", 0, 0, 0, 0, 0, reason)));
    return new Binding<>(SkillGroup.class).write(groups);
  }
}
