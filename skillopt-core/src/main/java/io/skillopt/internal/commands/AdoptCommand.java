package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.app.Decisions;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.peer.Receipts;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code adopt} command, which answers in SkillOpt-Sleep's keys. */
final class AdoptCommand {
  private AdoptCommand() {}

  static Result run(Host host, Arguments arguments) throws IOException {
    Decisions decisions = new Decisions(host);
    String folder = "";
    try {
      Selection selection = Selections.of(host, arguments);
      folder = Selections.folder(host, selection).map(Path::toString).orElse("");
      Optional<String> text = Optional.of(arguments.text("text")).filter(it -> !it.isBlank());
      Optional<String> place = Optional.of(arguments.text("to")).filter(it -> !it.isBlank());
      Decisions.Adopted adopted =
          text.isPresent() || place.isPresent()
              ? decisions.adoptChanged(selection, text, place)
              : decisions.adopt(selection, arguments.flag("unproven"), arguments.flag("force"));
      return success(host, selection, adopted, folder);
    } catch (SkilloptException e) {
      String message = String.valueOf(e.getMessage());
      Map<String, @Nullable Object> data =
          Json.object("ok", false, "error", e.code(), "message", message, "staging_dir", folder);
      if (e.code().equals("selection_required")) {
        data.put(
            "available_skills",
            new Rules(host)
                .read().rules().stream()
                    .filter(Rule::isOwnSkill)
                    .map(Rule::target)
                    .distinct()
                    .map(
                        it ->
                            Json.object(
                                "skill_name", it.name(), "live_skill_path", it.path().toString()))
                    .toList());
      }
      return Result.of(data, message + "\n").withExitCode(e.exitCode());
    }
  }

  private static Result success(
      Host host, Selection selection, Decisions.Adopted adopted, String latest) throws IOException {
    PendingRules pending = adopted.left();
    List<Rule> rules = adopted.decision().map(Decision::rules).orElse(List.of());
    List<FileChange> files = adopted.decision().map(Decision::files).orElse(List.of());
    List<Object> receipts = new ArrayList<>();
    for (FileChange change : files) {
      if (change.target().kind() == Target.Kind.OWN_SKILL) {
        receipts.add(
            new Receipts(pending.area()).receipt(adopted.decision().orElseThrow(), change));
      }
    }
    String done =
        rules.isEmpty()
            ? "Nothing to adopt: no proven rule is pending.\n"
            : "Adopted "
                + Phrases.count(Rule.byOffer(rules).size(), "rule")
                + ".\n"
                + RuleLines.byFile(host, rules)
                + (rules.stream().anyMatch(rule -> rule.simulated() && !rule.isUnproven())
                    ? "Note: the evidence was simulated; no real model was tested.\n"
                    : "")
                + (rules.stream().anyMatch(pending::isForeign)
                    ? "Note: this proposal was staged elsewhere, and not measured here.\n"
                    : "")
                + "Undo it with `skillopt rollback`.\n";
    String text = done + RuleLines.waiting(pending.rules());
    boolean skills =
        selection.wantsSkills() || (!rules.isEmpty() && rules.stream().allMatch(Rule::isOwnSkill));
    return Result.of(
        Json.object(
            "ok",
            true,
            "staging_dir",
            rules.isEmpty()
                ? latest
                : pending.area().folder(rules.get(rules.size() - 1).folder()).toString(),
            "mode",
            skills ? "skills" : "legacy",
            "adopted_skills",
            receipts,
            "updated_paths",
            RuleLines.paths(files),
            "adopted_rules",
            rules.stream().map(RuleJson::summary).toList(),
            "simulated",
            rules.stream().anyMatch(Rule::simulated),
            "message",
            text.strip()),
        text);
  }
}
