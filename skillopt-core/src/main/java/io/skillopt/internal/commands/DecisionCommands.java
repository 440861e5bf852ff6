package io.skillopt.internal.commands;

import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Decisions;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.store.Binding;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The {@code reject}, {@code rollback} and {@code history} commands. */
final class DecisionCommands {
  private DecisionCommands() {}

  static Result reject(Host host, Arguments arguments) throws IOException {
    List<Decision> decisions = new Decisions(host).reject(Selections.of(host, arguments));
    List<Rule> rules = decisions.stream().flatMap(decision -> decision.rules().stream()).toList();
    List<FileChange> files =
        decisions.stream().flatMap(decision -> decision.files().stream()).toList();
    return Result.of(
        Json.object(
            "ok",
            true,
            "rejected_rules",
            rules.stream().map(RuleJson::summary).toList(),
            "updated_paths",
            RuleLines.paths(files)),
        "Rejected "
            + Phrases.count(Rule.byOffer(rules).size(), "rule")
            + ", which no night will propose again.\n"
            + RuleLines.byFile(host, rules)
            + (files.isEmpty() ? "" : "`skillopt rollback` puts a live rule back.\n"));
  }

  static Result rollback(Host host, Arguments arguments) throws IOException {
    Decision decision = new Decisions(host).rollback(arguments.flag("force"));
    return Result.of(
        Json.object(
            "ok", true,
            "adoption", decision.undoes(),
            "updated_paths", RuleLines.paths(decision.files()),
            "rules", decision.rules().stream().map(RuleJson::summary).toList()),
        "Rolled back adoption "
            + decision.undoes()
            + ".\n"
            + RuleLines.byFile(host, decision.rules())
            + (decision.rules().stream().allMatch(rule -> rule.folder().isEmpty())
                ? ""
                : "Its rules are pending again; `skillopt reject` refuses them for good.\n"));
  }

  static Result history(Host host) throws IOException {
    RuleBook book = new Rules(host).pending().book();
    List<Decision> inForce = book.adoptions();
    List<Object> events = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Decision decision : book.decisions()) {
      boolean undone = decision.isAdoption() && !inForce.contains(decision);
      events.add(
          Json.object(
              "number", decision.number(),
              "time", decision.time().toString(),
              "action", Binding.word(decision.action()),
              "rolled_back", undone,
              "undoes", decision.undoes() == 0 ? null : decision.undoes(),
              "updated_paths", RuleLines.paths(decision.files()),
              "rules", decision.rules().stream().map(RuleJson::summary).toList()));
      text.append(
          decision.number()
              + ". "
              + Phrases.time(decision.time(), host.context().clock().getZone())
              + "  "
              + verb(decision));
      text.append(undone ? " (rolled back)\n" : "\n")
          .append(RuleLines.byFile(host, decision.rules()));
    }
    return Result.of(
        Json.object("ok", true, "history", events),
        events.isEmpty()
            ? "Nothing has been adopted or rejected in this project.\n"
            : text.toString());
  }

  private static String verb(Decision decision) {
    return switch (decision.action()) {
      case ADOPT -> "adopted";
      case AUTO_ADOPT -> "adopted automatically";
      case REJECT -> "rejected";
      case REMOVE -> "rejected and taken out";
      case FORGOTTEN -> "forgotten with its session";
      case ROLLBACK -> "undid adoption " + decision.undoes();
    };
  }
}
