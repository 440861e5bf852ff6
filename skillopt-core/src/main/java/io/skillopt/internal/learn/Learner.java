package io.skillopt.internal.learn;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.internal.call.Calls;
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
import io.skillopt.internal.reflect.Reflection;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import io.skillopt.internal.replay.Rollout;
import io.skillopt.internal.replay.Training;
import io.skillopt.internal.screen.Screen;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays, reflects, screens and gates, a study at a time. Each study is measured against the live
 * documents. A candidate that is still open from an earlier night is tried again as it was, and
 * only when its held-out tasks have changed.
 */
public final class Learner {
  /** Each new candidate has its own chance of passing by luck, so the same tasks get only a few. */
  private static final int REJECTIONS_ON_THE_SAME_TASKS = 3;

  private final Host host;
  private final Replay replay;
  private final Reflection reflection;
  private final TrialBook book;
  private final Findings findings;
  private final Vetting vetting;
  private final List<Edit> turnedDown;
  private final String setup;
  private final int night;

  /** What the user has said no to: a test by rule id, and the edits to show reflection. */
  public record Refusals(Predicate<String> includes, List<Edit> edits) {
    public static Refusals none() {
      return new Refusals(id -> false, List.of());
    }
  }

  public Learner(
      Host host,
      Calls calls,
      Replay replay,
      TrialBook book,
      Refusals refusals,
      Findings findings,
      int night) {
    this.host = host;
    this.replay = replay;
    this.book = book;
    this.findings = findings;
    this.night = night;
    Context context = host.context();
    reflection = new Reflection(context, calls);
    setup =
        hash(
            List.of(
                host.target().name(),
                host.target().model(),
                context.get(Keys.GATE),
                context.get(Keys.GATE_METRIC),
                context.get(Keys.GATE_MIXED_WEIGHT),
                context.get(Keys.GATE_NO_REGRESSION)));
    List<Edit> rejected = book.rejected(setup);
    vetting = new Vetting(context, refusals.includes(), isGated() ? rejected : List.of());
    turnedDown = Stream.concat(rejected.stream(), refusals.edits().stream()).toList();
  }

  /** Works through the studies. While answers are awaited it still asks what each study can. */
  public void learn(List<Study> studies, Function<Study, Optional<Documents>> documents)
      throws InterruptedException {
    Halt waiting = null;
    for (Study study : studies) {
      Optional<Documents> live = documents.apply(study);
      try {
        if (live.isPresent()) {
          learn(study, live.get());
        }
      } catch (Halt halt) {
        if (halt.why() != Halt.Cause.WAITING) {
          throw halt;
        }
        waiting = halt;
      }
    }
    if (waiting != null) {
      throw waiting;
    }
  }

  /** Returns whether a study deserves a share of tonight's tasks. */
  public boolean wants(Study study) {
    return !book.isResting(study.id(), basis(study), night);
  }

  /** Adds the earlier candidates that are still open and that no study took up tonight. */
  public void carryOver(Documents live) {
    Set<String> covered =
        findings.trials().stream()
            .map(Trial::studyId)
            .collect(Collectors.toCollection(HashSet::new));
    for (Entry entry : book.latest().filter(each -> isOpen(each, live)).toList()) {
      if (covered.add(entry.trial().studyId())) {
        findings.trials().add(entry.trial());
      }
    }
  }

  private boolean isOpen(Entry entry, Documents live) {
    return entry.setup().equals(setup)
        && entry.trial().outcome() != Outcome.REJECTED
        && entry.trial().edits().stream().allMatch(edit -> vetting.isOpen(edit, live));
  }

  private String basis(Study study) {
    List<Setting<?>> settings =
        List.of(
            Keys.PREFERENCES,
            Keys.EVOLVE_SKILL,
            Keys.EVOLVE_MEMORY,
            Keys.TARGET_SKILL_PATH,
            Keys.TARGET_MEMORY_PATH,
            Keys.SOURCE,
            Keys.MAX_RULES,
            Keys.GATE_MODE,
            Keys.DREAM_ROLLOUTS,
            Keys.DREAM_FACTOR,
            Keys.RECALL_K,
            Keys.FANOUT);
    return hash(
        List.of(
            setup,
            host.optimizer().name(),
            host.optimizer().model(),
            study.quotes().size(),
            settings.stream().map(host.context()::find).toList()));
  }

