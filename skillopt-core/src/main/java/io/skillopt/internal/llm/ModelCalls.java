package io.skillopt.internal.llm;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.llm.CallOutcomes.Call;
import io.skillopt.internal.llm.CallOutcomes.Ending;
import io.skillopt.internal.settings.CallOptions;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.Parallel;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One night's way to its models. The target and the optimizer share a budget and a cache. */
public final class ModelCalls {
  private final Workspace workspace;
  private final CallOptions options;
  private final ChosenBackend target;
  private final ChosenBackend optimizer;
  private final Budget budget;
  private final UsageMeter meter;
  private final CallCache cache;
  private final Map<String, CallQueue> queues = new ConcurrentHashMap<>();
  private final CallOutcomes outcomes;
  private @Nullable List<Request> shown;
  private Consumer<Spending> watcher = spent -> {};

  public ModelCalls(
      Workspace workspace,
      CallOptions options,
      StateFolder state,
      ChosenBackend target,
      ChosenBackend optimizer) {
    this.workspace = workspace;
    this.options = options;
    this.target = target;
    this.optimizer = optimizer;
    budget = new Budget(options, workspace.clock());
    meter = new UsageMeter(workspace, options.evidenceChars());
    cache = new CallCache(state.calls(), workspace.clock());
    outcomes = new CallOutcomes(workspace, cache, meter);
  }

  /** Makes the calls send nothing: they add their requests to the list and stop the night. */
  public ModelCalls showingIn(List<Request> list) {
    shown = list;
    return this;
  }

  /** Tells a listener of each call, from any thread. */
  public ModelCalls watchedBy(Consumer<Spending> listener) {
    watcher = listener;
    return this;
  }

  /** Counts what an earlier run of the same night has spent. */
  public void resume(List<NightReport.Spend> spend) {
    spend.forEach(meter::add);
    spend.forEach(budget::charge);
  }

  /**
   * Returns the optimizer as plugins get it, or empty if it is simulated. Replies are cached, so
   * that what a user confirms is what they were shown.
   */
  public Optional<Backend> forPlugins() {
    if (optimizer.backend().isSimulated()) {
      return Optional.empty();
    }
    return Optional.of(
        request -> {
          try {
            String key = CallOutcomes.key(optimizer, request);
            Optional<Reply> known = cache.find(key);
            if (known.isPresent()) {
              return known.get();
            }
            Reply reply = askForPlugin(request);
            cache.put(key, reply);
            return reply;
          } catch (IOException e) {
            throw BackendException.fatal("cannot keep the call cache: " + e.getMessage())
                .causedBy(e);
          } catch (NightStopped stop) {
            throw BackendException.fatal(stop.reason());
          }
        });
  }

  /**
   * A plugin's command does not wait for a person: it goes on without, and says where to answer.
   */
  private Reply askForPlugin(Request request)
      throws BackendException, IOException, InterruptedException {
    try {
      return queue(optimizer)
          .call(request.purpose(), request.toBuilder().model(optimizer.model()).build(), false);
    } catch (BackendException e) {
      if (!e.isPending() || !(optimizer.backend() instanceof DeferredBackend deferred)) {
        throw e;
      }
      synchronized (this) {
        Map<String, Object> where = deferred.publish();
        throw BackendException.pending(
            "answer " + where.getOrDefault("prompts", where) + " and repeat this command");
      }
    }
  }

  public ChosenBackend targetBackend() {
    return target;
  }

  public ChosenBackend optimizerBackend() {
    return optimizer;
  }

  public Model target() {
    return new Role(target, false);
  }

  public Model optimizer() {
    return new Role(optimizer, false);
  }

  /** Returns the optimizer, held to half of each cap. */
  public Model miner() {
    return new Role(optimizer, true);
  }

  /** Returns how often to ask for a reply that cannot be read. A person is asked once. */
  public int triesForJson() {
    return isDeferred() ? 1 : 2;
  }

  /** Returns whether requests are only shown. */
  public boolean isShowing() {
    return shown != null;
  }

  /** Returns whether a simulated model has a part in tonight's results. */
  public boolean isSimulated() {
    return shown == null && (target.backend().isSimulated() || optimizer.backend().isSimulated());
  }

  /** Returns whether a person answers each round of calls, so that rounds must be few. */
  public boolean isDeferred() {
    return !deferred().isEmpty();
  }

  /** Returns the backends whose answers come between runs. */
  public List<DeferredBackend> deferred() {
    return Stream.of(target.backend(), optimizer.backend())
        .distinct()
        .filter(DeferredBackend.class::isInstance)
        .map(DeferredBackend.class::cast)
        .toList();
  }

  /** Stops the night if either backend knows that no call could work. */
  public void check() throws InterruptedException {
    if (shown == null) {
      queue(target).check();
      if (!optimizer.name().equals(target.name())) {
        queue(optimizer).check();
      }
    }
  }

  /** Stops a night whose calls all failed, although the backend answered a control. */
  public void requireAnAnswer() {
    for (CallQueue queue : queues.values()) {
      if (outcomes.allFailed() && !queue.lastFailure().isEmpty()) {
        throw queue.dead();
      }
    }
  }

