package io.skillopt.internal.learn;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.learn.TrialBook.Entry;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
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

/**
 * Replays, reflects, screens and gates, a study at a time. Each study is measured against the live
 * documents. A candidate that is still open from an earlier night is tried again as it was, and
 * only when its held-out tasks have changed.
 */
public final class Learner {
  private final Host host;
  private final Replay replay;
  private final Reflection reflection;
  private final TrialBook book;
  private final Findings findings;
  private final Vetting vetting;
  private final List<Edit> turnedDown;
  private final Examiner examiner;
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
    examiner = new Examiner(host, replay, book, findings, night);
    List<Edit> rejected = book.rejected(examiner.setup());
    vetting = new Vetting(context, refusals.includes(), examiner.isGated() ? rejected : List.of());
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
    return entry.setup().equals(examiner.setup())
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
    return Examiner.hash(
        List.of(
            examiner.setup(),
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
        examiner
            .earlier(study)
            .filter(entry -> isOpen(entry, live))
            .map(entry -> entry.trial().edits())
            .findFirst();
    List<Edit> edits = open.isPresent() ? open.get() : propose(study, live);
    if (edits.isEmpty()) {
      return;
    }
    Outcome outcome = examiner.examine(study, live, edits).outcome();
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
    if (examiner.isExhausted(study)) {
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
    List<Edit> screened =
        examiner.isGated() ? Screen.select(replay, live, vetted, rollouts) : vetted;
    vetted.stream()
        .filter(edit -> !screened.contains(edit))
        .forEach(
            edit ->
                findings.drop(edit, "screened out: it added nothing on the failed training tasks"));
    String why = "every proposed edit was dropped before the gate";
    return !screened.isEmpty() ? screened : vetting.isSpent() ? none(why) : done(study, why);
  }

  private List<Edit> none(String why) {
    findings.leaveWork();
    findings.explain(why);
    return List.of();
  }
}