  /** Lets a lesson give way to others, until the user says it again or a setting changes. */
  private void rest(Study study) {
    if (!study.lesson().isEmpty()) {
      book.rest(study.id(), basis(study), night);
    }
  }

  private List<Edit> done(Study study, String why) {
    rest(study);
    findings.explain(why);
    return List.of();
  }

  private void learn(Study study, Documents live) throws InterruptedException {
    Optional<List<Edit>> open =
        earlier(study)
            .filter(entry -> isOpen(entry, live))
            .map(entry -> entry.trial().edits())
            .findFirst();
    List<Edit> edits = open.isPresent() ? open.get() : propose(study, live);
    if (edits.isEmpty()) {
      return;
    }
    Outcome outcome = examine(study, live, edits).outcome();
    if (outcome == Outcome.REJECTED) {
      findings.leaveWork();
    } else {
      vetting.stands(edits, open.isEmpty());
    }
    if (outcome == Outcome.ACCEPTED) {
      rest(study);
    }
  }

  private List<Edit> propose(Study study, Documents live) throws InterruptedException {
    if (live.editable().isEmpty()) {
      return none("evolve_skill and evolve_memory are both off");
    }
    if (!vetting.hasBudget(live)) {
      findings.notes().add("edit_budget is used up; the other lessons wait for the next night.");
      findings.leaveWork();
      return List.of();
    }
    if (earlier(study)
            .filter(
                entry ->
                    entry.trial().outcome() == Outcome.REJECTED
                        && entry.tasks().equals(tasksHash(study)))
            .count()
        >= REJECTIONS_ON_THE_SAME_TASKS) {
      return done(
          study, "several candidates failed on these held-out tasks; waiting for new tasks");
    }
    host.progress(
        "replaying "
            + (study.lesson().isEmpty()
                ? "the training tasks"
                : "\"" + host.context().redactor().redact(study.lesson()).cut(70) + "\""));
    List<Rollout> rollouts = Training.replay(host.context(), replay, study, live);
    if (Training.failed(rollouts).isEmpty()) {
      if (rollouts.isEmpty()) {
        return none("no training task could be scored");
      }
      if (!study.lesson().isEmpty() && replay.passesWhatWasCorrected(study.train())) {
        String why =
            "the judge passes the very answer that you corrected, so it cannot tell whether a rule is needed; try a more capable optimizer_model";
        findings
            .notes()
            .add(
                "For \""
                    + host.context().redactor().redact(study.lesson()).cut(70)
                    + "\", "
                    + why
                    + ".");
        return done(study, why);
      }
      return done(study, "every training task passed");
    }
    rollouts.forEach(rollout -> findings.shown().add(rollout.task().id()));
    Optional<List<Edit>> proposed = reflection.propose(study, live, rollouts, turnedDown);
    if (proposed.orElse(List.of()).isEmpty()) {
      return proposed.isEmpty()
          ? none("the optimizer's reply held no edits that could be read")
          : done(study, "the optimizer found nothing lasting to learn");
    }
    List<Edit> vetted = vetting.vet(proposed.get(), study, live, findings);
    List<Edit> screened = isGated() ? Screen.select(replay, live, vetted, rollouts) : vetted;
    vetted.stream()
        .filter(edit -> !screened.contains(edit))
        .forEach(
            edit ->
                findings.drop(edit, "screened out: it added nothing on the failed training tasks"));
    String why = "every proposed edit was dropped before the gate";
    return !screened.isEmpty() ? screened : vetting.isSpent() ? none(why) : done(study, why);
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

  private Stream<Entry> earlier(Study study) {
    return book.latest()
        .filter(entry -> entry.setup().equals(setup) && entry.trial().studyId().equals(study.id()));
  }

  private List<Edit> none(String why) {
    findings.leaveWork();
    findings.explain(why);
    return List.of();
  }

  private boolean isGated() {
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

  private static String hash(List<?> values) {
    return Hashes.sha256(Json.compact(values)).substring(0, 16);
  }
}
