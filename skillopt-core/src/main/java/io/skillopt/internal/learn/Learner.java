package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.evaluate.Rollout;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.internal.store.TrialBook;
import io.skillopt.internal.store.TrialBook.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes studies to the gate, each against the live documents. A lesson that a model worded goes as
 * it is; any other study is replayed, reflected on and screened first. A candidate that is still
 * open from an earlier night is tried again as it was, and only when there is new evidence.
 */
public final class Learner {
  private static final String EXHAUSTED =
      "several candidates failed on these held-out tasks; waiting for new tasks";

  private final Workspace workspace;
  private final LearningOptions options;
  private final Replay replay;
  private final Reflection reflection;
  private final Examiner examiner;
  private final TrialBook book;
  private final Findings findings;
  private final Vetting vetting;
  private final List<Patch> turnedDown;
  private final int night;
  private final Map<String, Offer> offers = new HashMap<>();

  /** The means of learning, which last longer than a night. */
  public record Tools(
      Workspace workspace,
      LearningOptions options,
      Replay replay,
      Reflection reflection,
      Examiner examiner,
      TrialBook book) {}

  /**
   * Starts a night's learning.
   *
   * @param unread says why the agent would not read a document, if it would not
   */
  public Learner(
      Tools tools,
      Refusals refusals,
      Function<Document, Optional<String>> unread,
      Findings findings,
      int night) {
    workspace = tools.workspace();
    options = tools.options();
    replay = tools.replay();
    reflection = tools.reflection();
    examiner = tools.examiner();
    book = tools.book();
    this.findings = findings;
    this.night = night;
    List<Patch> rejected = examiner.rejected();
    vetting =
        new Vetting(
            options, refusals.includes(), unread, examiner.isGated() ? rejected : List.of());
    turnedDown = Stream.concat(rejected.stream(), refusals.patches().stream()).toList();
  }

  /** Enters each offer in the findings as it stands, and returns what a trial of it would take. */
  public List<Demand> offer(List<Offer> tonight, Documents live) {
    List<Demand> demands = new ArrayList<>();
    int fewest = tonight.isEmpty() || !examiner.isGated() ? 0 : examiner.fewestTasks();
    for (Offer offer : tonight) {
      Lesson lesson = offer.lesson();
      if (lesson.basis() == Lesson.Basis.FAILURE || !offer.untried().isEmpty()) {
        findings.record(untried(offer, night, offer.untried()));
        continue;
      }
      offers.put(lesson.id(), offer);
      // Reflection can only write to the instruction file or the managed skill.
      boolean worded =
          lesson.author() == Lesson.Author.MODEL || offer.patch().op() == Patch.Op.REWRITE;
      List<Patch> own = offer.patches();
      Optional<Entry> entry = worded ? examiner.trialOf(own) : open(lesson.id(), live);
      findings.record(
          entry
              .map(
                  found ->
                      found
                          .trial()
                          .offering(
                              worded ? own : found.trial().patches(),
                              lesson.quotes(),
                              worded ? offer.remarks() : found.trial().warnings()))
              .orElseGet(
                  () ->
                      untried(
                          offer,
                          night,
                          "the gate needs " + fewest + " other requests to try it on")));
      int needed = entry.filter(Entry::finished).map(found -> needed(found.trial())).orElse(fewest);
      if (needed < Integer.MAX_VALUE
          && (entry.isPresent() || !book.isResting(lesson.id(), basis(lesson.quotes()), night))) {
        demands.add(
            new Demand(lesson, worded ? own : List.of(), needed, !worded && entry.isEmpty()));
      }
    }
    return demands;
  }

  /**
   * Returns an offer as one that the gate has nothing to say about. Replay runs no command, so it
   * never has about a failed one.
   */
  public static Trial untried(Offer offer, int night, String why) {
    Lesson lesson = offer.lesson();
    return Trial.untried(
        lesson.id(),
        night,
        offer.patches(),
        Outcome.UNDECIDED,
        lesson.basis() == Lesson.Basis.FAILURE
            ? "the call failed in "
                + lesson.sessions()
                + (lesson.sessions() == 1 ? " session" : " sessions")
            : Trial.said(lesson.quotes()) + why,
        lesson.quotes(),
        offer.remarks());
  }

  /** An undecided candidate rests until it has as many new tasks as the gate asked for. */
  private static int needed(Trial trial) {
    return trial.outcome() == Outcome.UNDECIDED
        ? trial.gain().tasks() + Math.max(1, trial.tasksNeeded())
        : Integer.MAX_VALUE;
  }

  /** Works through the studies. While answers are awaited it still asks what each study can. */
  public void learn(List<Study> studies, Function<Study, Optional<Documents>> documents)
      throws InterruptedException {
    NightStopped waiting = null;
    for (Study study : studies) {
      Optional<Documents> live = documents.apply(study);
      try {
        if (live.isPresent()) {
          learn(study, live.get());
        }
      } catch (NightStopped stop) {
        if (stop.why() != NightStopped.Cause.WAITING) {
          throw stop;
        }
        waiting = stop;
      } finally {
        replay.judgeFailure().ifPresent(findings.notes()::add);
      }
    }
    if (waiting != null) {
      throw waiting;
    }
  }

