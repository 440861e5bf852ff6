package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.TrialBook;
import io.skillopt.support.text.Similarity;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts each live rule to the gate again, and proposes to delete those that no longer help. No
 * evidence means keep: a rule goes only if it does harm, or shows no gain in a fair trial on tasks
 * that are about it.
 */
public final class Pruner {
  private static final double SAME_LESSON = 0.5;

  private final Workspace workspace;
  private final Examiner examiner;
  private final TrialBook trials;
  private final RuleBook rules;
  private final Documents live;

  public Pruner(Learner.Tools tools, RuleBook rules, Documents live) {
    workspace = tools.workspace();
    examiner = tools.examiner();
    trials = tools.book();
    this.rules = rules;
    this.live = live;
  }

  /** Returns a demand for each lesson that a live rule is about. */
  public List<Demand> demands(List<Lesson> lessons) {
    List<Patch> liveRules = liveRules();
    int fewest = liveRules.isEmpty() ? 0 : examiner.fewestTasks();
    return lessons.stream()
        .flatMap(
            lesson ->
                liveRules.stream()
                    .filter(rule -> isAbout(rule.content(), lesson.id(), lesson.rule()))
                    .limit(1)
                    .map(rule -> new Demand(lesson, List.of(rule), fewest, false)))
        .toList();
  }

  public void prune(List<Study> studies, Findings findings, int night) throws InterruptedException {
    findings.explain("no learned rule was found to have stopped helping");
    for (List<Patch> copies : byLesson(liveRules())) {
      Patch rule = copies.get(0);
      String id = rules.idOf(rule.content());
      Optional<Study> own =
          studies.stream().filter(study -> isAbout(rule.content(), study)).findFirst();
      Optional<Study> study =
          own.or(() -> studies.stream().filter(any -> any.lesson().isEmpty()).findFirst())
              .filter(found -> found.aimedAt() > 0);
      if (study.isEmpty()) {
        findings.notes().add("Rule " + id + " stays: too few held-out tasks are about it.");
        continue;
      }
      List<Patch> deletions = copies.stream().map(this::deletion).toList();
      Examination examination = examiner.examination(study.get(), live.with(deletions), live);
      examination.run(0);
      Trial withRule = examination.trial(night, deletions, List.of());
      if (withRule.harmful() || (withRule.outcome() == Outcome.REJECTED && own.isPresent())) {
        findings.trials().add(reversed(withRule));
      } else {
        findings
            .notes()
            .add(
                "Rule "
                    + id
                    + " stays: "
                    + (own.isPresent()
                        ? withRule.reason()
                        : "no held-out task is about it, and it did no harm on the others")
                    + ".");
      }
    }
  }

  /** While one copy of a rule is loaded another shows no gain, so they stand or go together. */
  private Collection<List<Patch>> byLesson(List<Patch> liveRules) {
    return liveRules.stream()
        .collect(
            Collectors.groupingBy(
                rule ->
                    rules
                        .find(rule.textId())
                        .map(Rule::lesson)
                        .filter(id -> !id.isEmpty())
                        .orElse(rule.textId()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private Patch deletion(Patch rule) {
    boolean quotable = workspace.redactor().find(rule.content()).isEmpty();
    return new Patch(
        rule.target(),
        Patch.Op.DELETE,
        "",
        quotable ? rule.content() : rule.textId(),
        "it no longer helps",
        "");
  }

  private List<Patch> liveRules() {
    Stream<Target> adopted = rules.in(Rule.State.LIVE).stream().map(Rule::target);
    Set<Path> seen = new HashSet<>();
    return Stream.concat(
            live.editable().stream(), adopted.filter(target -> live.has(target.path())))
        .filter(target -> seen.add(Links.realPath(target.path())))
        .flatMap(
            target -> live.of(target).rules().stream().map(rule -> Patch.add(target, rule, "")))
        .toList();
  }

  private boolean isAbout(String rule, Study study) {
    if (!study.lesson().isEmpty()) {
      return isAbout(rule, study.id(), study.lesson());
    }
    // All tasks files make one study, so it must have some of the tasks that proved the rule.
    Set<String> tasks =
        study.heldOut().stream()
            .map(held -> held.task().id() + held.task().intent())
            .collect(Collectors.toSet());
    return trials.about(Patch.ruleId(rule)).stream()
        .flatMap(trial -> trial.scores().stream())
        .anyMatch(score -> tasks.contains(score.taskId() + score.intent()));
  }

  private boolean isAbout(String rule, String lessonId, String lesson) {
    return rules.find(Patch.ruleId(rule)).map(Rule::lesson).equals(Optional.of(lessonId))
        || Similarity.of(lesson, rule) >= SAME_LESSON;
  }

  /** Restates a trial of the rule as a trial of its deletion. */
  private static Trial reversed(Trial trial) {
    Trial.Gain gain = trial.gain();
    Trial.Example example = trial.example();
    return new Trial(
        trial.studyId(),
        trial.night(),
        trial.patches(),
        Outcome.ACCEPTED,
        "with the rule: " + trial.gateReason(),
        List.of(),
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
        false,
        example == null
            ? null
            : new Trial.Example(example.intent(), example.after(), example.before()),
        List.of());
  }
}
