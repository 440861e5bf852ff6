package io.skillopt.internal.mine;

import io.skillopt.api.source.Step;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One command of a step, and where it ran.
 *
 * @param atRoot whether that was the project's root, as far as the steps tell
 */
record Run(List<String> words, boolean atRoot) {
  private static final Set<String> MOVES = Set.of("cd", "pushd");
  private static final Set<String> ROOT = Set.of(".", "./");

  /** Returns the commands of one of a session's steps. */
  static List<Run> in(List<Step> steps, int index) {
    List<Run> runs = new ArrayList<>();
    if (steps.get(index).kind() == Step.Kind.COMMAND) {
      boolean atRoot = startsAtRoot(steps, index);
      for (List<String> words : Shell.commands(steps.get(index).subject())) {
        runs.add(new Run(words, atRoot));
        atRoot = MOVES.contains(words.get(0)) ? leadsToRoot(words) : atRoot;
      }
    }
    return runs;
  }

  /** An agent's shell may stay where an earlier step left it. */
  private static boolean startsAtRoot(List<Step> steps, int index) {
    for (int i = index - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step.kind() == Step.Kind.COMMAND && MOVES.stream().anyMatch(step.subject()::contains)) {
        List<Command> moves =
            Shell.parse(step.subject()).stream()
                .filter(command -> command.plain() && MOVES.contains(command.words().get(0)))
                .toList();
        if (!moves.isEmpty()) {
          return leadsToRoot(moves.get(moves.size() - 1).words());
        }
      }
    }
    return true;
  }

  private static boolean leadsToRoot(List<String> move) {
    return ROOT.contains(move.get(move.size() - 1));
  }
}
