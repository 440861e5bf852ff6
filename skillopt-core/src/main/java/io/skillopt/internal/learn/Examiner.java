package io.skillopt.internal.learn;

import io.skillopt.api.gate.Evidence;
import io.skillopt.api.gate.Gate;
import io.skillopt.internal.documents.Contradictions;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.settings.GateOptions;
import io.skillopt.internal.store.TrialBook;
import io.skillopt.internal.store.TrialBook.Entry;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts candidates to the gate and enters each trial in the book. It is what keeps a candidate from
 * getting a second look at the same tasks, or a fresh error rate on a later night.
 */
public final class Examiner {
  /** Each new candidate has its own chance of passing by luck, so the same tasks get only a few. */
  private static final int REJECTIONS_ON_THE_SAME_TASKS = 3;

  private final Workspace workspace;
  private final GateOptions options;
  private final Gate gate;
  private final Replay replay;
  private final TrialBook book;
  private final String setup;
  private final String identity;

  public Examiner(
      Workspace workspace,
      GateOptions options,
      Gate gate,
      Replay replay,
      ChosenBackend target,
      TrialBook book) {
    this.workspace = workspace;
    this.options = options;
    this.gate = gate;
    this.replay = replay;
    this.book = book;
    setup =
        hash(
            List.of(
                target.name(),
                target.model(),
                options.name(),
                options.metric(),
                options.mixedWeight(),
                options.noRegression()));
    identity = hash(replay.identity());
  }

  /**
   * Returns a digest of the models, the judge and the gate. A trial counts only under the same
   * ones.
   */
  public String setup() {
    return setup + identity;
  }

  /** Returns the trials that count, newest first. */
  Stream<Entry> trials() {
    return book.latest()
        .filter(
            entry ->
                entry.setup().equals(setup) && List.of("", identity).contains(entry.identity()));
  }

  Stream<Entry> earlier(String studyId) {
    return trials().filter(entry -> entry.trial().studyId().equals(studyId));
  }

  /** Returns the trial of just these patches to just these files, if they have had one. */
  Optional<Entry> trialOf(List<Patch> patches) {
    return trials()
        .filter(entry -> entry.isOf(patches) && sameChange(entry.trial().patches(), patches))
        .findFirst();
  }

  /** Returns the patches that the gate has rejected, oldest first. */
  List<Patch> rejected() {
    List<Patch> patches =
        trials()
            .filter(entry -> entry.trial().outcome() == Outcome.REJECTED)
            .flatMap(entry -> entry.trial().patches().stream())
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(patches);
    return patches;
  }

  /** Returns the fewest held-out tasks on which the gate could accept anything. */
  public int fewestTasks() {
    return Math.max(1, gate.decide(Evidence.builder().round(List.of()).build()).tasksNeeded());
  }

  /** Returns whether the study's held-out tasks have rejected as many candidates as they may. */
  boolean isExhausted(Study study) {
    String tasks = tasksHash(study);
    return earlier(study.id())
            .filter(
                entry -> entry.trial().outcome() == Outcome.REJECTED && entry.tasks().equals(tasks))
            .count()
        >= REJECTIONS_ON_THE_SAME_TASKS;
  }

  /** Puts a candidate to the gate, unless it has already faced these very tasks. */
  public Trial examine(
      Study study, Documents live, List<Patch> patches, int night, Findings findings)
      throws InterruptedException {
    List<String> warnings =
        patches.stream()
            .filter(any -> study.draft().isEmpty())
            .flatMap(patch -> Contradictions.of(patch, live).stream())
            .map(warning -> workspace.cut(warning, 300))
            .toList();
    String tasks = tasksHash(study);
    if (!isGated()) {
      Trial kept =
          Trial.untried(
              study.id(),
              night,
              patches,
              Outcome.UNGATED,
              "kept without a trial, because gate_mode is off",
              study.quotes(),
              warnings);
      if (book.about(patches.get(0).textId()).isEmpty()) {
        book.record(new Entry(kept, "", "", tasks, 0, 0, true));
      }
      findings.record(kept);
      return kept;
    }
    Optional<Entry> before = trials().filter(entry -> entry.isOf(patches)).findFirst();
    boolean sameLook = before.filter(entry -> entry.tasks().equals(tasks)).isPresent();
    Optional<Trial> settled =
        trialOf(patches)
            .filter(
                entry ->
                    entry.finished() && (sameLook || entry.trial().outcome() == Outcome.ACCEPTED))
            .map(Entry::trial);
    if (settled.isPresent()) {
      findings.record(settled.get());
      return settled.get();
    }
    double spent =
        before.map(entry -> sameLook ? entry.spentBefore() : entry.spentAfter()).orElse(0.0);
    Examination examination = examination(study, live, live.with(patches));
    NightStopped stop = null;
    int mishaps = replay.mishaps();
    try {
      examination.run(spent);
    } catch (NightStopped stopped) {
      stop = stopped;
    }
    Trial trial = examination.trial(night, patches, warnings);
    // What failed calls left open is the same look on a later night.
    boolean finished =
        stop == null && (replay.mishaps() == mishaps || trial.outcome() != Outcome.UNDECIDED);
    if (!finished) {
      findings.leaveWork();
    } else if (replay.mishaps() == mishaps && !study.lesson().isEmpty()) {
      findings.unscored().put(study.id(), unscored(study, trial));
    }
    book.record(
        new Entry(
            trial, setup, identity, tasks, spent, spent + examination.errorSpent(), finished));
    findings.record(trial);
    if (stop != null) {
      throw stop;
    }
    return trial;
  }

  Examination examination(Study study, Documents baseline, Documents candidate) {
    return new Examination(
        workspace, gate, options.noRegression(), replay, study, baseline, candidate);
  }

  boolean isGated() {
    return options.on();
  }

  private static List<String> unscored(Study study, Trial trial) {
    Set<String> scored =
        trial.scores().stream().map(Trial.Score::taskId).collect(Collectors.toSet());
    return study.heldOut().stream()
        .map(held -> held.task().id())
        .filter(id -> !scored.contains(id))
        .toList();
  }

  private static boolean sameChange(List<Patch> some, List<Patch> others) {
    Function<Patch, List<Object>> change =
        patch -> List.of(patch.target().path(), patch.op(), patch.anchor());
    return some.stream().map(change).toList().equals(others.stream().map(change).toList());
  }

  private static String tasksHash(Study study) {
    return hash(
        study.heldOut().stream()
            .filter(held -> held.role() != Study.Role.UNRELATED)
            .map(held -> held.task().id() + held.task().intent() + held.task().criterion())
            .sorted()
            .toList());
  }

  static String hash(List<?> values) {
    return Hashes.sha256(Json.compact(values)).substring(0, 16);
  }
}
