package io.skillopt.internal.learn;

import io.skillopt.api.Context;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.gate.Examination;
import io.skillopt.internal.gate.Tally;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.learn.TrialBook.Entry;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
import io.skillopt.internal.reflect.Contradictions;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts candidates to the gate and enters each trial in the book. It is what keeps a candidate from
 * getting a second look at the same tasks, or a fresh error rate on a later night.
 */
public final class Examiner {
  /** Each new candidate has its own chance of passing by luck, so the same tasks get only a few. */
  private static final int REJECTIONS_ON_THE_SAME_TASKS = 3;

  private final Host host;
  private final Replay replay;
  private final TrialBook book;
  private final Findings findings;
  private final String setup;
  private final int night;

  public Examiner(Host host, Replay replay, TrialBook book, Findings findings, int night) {
    this.host = host;
    this.replay = replay;
    this.book = book;
    this.findings = findings;
    this.night = night;
    Context context = host.context();
    setup =
        hash(
            List.of(
                host.target().name(),
                host.target().model(),
                context.get(Keys.GATE),
                context.get(Keys.GATE_METRIC),
                context.get(Keys.GATE_MIXED_WEIGHT),
                context.get(Keys.GATE_NO_REGRESSION)));
  }

  /** Returns a digest of the model and the gate. A trial counts only under the same ones. */
  String setup() {
    return setup;
  }

  /** Returns whether the study's held-out tasks have rejected as many candidates as they may. */
  boolean isExhausted(Study study) {
    String tasks = tasksHash(study);
    return earlier(study)
            .filter(
                entry -> entry.trial().outcome() == Outcome.REJECTED && entry.tasks().equals(tasks))
            .count()
        >= REJECTIONS_ON_THE_SAME_TASKS;
  }

  /** Puts a candidate to the gate, unless it has already faced these very tasks. */
  public Trial examine(Study study, Documents live, List<Edit> edits) throws InterruptedException {
    List<String> warnings =
        edits.stream()
            .flatMap(edit -> Contradictions.of(edit, live).stream())
            .map(warning -> host.context().redactor().redact(warning).cut(300).text())
            .toList();
    String tasks = tasksHash(study);
    if (!isGated()) {
      Trial kept =
          new Trial(
              study.id(),
              night,
              edits,
              Outcome.UNGATED,
              "kept without a trial, because gate_mode is off",
              study.quotes(),
              List.of(),
              Tally.gain(List.of()),
              null,
              0,
              false,
              null,
              warnings);
      return keep(book.of(edits).isPresent() ? null : new Entry(kept, "", tasks, 0, 0, true), kept);
    }
    Optional<Entry> before = book.of(edits).filter(entry -> entry.setup().equals(setup));
    boolean sameLook = before.filter(entry -> entry.tasks().equals(tasks)).isPresent();
    Optional<Trial> settled =
        before
            .filter(
                entry ->
                    entry.finished() && (sameLook || entry.trial().outcome() == Outcome.ACCEPTED))
            .map(Entry::trial)
            .filter(trial -> sameTargets(trial.edits(), edits));
    if (settled.isPresent()) {
      return keep(null, settled.get());
    }
    double spent =
        before.map(entry -> sameLook ? entry.spentBefore() : entry.spentAfter()).orElse(0.0);
    Examination examination = new Examination(host, replay, study, live, live.with(edits));
    Halt halt = null;
    try {
      examination.run(spent);
    } catch (Halt stopped) {
      halt = stopped;
    }
    Trial trial = examination.trial(night, edits, warnings);
    // A trial that failed calls left without any score is not over either.
    boolean finished = halt == null && (!trial.scores().isEmpty() || study.heldOut().isEmpty());
    keep(new Entry(trial, setup, tasks, spent, spent + examination.errorSpent(), finished), trial);
    if (halt != null) {
      throw halt;
    }
    return trial;
  }

  private Trial keep(@Nullable Entry entry, Trial trial) {
    if (entry != null) {
      book.record(entry);
    }
    findings.trials().add(trial);
    return trial;
  }

  Stream<Entry> earlier(Study study) {
    return book.latest()
        .filter(entry -> entry.setup().equals(setup) && entry.trial().studyId().equals(study.id()));
  }

  boolean isGated() {
    return Set.of("on", "true").contains(host.context().get(Keys.GATE_MODE));
  }

  private static boolean sameTargets(List<Edit> some, List<Edit> others) {
    return some.stream()
        .map(Edit::target)
        .toList()
        .equals(others.stream().map(Edit::target).toList());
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
