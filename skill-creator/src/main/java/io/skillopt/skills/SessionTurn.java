package io.skillopt.skills;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Shell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One turn of a session, with the commands that it ran.
 *
 * @param commands those that surely worked and did more than look around; none unless steps are
 *     read
 */
record SessionTurn(Turn turn, List<String> commands) {
  private static final int LONGEST_COMMAND = 200;
  private static final Pattern ASKS_FOR_A_SKILL =
      Texts.pattern(
          "skill_new|\\b(?:into|as|make|create|write)(?: it| this)? an? (?:new |reusable )?skill\\b",
          "[成为个] ?(?:技能|skill)");

  /** Programs that look around, or whose text or input a cleaned step has lost. */
  private static final Set<String> INCIDENTAL =
      Set.of(
          "awk",
          "break",
          "cat",
          "continue",
          "cut",
          "date",
          "diff",
          "du",
          "echo",
          "false",
          "file",
          "find",
          "grep",
          "head",
          "jq",
          "less",
          "ls",
          "perl",
          "printf",
          "ps",
          "pwd",
          "read",
          "rg",
          "sed",
          "skillopt",
          "sleep",
          "sort",
          "stat",
          "tail",
          "tee",
          "test",
          "tr",
          "tree",
          "true",
          "uniq",
          "wc",
          "which");

  private static final Pattern ONLY_LOOKS =
      Pattern.compile(
          "git (?:-C \\S+ )?(?:status|log|diff|show|blame|grep|reflog|merge-base|ls-\\w+|rev-\\w+|cat-file|check-ignore)(?: .*)?"
              + "|git (?:branch|remote|stash list|worktree list)(?: -[-a-z]{0,2}[arv]| --show-current)?"
              + "|cd(?: \\.)?|(?:ba|z)?sh|\\S+(?: -[ce])? …|(?:python3?|node)(?: -)?|.* --(?:help|version)");

  /** Returns a session's turns, but for those that were only about making the skill. */
  static List<SessionTurn> of(SessionDigest session, List<Step> steps) {
    List<Turn> turns = session.turns();
    List<SessionTurn> episodes = new ArrayList<>();
    for (int i = 0; i < turns.size(); i++) {
      Turn turn = turns.get(i);
      Instant end = i + 1 < turns.size() ? turns.get(i + 1).time() : Instant.MAX;
      List<String> commands =
          steps.stream()
              .filter(step -> step.kind() == Step.Kind.COMMAND && step.outcome() == Step.Outcome.OK)
              .filter(step -> !step.time().isBefore(turn.time()) && step.time().isBefore(end))
              .flatMap(step -> sure(Shell.parse(step.subject())).stream())
              .distinct()
              .toList();
      boolean aboutTheSkill =
          ASKS_FOR_A_SKILL.matcher(String.join("\n", turn.prompts())).find()
              || turn.tools().stream().anyMatch(tool -> tool.endsWith("skill_new"));
      if (!aboutTheSkill || !commands.isEmpty()) {
        episodes.add(new SessionTurn(turn, commands));
      }
    }
    return episodes;
  }

  /** Returns a line's commands that matter, or none unless each ran as it reads and worked. */
  private static List<String> sure(List<Command> line) {
    List<Command> work =
        line.stream()
            .filter(
                command ->
                    command.program().matches("\\w[\\w.-]*")
                        && !INCIDENTAL.contains(command.program()))
            .filter(command -> !ONLY_LOOKS.matcher(Shell.line(command.words())).matches())
            .toList();
    List<String> texts = work.stream().map(command -> Shell.line(command.words())).toList();
    return Command.proven(line).containsAll(work)
            && texts.stream()
                .allMatch(text -> text.length() <= LONGEST_COMMAND && !text.matches(".*[`$].*"))
        ? texts
        : List.of();
  }

  /** Returns whether the agent was neither stopped nor rated down. */
  boolean wentWell() {
    return !turn.ending().equals(Turn.FAILED)
        && !turn.ending().equals(Turn.INTERRUPTED)
        && turn.feedback().stream().noneMatch(Feedback::isNegative);
  }

  /** Returns what the user wrote with a rating that was not a good one. */
  List<String> complaints() {
    return turn.feedback().stream()
        .filter(item -> !item.isPositive() && !item.text().isBlank())
        .map(Feedback::text)
        .toList();
  }
}
