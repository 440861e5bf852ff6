package io.skillopt.internal.call;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.NightReport;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One night's way to its models. The target and the optimizer share a budget and a cache. */
public final class Calls {
  private final Host host;
  private final Budget budget;
  private final Meter meter;
  private final CallCache cache;
  private final Map<String, Line> lines = new ConcurrentHashMap<>();
  private final Map<String, Reply> tonight = new ConcurrentHashMap<>();
  private final Set<String> answering = ConcurrentHashMap.newKeySet();
  private final @Nullable List<Request> shown;

  private Calls(Host host, @Nullable List<Request> shown) {
    this.host = host;
    this.shown = shown;
    budget = new Budget(host.context());
    meter = new Meter(host.context());
    cache = new CallCache(host.stateDir().resolve("calls.jsonl"), host.context().clock());
  }

  public static Calls open(Host host) {
    return new Calls(host, null);
  }

  /** Returns calls that send nothing: they add the requests to the list and halt. */
  public static Calls showing(Host host, List<Request> shown) {
    return new Calls(host, shown);
  }

  /** Returns the optimizer as plugins get it, uncached, or empty if no model would answer now. */
  public static Optional<Backend> forPlugins(Host host) {
    Host.Chosen chosen = host.optimizer();
    if (chosen.backend().isSimulated() || chosen.backend() instanceof DeferredBackend) {
      return Optional.empty();
    }
    Calls calls = open(host);
    return Optional.of(
        request -> {
          try {
            Line line = calls.line(chosen);
            return line.call(request.purpose(), request.toBuilder().model(chosen.model()).build());
          } catch (Halt halt) {
            throw BackendException.fatal(halt.reason());
          }
        });
  }

  public Model target() {
    return (stage, requests) -> ask(host.target(), stage, requests);
  }

  public Model optimizer() {
    return (stage, requests) -> ask(host.optimizer(), stage, requests);
  }

  /** Returns whether requests are only shown. */
  public boolean isShowing() {
    return shown != null;
  }

  /** Returns whether a simulated model has a part in tonight's results. */
  public boolean isSimulated() {
    return shown == null
        && (host.target().backend().isSimulated() || host.optimizer().backend().isSimulated());
  }

  /** Returns the backends whose answers come between runs, when each round of calls is dear. */
  public List<DeferredBackend> deferred() {
    return Stream.of(host.target().backend(), host.optimizer().backend())
        .distinct()
        .filter(DeferredBackend.class::isInstance)
        .map(DeferredBackend.class::cast)
        .toList();
  }

  /** Halts if either backend knows that no call could work. */
  public void check() throws InterruptedException {
    if (shown == null) {
      line(host.target()).check();
      if (!host.optimizer().name().equals(host.target().name())) {
        line(host.optimizer()).check();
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

  /** Returns a note on the calls that failed, if any did. */
  public Optional<String> failureNote() {
    int failed = spend().stream().mapToInt(NightReport.Spend::failed).sum();
    return lines.values().stream()
        .map(Line::lastFailure)
        .filter(cause -> !cause.isEmpty())
        .findFirst()
        .map(
            cause ->
                "Model calls that failed, none of which was scored: "
                    + failed
                    + ". The last cause: "
                    + cause);
  }

  private Line line(Host.Chosen chosen) {
    return lines.computeIfAbsent(
        chosen.name(),
        name -> new Line(name, chosen.backend(), host.context().redactor(), budget, meter));
  }

  private List<Optional<Reply>> ask(Host.Chosen chosen, String stage, List<Request> requests)
      throws InterruptedException {
    if (requests.isEmpty()) {
      return List.of();
    }
    if (shown != null) {
      shown.addAll(requests);
      throw new Halt(Halt.Cause.WAITING, "nothing was sent");
    }
    int limit = host.context().get(Keys.MAX_OUTPUT_TOKENS);
    String identity = chosen.name() + "\n" + chosen.backend().identity() + "\n" + chosen.model();
    List<String> keys = requests.stream().map(request -> key(identity, request)).toList();
    Map<String, Request> distinct = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      distinct.putIfAbsent(
          keys.get(i),
          requests.get(i).toBuilder().model(chosen.model()).maxOutputTokens(limit).build());
    }
    int workers = host.context().find(Keys.WORKERS).orElse(chosen.backend().concurrency());
    List<Boolean> pending =
        Parallel.map(
            host.executor(),
            workers,
            List.copyOf(distinct.entrySet()),
            call -> isPendingAfterAsking(chosen, stage, call.getKey(), call.getValue()));
    if (pending.contains(true)) {
      throw new Halt(Halt.Cause.WAITING, "waiting for answers");
    }
    List<Optional<Reply>> replies =
        keys.stream().map(key -> Optional.ofNullable(tonight.get(key))).toList();
    if (replies.stream().anyMatch(Optional::isPresent)) {
      answering.add(identity);
    } else if (!answering.contains(identity)) {
      throw line(chosen).dead();
    }
    return replies;
  }

  private boolean isPendingAfterAsking(
      Host.Chosen chosen, String stage, String key, Request request) throws InterruptedException {
    boolean paid =
        !chosen.backend().isSimulated() && !(chosen.backend() instanceof DeferredBackend);
    try {
      Optional<Reply> known = paid ? cache.find(key) : Optional.ofNullable(tonight.get(key));
      Reply reply = known.isPresent() ? known.get() : line(chosen).call(stage, request);
      tonight.put(key, reply);
      if (known.isPresent()) {
        meter.cached(stage);
      } else if (paid) {
        cache.put(key, reply);
      }
      return false;
    } catch (BackendException e) {
      return e.isPending();
    } catch (IOException e) {
      throw SkilloptException.failed(
          "io_error",
          "cannot keep the call cache in " + host.stateDir() + ": " + e.getMessage(),
          e);
    }
  }

  private static String key(String identity, Request request) {
    return Hashes.sha256(
        Json.compact(
            List.of(
                identity,
                request.system().orElse(""),
                request.prompt(),
                request.tools(),
                request.sample())));
  }
}
