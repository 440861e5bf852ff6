package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.internal.app.Host;
import java.util.List;

/** Declares the commands that review, adopt, refuse and undo what nights have staged. */
public final class AdoptOperations {
  private static final Parameter RULE =
      Parameter.list("rule", "Only these rules, by the ids that diff and the report show.");
  private static final Parameter STAGING =
      Parameter.text("staging", "Only this night's staging folder, by path or name.")
          .operatorOnly();
  private static final Parameter SKILL =
      Parameter.list("skill", "Only the rules for these skills of the user's own.");
  private static final Parameter ALL_SKILLS =
      Parameter.flag("allSkills", "Only the rules for the user's own skills.");
  private static final Parameter LEGACY =
      Parameter.flag("legacy", "Only the rules for the instruction file and the managed skill.");
  private static final Parameter UNPROVEN =
      Parameter.flag(
          "unproven", "Also take rules that the gate has not proven, if the user asks for that.");
  private static final Parameter TEXT =
      Parameter.text("text", "The user's own wording for the one rule named.");
  private static final Parameter TO =
      Parameter.text(
          "to", "Another place for the one rule named: project, personal, skill, or a folder.");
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
                    "Shows the pending rules with their evidence, as a unified diff. The proven ones come first.")
                .example("skillopt diff"),
            List.of(RULE, STAGING),
            DiffCommand::run),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_adopt",
                    Operation.CHANGES,
                    "Writes the rules named, or else the proven ones, to the live files, after a backup. Use it only when the user has seen them and agrees.")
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
                    "Refuses pending rules, so that no night proposes them again. With no rule named, it refuses all of them. A live rule that is named is taken out of its file.")
                .example("skillopt reject --rule r1a2b3c4"),
            List.of(RULE.positional(), STAGING),
            DecisionCommands::reject),
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_rollback",
                    Operation.CHANGES,
                    "Undoes the last adoption. Edits made since outside the managed block are kept.")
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