  public List<NightReport.Spend> spend() {
    return meter.spend();
  }

  /** Returns tonight's calls as JSON lines. */
  public String evidence() {
    return meter.evidence();
  }

  /** Returns how many calls have failed that may well work on another night. */
  public int mishaps() {
    return outcomes.mishaps();
  }

  /** Returns a note on the calls that failed, if any did. */
  public Optional<String> failureNote() {
    int failed =
        Math.max(outcomes.refused(), spend().stream().mapToInt(NightReport.Spend::failed).sum());
    return queues.values().stream()
        .map(CallQueue::lastFailure)
        .filter(cause -> !cause.isEmpty())
        .findFirst()
        .map(
            cause ->
                "Model calls that failed, none of which was scored: "
                    + failed
                    + ". The last cause: "
                    + cause)
        .or(
            () ->
                Optional.of(
                        "Model calls that have failed three times, and rest for up to 30 days or until the model changes: "
                            + outcomes.resting()
                            + ".")
                    .filter(note -> outcomes.resting() > 0));
  }

  private void tell(String stage, int done, int asked) {
    List<NightReport.Spend> spend = spend();
    watcher.accept(
        new Spending(
            stage,
            done,
            asked,
            spend.stream().mapToLong(NightReport.Spend::calls).sum(),
            spend.stream().mapToLong(it -> it.inputTokens() + it.outputTokens()).sum()));
  }

  private CallQueue queue(ChosenBackend chosen) {
    return queues.computeIfAbsent(
        chosen.name() + "\n" + chosen.model(),
        name ->
            new CallQueue(chosen.name(), chosen.backend(), workspace.redactor(), budget, meter));
  }

  /** One backend's side of the calls. */
  private final class Role implements Model {
    private final ChosenBackend chosen;
    private final boolean half;

    Role(ChosenBackend chosen, boolean half) {
      this.chosen = chosen;
      this.half = half;
    }

    @Override
    public List<Optional<Reply>> ask(String stage, List<Request> requests)
        throws InterruptedException {
      if (requests.isEmpty()) {
        return List.of();
      }
      if (shown != null) {
        shown.addAll(requests);
        throw new NightStopped(NightStopped.Cause.WAITING, "nothing was sent");
      }
      List<String> keys = requests.stream().map(each -> CallOutcomes.key(chosen, each)).toList();
      Map<String, Call> distinct = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        Request request = requests.get(i);
        Request sent =
            request.toBuilder().model(chosen.model()).maxOutputTokens(outputLimit(request)).build();
        distinct.putIfAbsent(keys.get(i), new Call(keys.get(i), sent, chosen, stage, half));
      }
      List<Call> failed = settle(stage, List.copyOf(distinct.values()));
      List<Optional<Reply>> replies = keys.stream().map(outcomes::reply).toList();
      boolean theirFault =
          !failed.isEmpty()
              && (replies.stream().anyMatch(Optional::isPresent)
                  || queue(chosen).isAlive(stage, failed.get(0).request(), half));
      // Mining halves what fails, and notes the part at fault itself.
      if (theirFault && !half) {
        failed.forEach(call -> failedOn(call.key()));
      }
      return replies;
    }

    /** Returns the calls that failed. */
    private List<Call> settle(String stage, List<Call> calls) throws InterruptedException {
      AtomicInteger done = new AtomicInteger();
      tell(stage, 0, calls.size());
      List<Ending> endings =
          Parallel.map(
              workspace.executor(),
              options.workers().orElse(chosen.backend().concurrency()),
              calls,
              call -> {
                Ending ending = outcomes.settle(call, queue(chosen));
                tell(stage, done.incrementAndGet(), calls.size());
                return ending;
              });
      if (endings.contains(Ending.PENDING)) {
        throw new NightStopped(NightStopped.Cause.WAITING, "waiting for answers");
      }
      return IntStream.range(0, calls.size())
          .filter(i -> endings.get(i) == Ending.FAILED)
          .mapToObj(calls::get)
          .toList();
    }

    @Override
    public void failedOn(String text) {
      outcomes.noteFailure(chosen, text);
    }

    @Override
    public boolean keepsFailingOn(String text) {
      return outcomes.keepsFailing(chosen, text);
    }

    @Override
    public boolean isHopeless(Request request) {
      return outcomes.isHopeless(CallOutcomes.key(chosen, request));
    }

    @Override
    public void forget(Request request) {
      outcomes.forget(CallOutcomes.key(chosen, request));
    }

    @Override
    public long room() {
      long left = budget.roomInHalf();
      return left - Math.min(left / 4, options.maxOutputTokens());
    }

    /** Some servers refuse a call whose prompt and output limit together pass the context. */
    private int outputLimit(Request request) {
      long context = options.contextTokens();
      return (int)
          Math.min(
              options.maxOutputTokens(),
              Math.max(context / 4, context - Budget.estimate(request) * 4 / 3));
    }
  }
}
