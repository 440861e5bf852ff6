package io.skillopt.skills;

import io.skillopt.api.source.Step;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Shell;
import java.util.List;
import java.util.regex.Pattern;

/** Picks from an agent's steps the commands that surely worked and did more than look around. */
final class WorkedCommands {
  private static final int LONGEST = 200;

  /** Programs that look around, or whose text or input a cleaned step has lost. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "awk|break|cat|continue|cut|date|diff|du|echo|false|file|find|grep|head|jq|less|ls|perl"
              + "|printf|ps|pwd|read|rg|sed|skillopt|sleep|sort|stat|tail|tee|test|tr|tree|true"
              + "|uniq|wc|which|\\W.*");

  /** One word may stand before a program, as a proxy or a wrapper does. */
  private static final Pattern ONLY_LOOKS =
      Pattern.compile(
          "(?:\\S+ )?git (?:-C \\S+ )?(?:(?:status|log|diff|show|blame|grep|reflog|merge-base|ls-\\w+|rev-\\w+|cat-file|check-ignore)(?: .*)?"
              + "|(?:branch|remote|tag|stash list|worktree list)(?: -[-a-z]{0,2}[alrv]| --show-current)?)"
              + "|\\S+ (?:ls|cat|grep|rg|wc)(?: .*)?"
              + "|cd(?: \\.)?|(?:ba|z)?sh|\\S+(?: -[ce])? …|(?:python3?|node)(?: -)?|.* --(?:help|version)");

  /** The files of one commit are never those of the next. */
  private static final Pattern STAGED_FILES = Pattern.compile("(?<=\\bgit add )(?!-|\\.$).+");

  private WorkedCommands() {}

  static List<String> of(List<Step> steps) {
    return steps.stream()
        .filter(step -> step.kind() == Step.Kind.COMMAND && step.outcome() == Step.Outcome.OK)
        .flatMap(step -> sure(Shell.parse(step.subject())).stream())
        .distinct()
        .toList();
  }

  /** Returns a line's commands that matter, or none unless each ran as it reads and worked. */
  private static List<String> sure(List<Command> line) {
    List<Command> work =
        line.stream()
            .filter(command -> !INCIDENTAL.matcher(command.program()).matches())
            .filter(command -> !ONLY_LOOKS.matcher(text(command)).matches())
            .toList();
    List<String> texts = work.stream().map(WorkedCommands::text).toList();
    return Command.proven(line).containsAll(work)
            && texts.stream()
                .allMatch(text -> text.length() <= LONGEST && !text.matches(".*[`$].*"))
        ? texts
        : List.of();
  }

  private static String text(Command command) {
    String text = Shell.line(command.words()).replace("git -C . ", "git ");
    return STAGED_FILES.matcher(text).replaceFirst("{files}");
  }
}
