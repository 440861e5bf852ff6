package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.report.Words;
import io.skillopt.internal.stage.Event;
import io.skillopt.internal.stage.FileChange;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import io.skillopt.internal.stage.Receipts;
import io.skillopt.internal.stage.StagingArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@code adopt} command: which rules it takes, and what it answers, in SkillOpt-Sleep's keys.
 */
final class AdoptCommand {
  private final Host host;
  private final StagingArea area;
  private final Selection selection;
  private final boolean unproven;
  private final boolean force;
  private String stagingDir = "";

  AdoptCommand(Host host, Arguments arguments) {
    this.host = host;
    this.area = StagingArea.of(host);
    this.selection = Selection.of(arguments);
    this.unproven = arguments.flag("unproven");
    this.force = arguments.flag("force");
  }

  @SuppressWarnings("try") // The lock is held, not used.
  Result run() throws IOException {
    try (ProjectLock lock = ProjectLock.acquire(host)) {
      return adopt();
    } catch (SkilloptException e) {
      return failure(e, Map.of());
    }
  }

  private Result adopt() throws IOException {
    Path folder =
        selection
            .folder(host)
            .orElseThrow(
                () ->
                    SkilloptException.failed(
                        "no_staging",
                        "nothing to adopt: no night has been staged here; run `skillopt run` first"));
    stagingDir = folder.toString();
    Pending pending = Pending.read(host);
    List<Proposal> meant = selection.from(host, pending);
    List<Proposal> rules =
        selection.ofOneOrigin(pending, meant.stream().filter(this::isTaken).toList());
    if (rules.isEmpty()) {
      if (meant.isEmpty() && new Receipts(area).exist(folder)) {
        throw SkilloptException.refused(
            "adoption_refused", "this night was already adopted; `skillopt history` lists it");
      }
      return success(
          List.of(),
          List.of(),
          List.of(),
          "Nothing to adopt: no proven rule is pending.\n" + Lines.waiting(pending));
    }
    stagingDir = area.folder(rules.get(rules.size() - 1).folder()).toString();
    if (!selection.isExplicit() && rules.stream().anyMatch(Proposal::isOwnSkill)) {
      return selectionRequired(rules);
    }
    Event event =
        new Adoption(host, pending, new Transaction(host)).adopt(rules, Event.Action.ADOPT, force);
    List<Object> receipts = new ArrayList<>();
    for (FileChange change : event.files()) {
      if (change.target().kind() == Target.Kind.OWN_SKILL) {
        receipts.add(new Receipts(area).receipt(event, change));
      }
    }
    String text =
        "Adopted "
            + Words.count(rules.size(), "rule")
            + ".\n"
            + Lines.byFile(host, rules)
            + (rules.stream().anyMatch(Proposal::simulated)
                ? "Note: the evidence was simulated; no real model was tested.\n"
                : "")
            + (rules.stream().anyMatch(pending::isForeign)
                ? "Note: this proposal was staged elsewhere, and not measured here.\n"
                : "")
            + "Undo it with `skillopt rollback`.\n"
            + Lines.waiting(pending);
    return success(rules, event.files(), receipts, text);
  }

  private boolean isTaken(Proposal rule) {
    if (rule.isUnproven() && !unproven && !selection.ids().isEmpty()) {
      throw SkilloptException.refused(
          "adoption_refused",
          rule.id() + " is unproven (" + rule.evidence() + "); add --unproven to take it anyway");
    }
    return unproven || !rule.isUnproven();
  }

  private Result selectionRequired(List<Proposal> rules) {
    List<Target> skills =
        rules.stream().filter(Proposal::isOwnSkill).map(Proposal::target).distinct().toList();
    String message =
        "some rules are for your own skills (%s); pass --skill NAME or --all-skills for those, or --legacy for the rest"
            .formatted(skills.stream().map(Target::name).collect(Collectors.joining(", ")));
    return failure(
        SkilloptException.refused("selection_required", message),
        Map.of(
            "available_skills",
            skills.stream()
                .map(
                    it ->
                        Json.object(
                            "skill_name", it.name(), "live_skill_path", it.path().toString()))
                .toList()));
  }

  private Result success(
      List<Proposal> rules, List<FileChange> files, List<Object> receipts, String text) {
    boolean skills =
        selection.wantsSkills()
            || (!rules.isEmpty() && rules.stream().allMatch(Proposal::isOwnSkill));
    return Result.of(
        Json.object(
            "ok",
            true,
            "staging_dir",
            stagingDir,
            "mode",
            skills ? "skills" : "legacy",
            "adopted_skills",
            receipts,
            "updated_paths",
            Lines.paths(files),
            "adopted_rules",
            rules.stream().map(Proposal::summary).toList(),
            "simulated",
            rules.stream().anyMatch(Proposal::simulated),
            "message",
            text.strip()),
        text);
  }

  private Result failure(SkilloptException e, Map<String, Object> more) {
    String message = String.valueOf(e.getMessage());
    Map<String, @Nullable Object> data =
        Json.object("ok", false, "error", e.code(), "message", message, "staging_dir", stagingDir);
    data.putAll(more);
    return Result.of(data, message + "\n").withExitCode(e.exitCode());
  }
}
