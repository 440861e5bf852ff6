package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.report.Words;
import io.skillopt.internal.stage.Event;
import io.skillopt.internal.stage.Ledger;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code reject}, {@code rollback} and {@code history} commands. */
@SuppressWarnings("try") // The lock is held, not used.
final class DecisionCommands {
  private DecisionCommands() {}

  static Result reject(Host host, Arguments arguments) throws IOException {
    try (ProjectLock lock = ProjectLock.acquire(host)) {
      Pending pending = Pending.read(host);
      List<Proposal> rules = Selection.of(arguments).from(host, pending);
      if (rules.isEmpty()) {
        throw SkilloptException.failed("no_staging", "nothing to reject: no rule is pending");
      }
      new Adoption(host, pending, new Transaction(host)).reject(rules);
      return Result.of(
          Json.object("ok", true, "rejected_rules", rules.stream().map(Proposal::summary).toList()),
          "Rejected "
              + Words.count(rules.size(), "rule")
              + ", which no night will propose again.\n"
              + Lines.byFile(host, rules));
    }
  }

  static Result rollback(Host host, Arguments arguments) throws IOException {
    try (ProjectLock lock = ProjectLock.acquire(host)) {
      Event event =
          new Adoption(host, Pending.read(host), new Transaction(host))
              .rollback(arguments.flag("force"));
      return Result.of(
          Json.object(
              "ok", true,
              "adoption", event.undoes(),
              "updated_paths", Lines.paths(event.files()),
              "rules", event.rules().stream().map(Proposal::summary).toList()),
          "Rolled back adoption "
              + event.undoes()
              + ".\n"
              + Lines.byFile(host, event.rules())
              + "Its rules are pending again; `skillopt reject` refuses them for good.\n");
    }
  }

  static Result history(Host host) throws IOException {
    ProjectLock.settle(host);
    Ledger ledger = Ledger.read(host);
    List<Event> inForce = ledger.adoptions();
    List<Object> events = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Event event : ledger.events()) {
      boolean undone = event.isAdoption() && !inForce.contains(event);
      events.add(
          Json.object(
              "number", event.number(),
              "time", event.time().toString(),
              "action", event.action().name().toLowerCase(Locale.ROOT),
              "rolled_back", undone,
              "undoes", event.undoes() == 0 ? null : event.undoes(),
              "updated_paths", Lines.paths(event.files()),
              "rules", event.rules().stream().map(Proposal::summary).toList()));
      text.append(
          event.number()
              + ". "
              + Words.time(event.time(), host.context().clock().getZone())
              + "  "
              + verb(event));
      text.append(undone ? " (rolled back)\n" : "\n").append(Lines.byFile(host, event.rules()));
    }
    return Result.of(
        Json.object("ok", true, "history", events),
        events.isEmpty()
            ? "Nothing has been adopted or rejected in this project.\n"
            : text.toString());
  }

  private static String verb(Event event) {
    return switch (event.action()) {
      case ADOPT -> "adopted";
      case AUTO_ADOPT -> "adopted automatically";
      case REJECT -> "rejected";
      case ROLLBACK -> "undid adoption " + event.undoes();
    };
  }
}
