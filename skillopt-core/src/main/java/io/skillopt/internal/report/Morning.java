package io.skillopt.internal.report;

import io.skillopt.api.Context;
import io.skillopt.internal.document.Diffs;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.NightSummary;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.night.RunJson;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A night as its reports present it.
 *
 * @param earlier rules of earlier nights that still wait for the user
 */
record Morning(NightReport night, ZoneId zone, List<Finding> findings, List<Edit> earlier) {
  static final List<Trial.Outcome> ORDER =
      List.of(
          Trial.Outcome.ACCEPTED,
          Trial.Outcome.UNGATED,
          Trial.Outcome.UNDECIDED,
          Trial.Outcome.REJECTED);

  private static final int TREND_NIGHTS = 14;

  /** A trial, with those of its edits that were staged and the diff that they make. */
  record Finding(Trial trial, List<Edit> staged, String diff) {
    List<Trial.Score> scores(Study.Role role) {
      return trial.scores().stream().filter(score -> score.role() == role).toList();
    }

    List<String> commands() {
      boolean unproven = trial.outcome() == Trial.Outcome.UNDECIDED;
      return staged.stream()
          .flatMap(
              edit ->
                  Stream.of(
                      Words.adoptCommand(edit.id(), unproven), Words.rejectCommand(edit.id())))
          .toList();
    }
  }

  static Morning of(Context context, NightReport night, Set<String> stagedIds, List<Edit> earlier) {
    List<Finding> findings = new ArrayList<>();
    for (Trial trial : inOrder(night)) {
      List<Edit> staged =
          trial.edits().stream()
              .filter(
                  edit ->
                      trial.outcome() != Trial.Outcome.REJECTED && stagedIds.contains(edit.id()))
              .toList();
      StringBuilder diff = new StringBuilder();
      for (Target target : staged.stream().map(Edit::target).distinct().toList()) {
        Document live = Document.read(target);
        List<Edit> edits = staged.stream().filter(edit -> edit.target().equals(target)).toList();
        diff.append(Diffs.unified(context, live, live.apply(edits)));
      }
      findings.add(new Finding(trial, staged, diff.toString()));
    }
    return new Morning(night, context.clock().getZone(), findings, earlier);
  }

  static List<Trial> inOrder(NightReport night) {
    return night.trials().stream()
        .sorted(Comparator.comparingInt(trial -> ORDER.indexOf(trial.outcome())))
        .toList();
  }

  /** Returns what was left out, and the night's own remarks. */
  static List<String> notes(NightReport night) {
    List<String> notes = new ArrayList<>();
    night
        .dropped()
        .forEach(it -> notes.add("Not tried (" + it.reason() + "): " + Words.edit(it.edit())));
    night
        .skippedSkills()
        .forEach((skill, reason) -> notes.add("Skill " + skill + " was skipped: " + reason));
    notes.addAll(night.notes());
    return notes;
  }

  /** Returns the commands for the night as a whole, each with what it does. */
  Map<String, String> commands() {
    List<Edit> proven =
        findings.stream()
            .filter(finding -> finding.trial().outcome() != Trial.Outcome.UNDECIDED)
            .flatMap(finding -> finding.staged().stream())
            .toList();
    Map<String, String> commands = new LinkedHashMap<>();
    if (earlier.isEmpty() && findings.stream().allMatch(finding -> finding.staged().isEmpty())) {
      return commands;
    }
    commands.put("skillopt diff", "see all that is pending");
    boolean ownSkills =
        Stream.concat(proven.stream(), earlier.stream()).anyMatch(Morning::isForOwnSkill);
    if (proven.stream().anyMatch(edit -> !isForOwnSkill(edit))) {
      commands.put(
          ownSkills ? "skillopt adopt --legacy" : "skillopt adopt", "take what was accepted");
    }
    if (proven.stream().anyMatch(Morning::isForOwnSkill)) {
      commands.put("skillopt adopt --all-skills", "take what was accepted for your own skills");
    }
    commands.put("skillopt rollback", "undo an adoption");
    return commands;
  }

  /** Returns the last nights, oldest first, with this one. */
  List<NightSummary> trend() {
    Map<String, @Nullable Object> run = RunJson.of(night);
    Node json = new Node(run);
    List<NightSummary> nights = new ArrayList<>(night.trend());
    nights.add(
        new NightSummary(
            night.night(),
            night.time(),
            json.get("accepted").flag(),
            night.simulated(),
            json.get("baseline").number().doubleValue(),
            json.get("candidate").number().doubleValue(),
            night.tasks(),
            Words.tokens(night),
            "",
            night.failure()));
    return nights.subList(Math.max(0, nights.size() - TREND_NIGHTS), nights.size());
  }

  static boolean wasScored(NightSummary night) {
    return night.baseline() > 0 || night.candidate() > 0;
  }

  /** Returns how a night in the trend ended. */
  static String result(NightSummary night) {
    String result =
        !night.failure().isEmpty() ? "failed" : night.accepted() ? "accepted" : "nothing accepted";
    return night.simulated() ? result + " (simulated)" : result;
  }

  String file(Edit edit) {
    return Diffs.shown(night.project(), edit.target().path());
  }

  private static boolean isForOwnSkill(Edit edit) {
    return edit.target().kind() == Target.Kind.OWN_SKILL;
  }
}
