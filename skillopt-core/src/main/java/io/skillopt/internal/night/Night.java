package io.skillopt.internal.night;

import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.Staging;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.harvest.Harvester;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.learn.Learner;
import io.skillopt.internal.learn.OfferList;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.mine.CueLessons;
import io.skillopt.internal.peer.StagingFiles;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.settings.AdoptionOptions;
import io.skillopt.internal.settings.GateOptions;
import io.skillopt.internal.settings.MiningOptions;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.TrialBook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Harvest, mine, propose, gate, stage. It is the only place that commits what the stages find, and
 * it writes no live file. The caller holds the project's lock.
 *
 * <p>A night that waits for answers commits its mining, so that the offers can be reviewed, and
 * nothing after that. Each later run repeats the rest from the answers, and the last reports it
 * all.
 */
public final class Night {
  /** What a night does with what it finds. */
  public enum Mode {
    /** Stages it, and remembers the sessions as read. */
    RUN,
    /** Like {@link #RUN}, and lets a simulated model score a made-up history. */
    DEMO,
    /** Stages the removal of rules that no longer help. */
    PRUNE,
    /** Reports it, and keeps only the replies that were paid for. */
    DRY_RUN
  }

  /**
   * What a night works with.
   *
   * @param targets by the name of a source, where its agent's rules go
   * @param fingerprint changes whenever a setting does
   */
  public record Stages(
      Workspace workspace,
      ProjectBooks books,
      SharedLessons shared,
      Harvester harvester,
      MiningOptions mining,
      ModelCalls calls,
      Prompts prompts,
      Function<String, Targets> targets,
      Function<TrialBook, Learner.Tools> learning,
      GateOptions gate,
      AdoptionOptions adoption,
      String fingerprint) {}

  /**
   * How a night ended. {@code waiting} is empty unless a deferred backend needs answers, and {@code
   * cause} is what a dead backend last threw.
   */
  public record Ending(
      NightReport report,
      Optional<Path> staging,
      boolean adopted,
      Map<String, Object> waiting,
      @Nullable Throwable cause) {
    Ending(NightReport report, Optional<Path> staging, Map<String, Object> waiting) {
      this(report, staging, false, waiting, null);
    }
  }

  private final Stages stages;
  private final ModelCalls calls;
  private final PendingRules pending;
  private final Mode mode;
  private final Optional<TasksFile> file;
  private final NightLog log;
  private final Findings findings = new Findings();
  private final NightInput input;
  private final NightWatch watch;
  private final Proposals proposals;
  private Audit audit = Audit.NONE;
  private boolean mined;
  private Optional<NightReport> offered = Optional.empty();

  public Night(Stages stages, PendingRules pending, Mode mode, Optional<TasksFile> file)
      throws IOException {
    this.stages = stages;
    this.pending = pending;
    this.mode = mode;
    this.file = file;
    calls = stages.calls();
    log = stages.books().log();
    watch = new NightWatch(stages, findings);
    input =
        new NightInput(
            stages, findings, log.waiting().filter(any -> calls.isDeferred() && file.isEmpty()));
    proposals = new Proposals(stages, pending.book(), input, findings);
  }

  public Ending run() throws IOException, InterruptedException {
    findings.explain("no new lesson or task to learn from");
    try {
      if (file.isPresent()) {
        learnFrom(file.get());
      } else {
        learnFromSessions();
      }
      calls.requireAnAnswer();
      return conclude(report("", false));
    } catch (NightStopped stop) {
      if (stop.why() == NightStopped.Cause.WAITING) {
        return waitForAnswers();
      }
      boolean capped = stop.why() == NightStopped.Cause.CAP;
      findings.explain(stop.reason());
      if (capped) {
        findings.notes().add("The night stopped early: " + stop.reason() + ".");
      }
      Ending ending = conclude(report(capped ? "" : stop.reason(), capped));
      return new Ending(ending.report(), ending.staging(), false, Map.of(), stop.getCause());
    }
  }

  private void learnFromSessions() throws IOException, InterruptedException {
    input.harvest(mode != Mode.DRY_RUN);
    Agents agents = new Agents(stages.harvester().agents(input.agent()), stages.targets());
    Targets targets = agents.targets();
    Documents live = agents.live();
    input.mine(targets, live, pending.book());
    input.saidTonight().addAll(watch.look(live, pending.book()));
    if (calls.isDeferred() && mode != Mode.DRY_RUN && !input.wasMinedBefore()) {
      input.commit(pending.book());
      log.waitWith(input.waiting(true));
      mined = true;
    }
    List<Lesson> lessons =
        stages
            .shared()
            .apply(stages.books().lessons().active(), input.saidTonight(), pending.book());
    audit = watch.audit();
    boolean preview = calls.isSimulated() && mode != Mode.DEMO;
    if (mode == Mode.PRUNE && preview) {
      findings.explain(
          "only a real model can tell whether a rule still helps; choose one with --backend");
    } else if (mode == Mode.PRUNE) {
      trials(targets, live).prune(Optional.empty(), lessons, input.hasModel());
    } else if (preview) {
      proposals
          .of(lessons, agents)
          .forEach(
              offer ->
                  findings
                      .trials()
                      .add(
                          Learner.untried(
                              offer,
                              log.nights() + 1,
                              "no model was asked, so nothing was measured")));
    } else {
      Trials trials = trials(targets, live);
      List<Demand> demands = trials.offer(proposals.of(lessons, agents));
      offered = Optional.of(report("", false));
      Optional<NightStopped> waiting = writeChecks();
      trials.learn(
          demands, input.sessions() > 0 || !input.saidTonight().isEmpty(), input.hasModel());
      if (waiting.isPresent()) {
        throw waiting.get();
      }
    }
  }