  /**
   * Adds the earlier candidates for tasks of their own that are still open, and that no study took
   * up tonight.
   */
  public void carryOver(Documents live) {
    Set<String> covered =
        findings.trials().stream()
            .map(Trial::studyId)
            .collect(Collectors.toCollection(HashSet::new));
    examiner
        .trials()
        .filter(
            entry ->
                entry.trial().quotes().isEmpty()
                    && isOpen(entry, live)
                    && covered.add(entry.trial().studyId()))
        .forEachOrdered(entry -> findings.record(entry.trial()));
  }

  private Optional<Entry> open(String studyId, Documents live) {
    return examiner.earlier(studyId).filter(entry -> isOpen(entry, live)).findFirst();
  }

  private boolean isOpen(Entry entry, Documents live) {
    return entry.trial().outcome() != Outcome.REJECTED
        && entry.trial().patches().stream().allMatch(patch -> vetting.isOpen(patch, live));
  }

  private String basis(List<Quote> quotes) {
    return Examiner.hash(List.of(examiner.setup(), quotes.size(), options.fingerprint()));
  }

  /** Lets a lesson give way to others, until the user says it again or a setting changes. */
  private List<Patch> done(Study study, String why) {
    if (!study.lesson().isEmpty()) {
      book.rest(study.id(), basis(study.quotes()), night);
    }
    findings.explain(why);
    return List.of();
  }

  private void learn(Study study, Documents live) throws InterruptedException {
    Optional<List<Patch>> open =
        study.draft().isEmpty()
            ? open(study.id(), live).map(entry -> entry.trial().patches())
            : Optional.empty();
    List<Patch> patches =
        open.isPresent()
            ? open.get()
            : study.draft().isEmpty() ? propose(study, live) : drafted(study, live);
    if (patches.isEmpty()) {
      return;
    }
    Outcome outcome;
    try {
      outcome = examiner.examine(study, live, patches, night, findings).outcome();
    } finally {
      restate(study, patches);
    }
    if (outcome == Outcome.REJECTED) {
      findings.leaveWork();
    } else if (study.draft().isEmpty() || outcome.isKept()) {
      vetting.stands(patches, open.isEmpty());
    }
  }

  private List<Patch> drafted(Study study, Documents live) {
    if (examiner.isExhausted(study)) {
      return done(study, EXHAUSTED);
    }
    if (!examiner.isGated() && !vetting.hasRoomFor(study.draft().get(0).target())) {
      return none("edit_budget is used up");
    }
    return study.skillHint().isEmpty()
        ? study.draft()
        : study.draft().stream()
            .limit(1)
            .map(patch -> patch.at(live.editable().get(0), Patch.Op.ADD, ""))
            .filter(patch -> vetting.isOpen(patch, live))
            .toList();
  }

  /** Words the trial that was just entered as its lesson's offer. */
  private void restate(Study study, List<Patch> patches) {
    Offer offer = offers.get(study.id());
    Optional<Trial> entered =
        findings.trials().stream().filter(trial -> trial.studyId().equals(study.id())).findFirst();
    if (offer != null && entered.isPresent()) {
      Trial trial = entered.get();
      findings.record(
          trial.offering(
              patches,
              study.quotes(),
              study.draft().isEmpty() ? trial.warnings() : offer.remarks()));
    }
  }

  private List<Patch> propose(Study study, Documents live) throws InterruptedException {
    if (live.editable().isEmpty()) {
      return none("evolve_skill and evolve_memory are both off");
    }
    if (!vetting.hasBudget(live)) {
      findings.notes().add("edit_budget is used up; the other lessons wait for the next night.");
      findings.leaveWork();
      return List.of();
    }
    if (examiner.isExhausted(study)) {
      return done(study, EXHAUSTED);
    }
    workspace.progress(
        "replaying "
            + (study.lesson().isEmpty()
                ? "the training tasks"
                : "\"" + workspace.cut(study.lesson(), 70) + "\""));
    List<Rollout> rollouts = Training.replay(options, replay, study, live);
    if (Training.failed(rollouts).isEmpty()) {
      if (rollouts.isEmpty()) {
        return none("no training task could be scored");
      }
      if (!study.lesson().isEmpty() && replay.passesWhatWasCorrected(study.train())) {
        String why =
            "the judge passes the very answer that you corrected, so it cannot tell whether a rule is needed; try a more capable optimizer_model";
        findings.notes().add("For \"" + workspace.cut(study.lesson(), 70) + "\", " + why + ".");
        return done(study, why);
      }
      return done(study, "every training task passed");
    }
    rollouts.forEach(rollout -> findings.shown().add(rollout.task().id()));
    Optional<List<Patch>> proposed = reflection.propose(study, live, rollouts, turnedDown);
    if (proposed.orElse(List.of()).isEmpty()) {
      return proposed.isEmpty()
          ? none("the optimizer's reply held no edits that could be read")
          : done(study, "the optimizer found nothing lasting to learn");
    }
    List<Patch> vetted = vetting.vet(proposed.get(), study, live, findings);
    List<Patch> screened =
        examiner.isGated() ? Screen.select(replay, live, vetted, rollouts) : vetted;
    vetted.stream()
        .filter(patch -> !screened.contains(patch))
        .forEach(
            patch ->
                findings.drop(
                    patch, "screened out: it added nothing on the failed training tasks"));
    String why = "every proposed edit was dropped before the gate";
    return !screened.isEmpty() ? screened : vetting.isSpent() ? none(why) : done(study, why);
  }

  private List<Patch> none(String why) {
    findings.leaveWork();
    findings.explain(why);
    return List.of();
  }
}
