package io.skillopt.internal.commands;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Audits;
import io.skillopt.internal.app.Guard;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.report.AuditView;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The commands {@code audit}, {@code check} and {@code enforce}. Only a person may run the last
 * two.
 */
final class AuditCommands {
  private static final Parameter RULE =
      Parameter.text("rule", "The rule's id, as audit shows it.").required().positional();

  private AuditCommands() {}

  static List<Operation> all(Host host) {
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_audit", Operation.READS, "Shows whether each rule is kept or broken.")
                .example("skillopt audit"),
            List.of(),
            (chosen, arguments) -> audit(chosen)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_check",
                    Operation.CHANGES,
                    "Shows a rule's check and what it fires on, or changes it.")
                .operatorOnly()
                .example(
                    "skillopt check r1a2b3c4 --set '{\"when\": [\"git push\"], \"forbid\": [\"--force\", \"-f\"]}'")
                .example("skillopt check r1a2b3c4 --drop"),
            List.of(
                RULE,
                Parameter.text("set", "The check, as JSON."),
                Parameter.flag("drop", "Leave the rule without a check.")),
            AuditCommands::check),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_enforce",
                    Operation.CHANGES,
                    "Has the agent refused any call that breaks a rule's check.")
                .operatorOnly()
                .example("skillopt enforce r1a2b3c4")
                .example("skillopt enforce r1a2b3c4 --off"),
            List.of(
                RULE,
                Parameter.flag("off", "Stop enforcing it."),
                Parameter.flag("dryRun", "Only show what it would have stopped.")),
            AuditCommands::enforce));
  }

  private static Result audit(Host host) throws IOException {
    Audit audit = new Audits(host).audit();
    return Result.of(
        AuditView.json(audit), AuditView.text(audit, host.context().project()) + stepsHint(host));
  }

  private static Result check(Host host, Arguments arguments) throws IOException {
    String id = arguments.text("rule");
    if (arguments.flag("drop") || !arguments.text("set").isEmpty()) {
      new Audits(host)
          .setCheck(
              id,
              arguments.flag("drop")
                  ? Optional.empty()
                  : Optional.of(parse(arguments.text("set"))));
    }
    Audit.Entry rule = new Audits(host).of(id);
    return Result.of(
        AuditView.json(rule),
        AuditView.text(rule, host.context().project())
            + (rule.check().isEmpty() ? "  It has no check.\n" : stepsHint(host)));
  }

  private static StepCheck parse(String json) throws IOException {
    try {
      return StepCheck.of(Json.parse(json));
    } catch (JsonProcessingException e) {
      throw SkilloptException.refused(
          "invalid_argument", "--set takes a JSON object; see skillopt check --help");
    } catch (IllegalArgumentException e) {
      throw SkilloptException.refused("invalid_argument", "that is no check: " + e.getMessage());
    }
  }

  private static Result enforce(Host host, Arguments arguments) throws IOException {
    String id = arguments.text("rule");
    if (arguments.flag("off")) {
      new Guard(host).enforce(id, false);
      return Result.of(
          Json.object("ok", true, "id", id, "enforced", false), id + " is not enforced.");
    }
    if (!host.context().get(Keys.READ_STEPS)) {
      throw SkilloptException.refused(
          "steps_off",
          "enforce first tries the check on past calls; set read_steps, or pass --read-steps");
    }
    Audit.Entry rule = new Audits(host).of(id);
    Audit.Counts all = rule.before().plus(rule.after());
    List<String> sources = arguments.flag("dryRun") ? List.of() : new Guard(host).enforce(id, true);
    Map<String, @Nullable Object> json = AuditView.json(rule);
    json.putAll(
        Json.object(
            "ok",
            true,
            "enforced",
            rule.enforced() || !sources.isEmpty(),
            "would_have_stopped",
            all.violations()));
    return Result.of(
        json,
        "It would have stopped "
            + all.violations()
            + " of "
            + Phrases.count(all.chances(), "past call")
            + ".\n\n"
            + AuditView.text(rule, host.context().project())
            + (sources.isEmpty()
                ? ""
                : "\nIt is now enforced in "
                    + String.join(" and ", sources)
                    + ". `skillopt enforce "
                    + id
                    + " --off` takes it off.\n"));
  }

  private static String stepsHint(Host host) {
    return host.context().get(Keys.READ_STEPS)
        ? ""
        : "With read_steps on, this also counts the calls that kept or broke a rule.\n";
  }
}
