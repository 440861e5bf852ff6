package io.skillopt.internal.llm;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.settings.CallOptions;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Parallel;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One night's way to its models. The target and the optimizer share a budget and a cache. */
public final class ModelCalls {
  /**
   * A filter may also answer with a server error, an empty reply or a crash, which a passing fault
   * gives too. So such a request rests only after this many failures, until the cache drops them.
   */
  private static final int FAILURES_BEFORE_A_REST = 3;

  /** A call is settled by a reply, a refusal or a rest. */
  private enum Ending {
    SETTLED,
    PENDING,
    FAILED
  }

  private final Workspace workspace;
  private final CallOptions options;
  private final ChosenBackend target;
  private final ChosenBackend optimizer;
  private final Budget budget;
  private final UsageMeter meter;
  private final CallCache cache;
  private final Map<String, CallQueue> queues = new ConcurrentHashMap<>();
  private final Map<String, Reply> tonight = new ConcurrentHashMap<>();
  private final Set<String> hopeless = ConcurrentHashMap.newKeySet();
  private final Set<String> resting = ConcurrentHashMap.newKeySet();
  private final AtomicInteger mishaps = new AtomicInteger();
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
            String key = new Role(optimizer, false).key(request);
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
        throw BackendException.fatal(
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
      if (tonight.isEmpty() && mishaps() > 0 && !queue.lastFailure().isEmpty()) {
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
    return mishaps.get();
  }

  /** Returns a note on the calls that failed, if any did. */
  public Optional<String> failureNote() {
    int failed =
        Math.max(hopeless.size(), spend().stream().mapToInt(NightReport.Spend::failed).sum());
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
                            + resting.size()
                            + ".")
                    .filter(note -> !resting.isEmpty()));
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
      List<String> keys = requests.stream().map(this::key).toList();
      Map<String, Request> distinct = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        Request request = requests.get(i);
        distinct.putIfAbsent(
            keys.get(i),
            request.toBuilder()
                .model(chosen.model())
                .maxOutputTokens(outputLimit(request))
                .build());
      }
      AtomicInteger done = new AtomicInteger();
      tell(stage, 0, distinct.size());
      List<Map.Entry<String, Request>> calls = List.copyOf(distinct.entrySet());
      List<Ending> endings =
          Parallel.map(
              workspace.executor(),
              options.workers().orElse(chosen.backend().concurrency()),
              calls,
              call -> {
                Ending ending = answer(stage, call.getKey(), call.getValue());
                tell(stage, done.incrementAndGet(), distinct.size());
                return ending;
              });
      if (endings.contains(Ending.PENDING)) {
        throw new NightStopped(NightStopped.Cause.WAITING, "waiting for answers");
      }
      List<Map.Entry<String, Request>> failed =
          IntStream.range(0, calls.size())
              .filter(i -> endings.get(i) == Ending.FAILED)
              .mapToObj(calls::get)
              .toList();
      boolean theirFault =
          !failed.isEmpty()
              && (keys.stream().anyMatch(tonight::containsKey)
                  || queue(chosen).isAlive(stage, failed.get(0).getValue(), half));
      // Mining halves what fails, and notes the part at fault itself.
      if (theirFault && !half) {
        failed.forEach(call -> failedOn(call.getKey()));
      }
      return keys.stream().map(key -> Optional.ofNullable(tonight.get(key))).toList();
    }

    @Override
    public void failedOn(String text) {
      try {
        cache.putFailure(failureKey(text));
      } catch (IOException e) {
        throw cacheFailed(e);
      }
    }

    @Override
    public boolean keepsFailingOn(String text) {
      try {
        return cache.failures(failureKey(text)) >= FAILURES_BEFORE_A_REST;
      } catch (IOException e) {
        throw cacheFailed(e);
      }
    }

    private String failureKey(String text) {
      return Hashes.sha256(Json.compact(List.of(chosen.identity(), text)));
    }

    @Override
    public boolean isHopeless(Request request) {
      return hopeless.contains(key(request));
    }

    @Override
    public void forget(Request request) {
      try {
        cache.remove(key(request));
      } catch (IOException e) {
        throw cacheFailed(e);
      }
    }

    private static SkilloptException cacheFailed(IOException cause) {
      return SkilloptException.failed(
          "io_error", "cannot keep the call cache: " + cause.getMessage(), cause);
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

    private Ending answer(String stage, String key, Request request) throws InterruptedException {
      try {
        Optional<Reply> known =
            chosen.isPaid() ? cache.find(key) : Optional.ofNullable(tonight.get(key));
        if (known.isEmpty()) {
          return call(stage, key, request);
        }
        tonight.put(key, known.get());
        queue(chosen).answered();
        meter.cached(stage);
        return Ending.SETTLED;
      } catch (IOException e) {
        throw cacheFailed(e);
      }
    }

    private Ending call(String stage, String key, Request request)
        throws IOException, InterruptedException {
      // A reply that was cut off may fit under another limit.
      String withLimit = key + "/" + request.maxOutputTokens();
      Optional<String> refusal = cache.refusal(withLimit);
      if (refusal.isPresent()) {
        hopeless.add(key);
        queue(chosen).refusedBefore(refusal.get());
        return Ending.SETTLED;
      }
      if (keepsFailingOn(key)) {
        resting.add(key);
        return Ending.SETTLED;
      }
      try {
        Reply reply = queue(chosen).call(stage, request, half);
        tonight.put(key, reply);
        if (chosen.isPaid()) {
          cache.put(key, reply);
        }
        return Ending.SETTLED;
      } catch (BackendException e) {
        if (e.isRefused()) {
          hopeless.add(key);
          cache.putRefusal(withLimit, workspace.cut(String.valueOf(e.getMessage()), 600));
          return Ending.SETTLED;
        }
        if (e.isPending()) {
          return Ending.PENDING;
        }
        mishaps.incrementAndGet();
        return Ending.FAILED;
      }
    }

    private String key(Request request) {
      return Hashes.sha256(
          Json.compact(
              List.of(
                  chosen.identity(),
                  request.system().orElse(""),
                  request.prompt(),
                  request.tools(),
                  request.sample())));
    }
  }
}
