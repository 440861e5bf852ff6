package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.internal.app.Host;
import java.util.List;

/** Declares the commands that review, adopt, refuse and undo what nights have staged. */
public final class AdoptOperations {
  private static final Parameter RULE = Parameter.list("rule", "Only these rule ids.");
  private static final Parameter STAGING =
      Parameter.text("staging", "Only this night's staging folder, by path or name.")
          .operatorOnly();
  private static final Parameter SKILL =
      Parameter.list("skill", "Only these of the user's skills.");
  private static final Parameter ALL_SKILLS =
      Parameter.flag("allSkills", "Only the user's own skills.");
  private static final Parameter LEGACY =
      Parameter.flag("legacy", "All but the user's own skills.");
  private static final Parameter UNPROVEN = Parameter.flag("unproven", "Also the unproven offers.");
  private static final Parameter TEXT = Parameter.text("text", "The user's wording for one rule.");
  private static final Parameter TO =
      Parameter.text("to", "Its place: project, personal, skill or a folder.");
  private static final Parameter FORCE =
      Parameter.flag(
              "force", "Go on although the managed block was edited by hand; the edits are kept.")
          .operatorOnly();

  private AdoptOperations() {}

  public static List<Operation> all(Host host) {
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_diff",
                    Operation.READS,
                    "Shows the offers with their evidence and diff.")
                .example("skillopt diff"),
            List.of(RULE, STAGING),
            DiffCommand::run),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_adopt",
                    Operation.CHANGES,
                    "Makes the rules named live, or else the proven ones. Only with the user's consent.")
                .example("skillopt adopt")
                .example("skillopt adopt  --rule r1a2b3c4")
                .example("skillopt adopt --skill commit-style"),
            List.of(RULE, TEXT, TO, UNPROVEN, SKILL, ALL_SKILLS, LEGACY, STAGING, FORCE),
            AdoptCommand::run),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_reject",
                    Operation.CHANGES,
                    "Refuses the offers or live rules named, for good. With none, all offers.")
                .example("skillopt reject --rule r1a2b3c4"),
            List.of(RULE.positional(), STAGING),
            DecisionCommands::reject),
        HostOperations.bind(
            host,
            Operation.builder("skillopt_rollback", Operation.CHANGES, "Undoes the last adoption.")
                .example("skillopt rollback"),
            List.of(FORCE),
            DecisionCommands::rollback),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_history",
                    Operation.READS,
                    "Lists the project's adoptions, refusals and rollbacks.")
                .example("skillopt history")
                .operatorOnly(),
            List.of(),
            (call, arguments) -> DecisionCommands.history(call)),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_report",
                    Operation.READS,
                    "Opens the latest night's report, and prints its path.")
                .example("skillopt report")
                .operatorOnly(),
            List.of(STAGING, Parameter.flag("noOpen", "Only print the path.")),
            ReportCommand::run));
  }
}
