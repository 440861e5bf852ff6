package io.skillopt.internal.report;

import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.NightSummary;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Workspace;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A night as its reports present it.
 *
 * @param earlier rules of earlier nights that still wait for the user
 */
public record ReportModel(
    NightReport night, ZoneId zone, List<Finding> findings, List<Patch> earlier, Audit audit) {

  private static final int TREND_NIGHTS = 14;

  /** A trial, with those of its edits that were staged and the diff that they make. */
  public record Finding(Trial trial, List<Patch> staged, String diff) {
    List<Trial.Score> scores(Study.Role role) {
      return trial.scores().stream().filter(score -> score.role() == role).toList();
    }

    List<String> commands() {

      return staged.stream()
          .flatMap(
              patch ->
                  Stream.of(
                      "skillopt adopt --rule " + patch.id(),
                      "skillopt reject --rule " + patch.id()))
          .distinct()
          .toList();
    }
  }

  public static ReportModel of(
      Workspace workspace,
      NightReport night,
      Set<String> stagedIds,
      List<Patch> earlier,
      Audit audit) {
    List<Finding> findings = new ArrayList<>();
    for (Trial trial : inOrder(night)) {
      List<Patch> staged =
          trial.patches().stream()
              .filter(patch -> trial.isOffered() && stagedIds.contains(patch.id()))
              .toList();
      StringBuilder diff = new StringBuilder();
      for (Target target : staged.stream().map(Patch::target).distinct().toList()) {
        Document live = Document.read(target);
        List<Patch> patches =
            staged.stream().filter(patch -> patch.target().equals(target)).toList();
        diff.append(Diffs.unified(workspace, live, live.apply(patches)));
      }
      findings.add(new Finding(trial, staged, diff.toString()));
    }
    return new ReportModel(night, workspace.clock().getZone(), findings, earlier, audit);
  }

  static List<Trial> inOrder(NightReport night) {
    return night.trials().stream().sorted(Comparator.comparing(Standing::of)).toList();
  }

  /** Returns what was left out, and the night's own remarks. */
  static List<String> notes(NightReport night) {
    List<String> notes = new ArrayList<>();
    night
        .dropped()
        .forEach(
            it -> notes.add("Not tried (" + it.reason() + "): " + Phrases.describe(it.patch())));
    night
        .skippedSkills()
        .forEach((skill, reason) -> notes.add("Skill " + skill + " was skipped: " + reason));
    notes.addAll(night.notes());
    return notes;
  }

  /** Returns the commands for the night as a whole, each with what it does. */
  Map<String, String> commands() {
    List<Patch> proven =
        findings.stream()
            .filter(finding -> finding.trial().isKept())
            .flatMap(finding -> finding.staged().stream())
            .toList();
    Map<String, String> commands = new LinkedHashMap<>();
    if (earlier.isEmpty() && findings.stream().allMatch(finding -> finding.staged().isEmpty())) {
      return commands;
    }
    commands.put("skillopt review", "go through the offers, one key each");
    commands.put("skillopt diff", "see all that is pending");
    boolean ownSkills =
        Stream.concat(proven.stream(), earlier.stream()).anyMatch(ReportModel::isForOwnSkill);
    if (proven.stream().anyMatch(patch -> !isForOwnSkill(patch))) {
      commands.put(
          ownSkills ? "skillopt adopt --legacy" : "skillopt adopt", "take what was accepted");
    }
    if (proven.stream().anyMatch(ReportModel::isForOwnSkill)) {
      commands.put("skillopt adopt --all-skills", "take what was accepted for your own skills");
    }
    commands.put("skillopt rollback", "undo an adoption");
    return commands;
  }

  /** Returns the last nights, oldest first, with this one. */
  public List<NightSummary> trend() {
    List<NightSummary> nights = new ArrayList<>(night.trend());
    nights.add(night.summary(""));
    return nights.subList(Math.max(0, nights.size() - TREND_NIGHTS), nights.size());
  }

  static boolean wasScored(NightSummary night) {
    return night.baseline() > 0 || night.candidate() > 0;
  }

  /** Returns how a night in the trend ended. */
  public static String result(NightSummary night) {
    String result =
        !night.failure().isEmpty() ? "failed" : night.accepted() ? "accepted" : "nothing accepted";
    return night.simulated() ? result + " (simulated)" : result;
  }

  String file(Patch patch) {
    return Diffs.shown(night.project(), patch.target().path());
  }

  private static boolean isForOwnSkill(Patch patch) {
    return patch.target().kind() == Target.Kind.OWN_SKILL;
  }
}
