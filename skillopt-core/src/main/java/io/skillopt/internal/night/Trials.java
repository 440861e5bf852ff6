package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.learn.Learner;
import io.skillopt.internal.learn.Pruner;
import io.skillopt.internal.learn.Refusals;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.learn.evidence.RequestChooser;
import io.skillopt.internal.learn.evidence.Studies;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.TrialBook;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A night's part at the gate: plans the studies, and learns from them or prunes by them. */
final class Trials {
  private final Night.Stages stages;
  private final Findings findings;
  private final Targets targets;
  private final Documents live;
  private final RuleBook rules;
  private final int night;
  private final Learner.Tools tools;
  private final Refusals refusals;
  private final Learner learner;

  Trials(
      Night.Stages stages,
      Findings findings,
      Targets targets,
      Documents live,
      RuleBook rules,
      int night)
      throws IOException {
    this.stages = stages;
    this.findings = findings;
    this.targets = targets;
    this.live = live;
    this.rules = rules;
    this.night = night;
    tools = stages.learning().apply(stages.books().trials());
    refusals = Refusals.in(rules, live);
    learner = new Learner(tools, refusals, targets::objection, findings, night);
  }

  /** Enters the offers as they stand, and returns what a trial of each would take. */
  List<Demand> offer(List<Offer> offers) {
    return learner.offer(offers, live);
  }

  /**
   * Tries the lessons that have the evidence, unless the last night left nothing to do and nothing
   * has changed.
   */
  void learn(List<Demand> demands, boolean anythingNew, boolean withModel)
      throws IOException, InterruptedException {
    TrialBook book = tools.book();
    int mishaps = stages.calls().mishaps();
    String circumstances =
        Hashes.sha256(
            Json.compact(
                List.of(
                    stages.fingerprint(),
                    tools.examiner().setup(),
                    live.all().map(Document::text).toList(),
                    refusals.patches().size())));
    if (anythingNew || !book.isSettledOn(circumstances)) {
      book.settleOn("");
      RequestArchive archive = stages.books().archive();
      try {
        Studies plan = plan(archive.entries(), demands, withModel).archivedTasks();
        if (tools.replay().hasOwnJudge()) {
          plan.thumbsDown();
        }
        learner.learn(counted(plan.recalling(archive.entries())), this::documents);
      } finally {
        book.noteTraining(findings.trials(), archive.markShown(findings.shown()));
        findings
            .unscored()
            .forEach(
                (lesson, ids) ->
                    ids.forEach(
                        id ->
                            archive
                                .find(id)
                                .ifPresent(request -> request.remember(lesson, false))));
      }
    }
    learner.carryOver(live);
    book.settleOn(
        (findings.isWorkLeft() || stages.calls().mishaps() > mishaps)
                && !stages.calls().isSimulated()
            ? ""
            : circumstances);
  }

  /** Tries a file's lessons as on any night, and all its other tasks. */
  void learn(TasksFile file, List<Offer> offers) throws IOException, InterruptedException {
    tools.book().settleOn("");
    learner.learn(studies(file, offer(offers)), this::documents);
  }

  void prune(Optional<TasksFile> file, List<Lesson> lessons, boolean withModel)
      throws IOException, InterruptedException {
    tools.book().settleOn("");
    Pruner pruner = new Pruner(tools, rules, live);
    List<Demand> demands = pruner.demands(lessons);
    List<Study> studies =
        file.isPresent()
            ? studies(file.get(), demands)
            : counted(
                plan(stages.books().archive().entries(), demands, withModel)
                    .archivedTasks()
                    .recalling(List.of()));
    pruner.prune(studies, findings, night);
  }

  private List<Study> studies(TasksFile file, List<Demand> demands)
      throws IOException, InterruptedException {
    Map<String, PastRequest> known = new LinkedHashMap<>();
    if (tools.options().recall() > 0) {
      stages.books().archive().entries().forEach(request -> known.put(request.id(), request));
    }
    file.requests().forEach(request -> known.put(request.id(), request));
    return counted(
        plan(file.requests(), demands, false)
            .givenTasks(stages.workspace()::warn)
            .recalling(List.copyOf(known.values())));
  }

  private Studies plan(List<PastRequest> requests, List<Demand> demands, boolean withModel)
      throws InterruptedException {
    ModelCalls calls = stages.calls();
    calls.check();
    Optional<RequestChooser> chooser =
        withModel
            ? Optional.of(
                new RequestChooser(
                    calls.optimizer(), stages.prompts(), stages.mining().contextTokens()))
            : Optional.empty();
    Studies plan =
        new Studies(tools.options(), requests).lessons(demands, chooser, calls.isDeferred());
    if (plan.isCrowded()) {
      findings.leaveWork();
    }
    return plan;
  }

  private List<Study> counted(List<Study> studies) {
    studies.forEach(
        study ->
            Stream.concat(study.train().stream(), study.unseen().stream())
                .forEach(task -> findings.tasks().add(task.id())));
    return studies;
  }

  private Optional<Documents> documents(Study study) {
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
}
