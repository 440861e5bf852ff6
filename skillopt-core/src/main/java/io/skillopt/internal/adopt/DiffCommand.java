package io.skillopt.internal.adopt;

import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.document.Diffs;
import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import io.skillopt.internal.stage.Revision;
import io.skillopt.internal.stage.StagingArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code diff} command. What {@code adopt} would do comes first, and then what {@code
 * --unproven} would add. All else is in lines that start with {@code #}, which patch passes over.
 */
final class DiffCommand {
  private DiffCommand() {}

  static Result run(Host host, Arguments arguments) throws IOException {
    ProjectLock.settle(host);
    Selection selection = Selection.of(arguments);
    Pending pending = Pending.read(host);
    List<Proposal> meant = selection.from(host, pending);
    List<Proposal> proven =
        selection.ofOneOrigin(pending, meant.stream().filter(rule -> !rule.isUnproven()).toList());
    List<Proposal> unproven = meant.stream().filter(Proposal::isUnproven).toList();
    List<Proposal> shown = Stream.concat(proven.stream(), unproven.stream()).toList();

    StringBuilder provenDiff = new StringBuilder();
    StringBuilder unprovenDiff = new StringBuilder();
    List<Proposal> conflicts = new ArrayList<>();
    for (Revision revision : Revision.of(shown)) {
      provenDiff.append(Diffs.unified(host.context(), revision.before(), revision.proven()));
      unprovenDiff.append(Diffs.unified(host.context(), revision.proven(), revision.after()));
      conflicts.addAll(revision.conflicts());
    }

    StringBuilder text = new StringBuilder(meant.isEmpty() ? "Nothing is pending.\n" : "");
    text.append(section("To adopt with `skillopt adopt`:", proven)).append(provenDiff);
    text.append(section("UNPROVEN, taken only by `skillopt adopt --unproven`:", unproven))
        .append(unprovenDiff);
    text.append(
        section("CONFLICT: the managed block was edited after these were staged:", conflicts));
    text.append(
        section(
            "Also pending; see each with `skillopt diff --rule ID`:",
            meant.stream().filter(rule -> !shown.contains(rule)).toList()));
    Optional<Path> folder =
        shown.isEmpty()
            ? selection.folder(host)
            : Optional.of(StagingArea.of(host).folder(shown.get(shown.size() - 1).folder()));
    return Result.of(
        Json.object(
            "ok", true,
            "staging_dir", folder.map(Path::toString).orElse(""),
            "diff", provenDiff.toString(),
            "unproven_diff", unprovenDiff.toString(),
            "rules", meant.stream().map(Proposal::summary).toList(),
            "conflicts", conflicts.stream().map(Proposal::id).toList()),
        text.toString());
  }

  private static String section(String heading, List<Proposal> rules) {
    return rules.isEmpty()
        ? ""
        : rules.stream()
            .map(
                rule ->
                    "#   "
                        + Lines.rule(rule)
                        + "\n#             "
                        + RuleText.visible(rule.evidence())
                        + "\n")
            .collect(Collectors.joining("", "# " + heading + "\n", ""));
  }
}
