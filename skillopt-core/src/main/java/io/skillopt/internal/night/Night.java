package io.skillopt.internal.night;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.internal.adopt.Adoption;
import io.skillopt.internal.adopt.ProjectLock;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.call.Model;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.document.Targets;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.learn.Learner;
import io.skillopt.internal.learn.Pruner;
import io.skillopt.internal.learn.TrialBook;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.NightSummary;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.replay.Replay;
import io.skillopt.internal.split.Studies;
import io.skillopt.internal.stage.Decisions;
import io.skillopt.internal.stage.Staging;
import io.skillopt.internal.tasks.TasksFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Harvest, mine, learn, stage. Only an automatic adoption at the very end writes a live file. */
public final class Night {
  /** What a night does with what it finds. */
  public enum Mode {
    /** Stages it, and remembers the sessions as read. */
    RUN,
    /** Stages the removal of rules that no longer help. */
    PRUNE,
    /** Reports it, and keeps only the replies that were paid for. */
    DRY_RUN
  }

  /** How a night ended. {@code waiting} is empty unless a deferred backend needs answers. */
  public record Ending(
      NightReport report, Optional<Path> staging, boolean adopted, Map<String, Object> waiting) {}

  private final Host host;
  private final Calls calls;
  private final Mode mode;
  private final Path folder;
  private final Material material;
  private final Findings findings = new Findings();
  private List<Study> studies = List.of();
  private boolean capped;

  public Night(Host host, Calls calls, Mode mode, Optional<TasksFile> tasksFile) {
    this.host = host;
    this.calls = calls;
    this.mode = mode;
    folder = folder(host, calls.isSimulated());
    material = new Material(host, folder, tasksFile);
  }

  /** Simulated nights have an archive, a cursor and trials of their own, and so use nothing up. */
  static Path folder(Host host, boolean simulated) {
    return simulated ? host.stateDir().resolve("simulated") : host.stateDir();
  }

  public Ending run() throws IOException, InterruptedException {
    try (ProjectLock unused = ProjectLock.acquire(host)) {
      NightLog log = NightLog.open(host);
      TrialBook book = TrialBook.open(folder, host::warn);
      String failure = "";
      try {
        work(log, book);
      } catch (Halt halt) {
        if (halt.why() == Halt.Cause.WAITING) {
          return waitForAnswers(log);
        }
        capped = halt.why() == Halt.Cause.CAP;
        failure = capped ? "" : halt.reason();
        findings.explain(halt.reason());
        if (capped) {
          findings.notes().add("The night stopped early: " + halt.reason() + ".");
        }
      }
      NightReport report = report(log, failure);
      return mode == Mode.DRY_RUN
          ? new Ending(report, Optional.empty(), false, Map.of())
          : conclude(report, log, book);
    }
  }

  private void work(NightLog log, TrialBook book) throws IOException, InterruptedException {
    if (log.waitingSessions().isPresent() && !calls.deferred().isEmpty()) {
      material.resume(log.waitingSessions().getAsInt());
    } else {
      material.harvest(mode != Mode.DRY_RUN, findings);
    }
    Targets targets = Targets.resolve(host, material.source());
    Documents live = Documents.read(targets);
    findings.explain("no new correction or task to learn from");
    Replay replay = new Replay(host, calls);
    int night = log.nights() + 1;
    if (mode == Mode.PRUNE) {
      book.settleOn("");
      plan(study -> Pruner.concerns(study, live, book));
      Pruner.prune(host, replay, studies, live, book, findings, night);
      return;
    }
    Learner.Refusals refusals = refusals(live);
    Learner learner = new Learner(host, calls, replay, book, refusals, findings, night);
    String circumstances = circumstances(live, refusals);
    if (material.isTasksFile() || material.sessions() > 0 || !book.isSettledOn(circumstances)) {
      book.settleOn("");
      plan(learner::wants);
      learner.learn(studies, study -> documents(study, targets, live));
    }
    if (!material.isTasksFile()) {
      learner.carryOver(live);
      boolean more = findings.isWorkLeft() || tasks() >= host.context().get(Keys.MAX_TASKS);
      book.settleOn(more && !calls.isSimulated() ? "" : circumstances);
    }
  }

  private void plan(Predicate<Study> wanted) throws IOException, InterruptedException {
    calls.check();
    boolean withModel = !calls.isSimulated() && host.context().get(Keys.LLM_MINE);
    Optional<Model> model = withModel ? Optional.of(calls.optimizer()) : Optional.empty();
    // Planning asks about one lesson after another, which would cost a person a round for each.
    studies =
        material.studies(model, calls.deferred().isEmpty() ? model : Optional.empty(), wanted);
  }

  /** Hashes all besides sessions that a night depends on, so that an idle one can end at once. */
  private String circumstances(Documents live, Learner.Refusals refusals) {
    List<?> settings =
        Keys.all().stream()
            .filter(key -> !key.equals(Keys.PROGRESS))
            .map(host.context()::find)
            .toList();
    return Hashes.sha256(
        Json.compact(
            List.of(
                settings,
                host.target().name(),
                host.optimizer().name(),
                live.memory().text(),
                live.skill().map(Document::text),
                refusals.edits().size())));
  }

