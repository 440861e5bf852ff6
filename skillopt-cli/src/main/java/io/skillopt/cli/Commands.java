package io.skillopt.cli;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.support.Nearest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the command that some arguments name, and lists the commands. */
final class Commands {
  private static final Set<String> HELP_FLAGS = Set.of("--help", "-h");
  private static final List<String> DAILY = List.of("init", "run", "review", "status", "audit");
  private static final String INTRODUCTION =
      """
      skillopt saves you telling a coding agent the same thing twice. It reads your past sessions and
      offers small edits to the agent's instructions, each with its evidence.

      Usage: skillopt COMMAND [FLAGS]
      """;
  private static final String CLOSING =
      """

      skillopt COMMAND --help shows a command's flags. All take --project DIR and --json.
      Exit status: 0 done, 1 failed, 2 refused, 3 waiting for handoff answers.
      """;

  private final List<Operation> operations;

  Commands(List<Operation> operations) {
    this.operations = operations;
  }

  static boolean asksForHelp(List<String> args) {
    return args.isEmpty()
        || args.get(0).equals("help")
        || args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch(HELP_FLAGS::contains);
  }

  /** Returns the command that the arguments begin with, or that follows their leading flags. */
  Optional<Operation> find(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      List<String> rest = args.subList(i, args.size());
      Optional<Operation> found =
          operations.stream()
              .filter(each -> Collections.indexOfSubList(rest, each.command()) == 0)
              .max(Comparator.comparingInt(each -> each.command().size()));
      boolean isFlagOrValue =
          args.get(i).startsWith("-") || (i > 0 && args.get(i - 1).startsWith("-"));
      if (found.isPresent() || !(isFlagOrValue || args.get(i).equals("help"))) {
        return found;
      }
    }
    return Optional.empty();
  }

  static List<String> without(Operation command, List<String> args) {
    List<String> rest = new ArrayList<>(args);
    int at = Collections.indexOfSubList(rest, command.command());
    rest.subList(at, at + command.command().size()).clear();
    return rest;
  }

  /** Returns help for arguments that name no command, or refuses them if they ask for none. */
  String helpFor(List<String> args) {
    List<String> words =
        args.stream()
            .filter(arg -> !arg.equals("help"))
            .takeWhile(arg -> !arg.startsWith("-"))
            .toList();
    if (words.isEmpty() && asksForHelp(args)) {
      List<Operation> daily =
          DAILY.stream()
              .flatMap(name -> operations.stream().filter(each -> name(each).equals(name)))
              .toList();
      return INTRODUCTION
          + table(daily)
          + "\nMore:"
          + table(operations.stream().filter(each -> !daily.contains(each)).toList())
          + CLOSING;
    }
    if (words.isEmpty()) {
      throw SkilloptException.refused("usage", "name a command; skillopt --help lists them");
    }
    List<Operation> group =
        operations.stream().filter(each -> each.command().get(0).equals(words.get(0))).toList();
    if (!group.isEmpty() && words.size() == 1) {
      if (asksForHelp(args)) {
        return "Usage: skillopt " + words.get(0) + " COMMAND [FLAGS]\n" + table(group);
      }
      throw SkilloptException.refused("usage", "name one of: " + String.join(", ", names(group)));
    }
    String typed = group.isEmpty() ? words.get(0) : words.get(0) + " " + words.get(1);
    String hint = Nearest.hint(typed, names(group.isEmpty() ? operations : group));
    throw SkilloptException.refused(
        "usage", "unknown command \"" + typed + "\"" + hint + " (skillopt --help lists them)");
  }

  private static List<String> names(List<Operation> operations) {
    return operations.stream().map(Commands::name).toList();
  }

  static String name(Operation operation) {
    return String.join(" ", operation.command());
  }

  private static String table(List<Operation> operations) {
    StringBuilder table = new StringBuilder();
    String group = "none yet";
    for (Operation operation : operations) {
      String own = operation.command().size() > 1 ? operation.command().get(0) : "";
      table
          .append(own.equals(group) ? "" : "\n")
          .append(HelpText.row(name(operation), summary(operation)));
      group = own;
    }
    return table.toString();
  }

  private static String summary(Operation operation) {
    return operation.description().split("(?<=\\.)\\s", 2)[0];
  }
}
