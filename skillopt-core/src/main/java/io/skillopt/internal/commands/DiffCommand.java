package io.skillopt.internal.commands;

import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.Revision;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.report.Standing;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code diff} command. What {@code adopt} would do comes first, and then what the other offers
 * would add to that. All else is in lines that start with {@code #}, which patch passes over.
 */
final class DiffCommand {
  private DiffCommand() {}

  static Result run(Host host, Arguments arguments) throws IOException {
    PendingRules pending = new Rules(host).pending();
    Selection selection = Selections.of(host, arguments);
    List<Rule> meant = selection.from(pending, host::warn);
    List<Rule> proven =
        selection.ofOneOrigin(pending, meant.stream().filter(rule -> !rule.isUnproven()).toList());
    List<Rule> unproven = meant.stream().filter(Rule::isUnproven).toList();
    List<Rule> shown = Stream.concat(proven.stream(), unproven.stream()).toList();
    StringBuilder provenDiff = new StringBuilder();
    StringBuilder unprovenDiff = new StringBuilder();
    List<Rule> conflicts = new ArrayList<>();
    for (Revision revision : Revision.of(shown)) {
      provenDiff.append(Diffs.unified(host.workspace(), revision.before(), revision.proven()));
      unprovenDiff.append(Diffs.unified(host.workspace(), revision.proven(), revision.after()));
      conflicts.addAll(revision.conflicts());
    }
    Map<String, List<Quote>> quotes = new HashMap<>();
    if (meant.stream().anyMatch(rule -> rule.said() > 0)) {
      new Nights(host).lessons().forEach(lesson -> quotes.put(lesson.id(), lesson.quotes()));
    }
    StringBuilder text = new StringBuilder(meant.isEmpty() ? "Nothing is pending.\n" : "");
    Standing.group(proven)
        .forEach(
            (standing, rules) ->
                text.append(
                    section(standing.heading() + ". `skillopt adopt` takes them:", rules, quotes)));
    text.append(provenDiff);
    Standing.group(unproven)
        .forEach(
            (standing, rules) ->
                text.append(
                    section(
                        standing.heading() + ". `skillopt adopt --rule ID` takes one:",
                        rules,
                        quotes)));
    text.append(unprovenDiff);
    text.append(
        section("CONFLICT: the file was edited after these were staged:", conflicts, Map.of()));
    text.append(
        section(
            "Also pending; see each with `skillopt diff --rule ID`:",
            meant.stream().filter(rule -> !shown.contains(rule)).toList(),
            Map.of()));
    Optional<Path> folder =
        shown.isEmpty()
            ? Selections.folder(host, selection)
            : Optional.of(pending.area().folder(shown.get(shown.size() - 1).folder()));
    return Result.of(
        Json.object(
            "ok",
            true,
            "staging_dir",
            folder.map(Path::toString).orElse(""),
            "diff",
            provenDiff.toString(),
            "unproven_diff",
            unprovenDiff.toString(),
            "rules",
            meant.stream().map(RuleJson::summary).toList(),
            "conflicts",
            conflicts.stream().map(Rule::id).toList()),
        text.toString());
  }

  private static String section(String heading, List<Rule> rules, Map<String, List<Quote>> quotes) {
    StringBuilder text = new StringBuilder(rules.isEmpty() ? "" : "# " + heading + "\n");
    for (Rule rule : rules) {
      text.append("#   ")
          .append(RuleLines.rule(rule))
          .append("\n#             ")
          .append(RuleText.visible(rule.evidence()))
          .append('\n');
      quotes.getOrDefault(rule.lesson(), List.of()).stream()
          .reduce((first, last) -> last)
          .ifPresent(
              quote ->
                  text.append("#             \"")
                      .append(RuleText.clip(RuleText.visible(quote.words()), 160))
                      .append("\"\n"));
    }
    return text.toString();
  }
}
