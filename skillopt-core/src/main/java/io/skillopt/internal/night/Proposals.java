package io.skillopt.internal.night;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.learn.Proposer;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RuleBook;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A night's offers, and which of the earlier ones they make needless. */
final class Proposals {
  private final Night.Stages stages;
  private final RuleBook rules;
  private final NightInput input;
  private final Findings findings;
  private final Map<String, String> agentByLesson = new HashMap<>();
  private Predicate<Rule> unwanted = rule -> false;

  Proposals(Night.Stages stages, RuleBook rules, NightInput input, Findings findings) {
    this.stages = stages;
    this.rules = rules;
    this.input = input;
    this.findings = findings;
  }

  /** Returns the offers for the lessons that the project's sessions gave. */
  List<Offer> of(List<Lesson> lessons, Agents agents) throws IOException {
    LessonBook book = stages.books().lessons();
    Set<String> believed = lessons.stream().map(Lesson::id).collect(Collectors.toSet());
    unwanted =
        rule ->
            rule.patch().removes()
                ? rules
                    .find(Patch.ruleId(rule.patch().anchor()))
                    .filter(live -> input.saidTonight().contains(live.lesson()))
                    .isPresent()
                : book.find(rule.lesson())
                    .filter(lesson -> isOutdated(rule, lesson, believed))
                    .isPresent();
    lessons.forEach(lesson -> agentByLesson.put(lesson.id(), agents.sourceOf(lesson)));
    return offers(
        lessons.stream().filter(lesson -> !wasProvenWithoutTheModel(lesson)).toList(),
        input.saidTonight(),
        agents,
        book);
  }

  /** Returns the offers for the lessons of a tasks file, which end no earlier offer. */
  List<Offer> ofTasks(List<Lesson> lessons, Agents agents) {
    return offers(lessons, Set.of(), agents, LessonBook.inMemory());
  }

  /** Returns whether an earlier offer is no longer to be made. */
  boolean isUnwanted(Rule offer) {
    return unwanted.test(offer);
  }

  /** Returns the source whose agent a lesson's rule is for. */
  String agentOf(String lesson) {
    return agentByLesson.getOrDefault(lesson, input.agent());
  }

  /** Its offer was worded by reflection, and could not be made anew from the lesson. */
  private boolean wasProvenWithoutTheModel(Lesson lesson) {
    return input.hasModel()
        && lesson.author() == Lesson.Author.CUES
        && rules.ofLesson(lesson.id()).stream()
            .anyMatch(
                rule ->
                    rule.state() == Rule.State.OFFERED && !rule.isUnproven() && !rule.simulated());
  }

  /**
   * An earlier offer goes if the user has changed their mind, here or in another project, or if
   * tonight is to make it anew.
   */
  private boolean isOutdated(Rule offer, Lesson lesson, Set<String> believed) {
    if (lesson.state() == Lesson.State.REPLACED
        || (lesson.isActive() && !believed.contains(lesson.id()))) {
      return true;
    }
    return !rules.isRolledBack(offer.id())
        && (lesson.isActive() || lesson.author() == Lesson.Author.STEPS)
        && (offer.isUnproven() || lesson.author() == Lesson.Author.MODEL);
  }

  private List<Offer> offers(
      List<Lesson> lessons, Set<String> saidTonight, Agents agents, LessonBook book) {
    Proposer.Known known = new Proposer.Known(book, rules, stages.adoption().maxRules());
    return agents.offers(
        lessons,
        saidTonight,
        (targets, live) -> new Proposer(stages.workspace(), targets, live, known, findings));
  }
}
