package io.skillopt.internal.learn;

import io.skillopt.internal.gate.Examination;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import io.skillopt.internal.text.Similarity;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts each live rule to the gate again, and proposes to delete those that no longer help. */
public final class Pruner {
  private Pruner() {}

  /** Returns whether a study could tell if one of the live rules still helps. */
  public static boolean concerns(Study study, Documents live, TrialBook book) {
    return live.editable().stream()
        .flatMap(target -> live.of(target).rules().stream())
        .anyMatch(rule -> studyOf(rule, List.of(study), book).isPresent());
  }

  public static void prune(
      Host host,
      Replay replay,
      List<Study> studies,
      Documents live,
      TrialBook book,
      Findings findings,
      int night)
      throws InterruptedException {
    findings.explain("no learned rule was found to have stopped helping");
    for (Target target : live.editable()) {
      for (String rule : live.of(target).rules()) {
        String id = Edit.ruleId(rule);
        Optional<Study> study = studyOf(rule, studies, book);
        if (study.isEmpty()) {
          findings.notes().add("Rule " + id + " stays: no held-out task is about it.");
          continue;
        }
        boolean quotable = host.context().redactor().find(rule).isEmpty();
        Edit deletion =
            new Edit(target, Edit.Op.DELETE, "", quotable ? rule : id, "it no longer helps", "");
        Examination examination =
            new Examination(host, replay, study.get(), live.with(List.of(deletion)), live);
        examination.run(0);
        Trial withRule = examination.trial(night, List.of(deletion), List.of());
        boolean mayHelp =
            withRule.scores().isEmpty() || withRule.gain().candidate() > withRule.gain().baseline();
        if (withRule.outcome() == Outcome.REJECTED || !mayHelp) {
          findings.trials().add(reversed(withRule));
        } else {
          findings.notes().add("Rule " + id + " stays: " + withRule.reason() + ".");
        }
      }
    }
  }

  /**
   * Finds the study that the rule came from, else a lesson like it, else the tasks of no lesson.
   */
  private static Optional<Study> studyOf(String rule, List<Study> studies, TrialBook book) {
    String origin = book.about(Edit.ruleId(rule)).map(Trial::studyId).orElse("");
    return Stream.<Predicate<Study>>of(
            study -> study.id().equals(origin),
            study -> Similarity.of(study.lesson(), rule) >= 0.5,
            study -> origin.isEmpty() && study.lesson().isEmpty())
        .flatMap(match -> studies.stream().filter(match))
        .findFirst();
  }

  /** Restates a trial of the rule as a trial of its deletion. */
  private static Trial reversed(Trial trial) {
    Trial.Gain gain = trial.gain();
    Trial.Example example = trial.example();
    return new Trial(
        trial.studyId(),
        trial.night(),
        trial.edits(),
        trial.outcome() == Outcome.REJECTED ? Outcome.ACCEPTED : Outcome.UNDECIDED,
        "with the rule: " + trial.reason(),
        trial.quotes(),
        trial.scores().stream()
            .map(
                score ->
                    new Trial.Score(
                        score.taskId(),
                        score.intent(),
                        score.tags(),
                        score.role(),
                        score.candidate(),
                        score.baseline(),
                        score.repeats()))
            .toList(),
        new Trial.Gain(gain.tasks(), gain.candidate(), gain.baseline(), -gain.high(), -gain.low()),
        null,
        trial.tasksNeeded(),
        false,
        example == null
            ? null
            : new Trial.Example(example.intent(), example.after(), example.before()),
        List.of());
  }
}
