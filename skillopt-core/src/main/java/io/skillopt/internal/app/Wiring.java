package io.skillopt.internal.app;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Judges;
import io.skillopt.internal.evaluate.Replay;
import io.skillopt.internal.harvest.Harvester;
import io.skillopt.internal.learn.Examiner;
import io.skillopt.internal.learn.Learner;
import io.skillopt.internal.learn.Reflection;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.night.SharedLessons;
import io.skillopt.internal.peer.PeerState;
import io.skillopt.internal.settings.AdoptionOptions;
import io.skillopt.internal.settings.CallOptions;
import io.skillopt.internal.settings.GateOptions;
import io.skillopt.internal.settings.HarvestOptions;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.internal.settings.MiningOptions;
import io.skillopt.internal.settings.TargetOptions;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.internal.store.TrialBook;
import io.skillopt.support.AutomatedCall;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes each stage from a host's settings and plugins. No stage ever sees the host. */
public final class Wiring {
  private final Host host;
  private final Context context;
  private final Workspace workspace;

  Wiring(Host host) {
    this.host = host;
    context = host.context();
    workspace = host.workspace();
  }

  public Harvester harvester() {
    return harvester(HarvestOptions.of(context));
  }

  private Harvester harvester(HarvestOptions options) {
    Map<String, SessionSource> sources = new LinkedHashMap<>();
    host.sources().forEach(source -> sources.put(source.name(), source.plugin()));
    List<String> openings =
        Stream.concat(Stream.of(AutomatedCall.MARKER), PeerState.PROMPT_OPENINGS.stream()).toList();
    return new Harvester(workspace, options, sources, host.givenSources(), openings);
  }

  /** Returns the targets of the first source's agent. */
  public Targets targets() {
    return targets("");
  }

  /** Returns the targets of the named source's agent, or of the first if none has that name. */
  public Targets targets(String source) {
    return targetsOf(host.source(source).orElseGet(() -> host.sources().get(0).plugin()));
  }

  Targets targetsOf(SessionSource agent) {
    return new Targets(workspace, TargetOptions.of(context), agent.layout(context.project()));
  }

  public MiningOptions mining() {
    return MiningOptions.of(context, host.settings());
  }

  public AdoptionOptions adoption() {
    return AdoptionOptions.of(context, host.settings());
  }

  public ProjectBooks books(boolean simulated) {
    return new ProjectBooks(
        host.state(),
        simulated,
        new PeerState(workspace, context.get(Keys.STATE_DIR)),
        context.get(Keys.ARCHIVE_SIZE),
        new Guard(host)::isHooked);
  }

  SharedLessons shared() {
    return new SharedLessons(
        host.sharesLessons()
            ? Optional.of(new StateFolder(context.get(Keys.STATE_DIR).resolve("user"), host::warn))
            : Optional.empty());
  }

  public ModelCalls calls() {
    return callsFor(host.target(), host.optimizer());
  }

  ModelCalls callsFor(ChosenBackend target, ChosenBackend optimizer) {
    return new ModelCalls(workspace, CallOptions.of(context), host.state(), target, optimizer)
        .watchedBy(host.spending());
  }

  public Prompts prompts() {
    return Prompts.of(workspace, context.get(Keys.PROMPTS_PATH));
  }

  public Replay replay(ModelCalls calls, Prompts prompts) {
    Judges judges =
        new Judges(
            workspace, calls, prompts, host.ownJudge(), context.find(Keys.WORKERS).orElse(1));
    return new Replay(
        workspace.redactor(), calls, prompts, judges, GateOptions.of(context).softWeight());
  }

  public Learner.Tools learning(ModelCalls calls, Prompts prompts, TrialBook book) {
    LearningOptions options = LearningOptions.of(context);
    Replay replay = replay(calls, prompts);
    Examiner examiner =
        new Examiner(
            workspace, GateOptions.of(context), host.gate(), replay, calls.targetBackend(), book);
    return new Learner.Tools(
        workspace, options, replay, new Reflection(options, calls, prompts), examiner, book);
  }

  Night.Stages night(ModelCalls calls) throws IOException {
    Harvester harvester =
        harvester(HarvestOptions.of(context).alsoIn(Relocation.formerPaths(host.state())));
    Prompts prompts = prompts();
    String fingerprint =
        Json.compact(
            Keys.all().stream()
                .filter(key -> !key.equals(Keys.PROGRESS))
                .map(context::find)
                .toList());
    return new Night.Stages(
        workspace,
        books(calls.isSimulated()),
        shared(),
        harvester,
        mining(),
        calls,
        prompts,
        this::targets,
        book -> learning(calls, prompts, book),
        GateOptions.of(context),
        adoption(),
        fingerprint);
  }
}