  private int tasks() {
    return (int)
        studies.stream()
            .flatMap(study -> Stream.concat(study.train().stream(), Studies.unseen(study).stream()))
            .map(Task::id)
            .distinct()
            .count();
  }

  /** Taking an adopted rule out, by a rollback or by hand, is a refusal too. */
  private Learner.Refusals refusals(Documents live) throws IOException {
    Decisions decisions = Decisions.read(host);
    Set<String> present =
        Stream.concat(Stream.of(live.memory()), live.skill().stream())
            .flatMap(document -> document.rules().stream())
            .map(Edit::ruleId)
            .collect(Collectors.toSet());
    return new Learner.Refusals(
        id ->
            decisions.isRefused(id)
                || decisions.isRolledBack(id)
                || (decisions.isAdopted(id) && !present.contains(id)),
        decisions.refused());
  }

  private Optional<Documents> documents(Study study, Targets targets, Documents live) {
    if (study.skillHint().isEmpty()) {
      return Optional.of(live);
    }
    try {
      return Optional.of(live.focusedOn(targets.ownSkill(study.skillHint())));
    } catch (SkilloptException e) {
      findings.skippedSkills().put(study.skillHint(), String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private Ending waitForAnswers(NightLog log) throws IOException {
    Map<String, Object> waiting = new LinkedHashMap<>();
    if (!calls.isShowing()) {
      for (DeferredBackend backend : calls.deferred()) {
        waiting.putAll(backend.publish());
      }
    }
    if (mode != Mode.DRY_RUN && material.keep(findings.shown())) {
      log.waitWith(material.sessions());
    }
    return new Ending(report(log, ""), Optional.empty(), false, waiting);
  }

  /** The trials are saved first: a night that dies after that stages them again at no cost. */
  private Ending conclude(NightReport report, NightLog log, TrialBook book) throws IOException {
    boolean failed = !report.failure().isEmpty();
    book.save(folder);
    if (!failed) {
      material.keep(findings.shown());
    }
    boolean automatic =
        mode == Mode.RUN && !failed && !report.simulated() && host.context().get(Keys.AUTO_ADOPT);
    boolean eventful =
        failed
            || !report.spend().isEmpty()
            || (automatic && report.trials().stream().anyMatch(RunJson::isKept))
            || !allPending(report.trials());
    Optional<Path> staging =
        eventful ? Optional.of(Staging.stage(host, report, calls.evidence())) : Optional.empty();
    log.add(
        new NightSummary(
            report.night(),
            report.time(),
            report.trials().stream().anyMatch(RunJson::isKept),
            report.simulated(),
            RunJson.mean(report.trials(), Trial.Gain::baseline),
            RunJson.mean(report.trials(), Trial.Gain::candidate),
            report.tasks(),
            RunJson.tokens(report),
            staging.map(Path::toString).orElse(""),
            report.failure()),
        modelKey());
    for (DeferredBackend backend : failed ? List.<DeferredBackend>of() : calls.deferred()) {
      backend.finish(report.night());
    }

    return new Ending(
        report,
        staging,
        automatic && staging.isPresent() && Adoption.auto(host, staging.get()),
        Map.of());
  }

  private boolean allPending(List<Trial> trials) throws IOException {
    Decisions decisions = Decisions.read(host);
    return trials.stream()
        .flatMap(trial -> trial.edits().stream())
        .map(Edit::id)
        .allMatch(decisions::isPending);
  }

  private NightReport report(NightLog log, String failure) {
    Context context = host.context();
    List<String> notes = new ArrayList<>(findings.notes());
    if (calls.isSimulated()) {
      notes.add(
          "A simulated night uses up no history and never auto-adopts. For a real one, set backend to openai, claude, codex or dsh.");
    } else if (!log.model().isEmpty() && !log.model().equals(modelKey())) {
      notes.add(
          "The model changed from "
              + log.model()
              + " to "
              + modelKey()
              + "; rules proven on the old one may no longer help, which `skillopt prune` checks.");
    }
    if (failure.isEmpty()) {
      calls.failureNote().ifPresent(notes::add);
    }
    return new NightReport(
        log.nights() + 1,
        context.clock().instant(),
        context.project(),
        host.target().name(),
        host.target().model(),
        calls.isSimulated(),
        context.get(Keys.GATE_NO_REGRESSION),
        material.sessions(),
        tasks(),
        List.copyOf(findings.trials()),
        List.copyOf(findings.dropped()),
        findings.noEditsReason(),
        findings.skippedSkills(),
        notes,
        calls.spend(),
        log.history(),
        failure,
        capped);
  }

  private String modelKey() {
    return (host.target().name() + " " + host.target().model()).strip();
  }
}