  /** While its answer is awaited the gate may still ask, which saves a person a round. */
  private Optional<NightStopped> writeChecks() throws IOException, InterruptedException {
    try {
      if (input.hasModel()) {
        watch.writeChecks();
        audit = watch.audit();
      }
      return Optional.empty();
    } catch (NightStopped stop) {
      return Optional.of(stop);
    }
  }

  private void learnFrom(TasksFile tasks) throws IOException, InterruptedException {
    Agents agents = new Agents(List.of(""), stages.targets());
    Targets targets = agents.targets();
    Documents live = agents.live();
    List<Lesson> lessons = CueLessons.in(tasks.requests());
    if (mode == Mode.PRUNE) {
      trials(targets, live).prune(file, lessons, false);
    } else {
      trials(targets, live).learn(tasks, proposals.ofTasks(lessons, agents));
    }
  }

  private Trials trials(Targets targets, Documents live) throws IOException {
    return new Trials(stages, findings, targets, live, pending.book(), log.nights() + 1);
  }

  private Ending waitForAnswers() throws IOException {
    Map<String, Object> waiting = new LinkedHashMap<>();
    for (DeferredBackend backend :
        calls.isShowing() ? List.<DeferredBackend>of() : calls.deferred()) {
      waiting.putAll(backend.publish());
    }
    NightReport report = offered.orElseGet(() -> report("", false));
    Optional<Path> folder = Optional.empty();
    if (mode != Mode.DRY_RUN && offered.isPresent()) {
      folder = stage(report, false);
    } else if (mode != Mode.DRY_RUN && file.isEmpty() && !input.isResumed() && !mined) {
      log.waitWith(input.waiting(false));
    }
    return new Ending(report, folder, waiting);
  }

  /** The trials are saved first: a night that dies after that stages them again at no cost. */
  private Ending conclude(NightReport report) throws IOException {
    if (mode == Mode.DRY_RUN) {
      return new Ending(report, Optional.empty(), Map.of());
    }
    boolean failed = !report.failure().isEmpty();
    stages.books().saveTrials();
    watch.save();
    if (file.isEmpty() && (!failed || input.hasModel())) {
      input.commit(pending.book());
    }
    // A preview must not crowd the offers that a model has made.
    boolean shadowed = calls.isSimulated() && file.isEmpty() && !log.model().isEmpty();
    Optional<Path> folder =
        shadowed
            ? Optional.empty()
            : stage(
                report,
                failed
                    || !report.spend().isEmpty()
                    || (stages.adoption().automatic() && report.isAccepted()));
    log.add(report.summary(folder.map(Path::toString).orElse("")), modelKey());
    for (DeferredBackend backend : failed ? List.<DeferredBackend>of() : calls.deferred()) {
      backend.finish(report.night());
    }
    return new Ending(report, folder, Map.of());
  }

  private Optional<Path> stage(NightReport report, boolean eventful) throws IOException {
    Staging staging =
        new Staging(
            stages.workspace(),
            stages.adoption(),
            pending,
            report,
            proposals::agentOf,
            proposals::isUnwanted);
    return eventful || pending.hasLapsed() || staging.changesAnything()
        ? Optional.of(staging.write(new StagingFiles(stages.workspace(), audit), calls.evidence()))
        : Optional.empty();
  }

  private NightReport report(String failure, boolean capped) {
    List<String> notes = new ArrayList<>(findings.notes());
    if (calls.isSimulated()) {
      notes.add(
          "A night on the mock uses up no history and never auto-adopts. `skillopt init` or --backend chooses a model.");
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
        stages.workspace().now(),
        stages.workspace().project(),
        calls.targetBackend().name(),
        calls.targetBackend().model(),
        calls.isSimulated(),
        stages.gate().noRegression(),
        file.map(TasksFile::sessions).orElseGet(input::sessions),
        findings.tasks().size(),
        input.saidTonight().size(),
        OfferList.shortened(findings.trials(), pending.book()),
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
    return (calls.targetBackend().name() + " " + calls.targetBackend().model()).strip();
  }
}
