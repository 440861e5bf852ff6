package io.skillopt.internal.llm;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What became of each request, tonight and on earlier nights. A request is sent only if it has no
 * reply, was never refused and does not rest. Thread-safe.
 */
final class CallOutcomes {
  /**
   * A filter may also answer with a server error, an empty reply or a crash, which a passing fault
   * gives too. So such a request rests only after this many failures, until the cache drops them.
   */
  private static final int FAILURES_BEFORE_A_REST = 3;

  /** A request is settled by a reply, a refusal or a rest. */
  enum Ending {
    SETTLED,
    PENDING,
    FAILED
  }

  /** One request to one backend. */
  record Call(String key, Request request, ChosenBackend chosen, String stage, boolean half) {}

  private final Workspace workspace;
  private final CallCache cache;
  private final UsageMeter meter;
  private final Map<String, Reply> tonight = new ConcurrentHashMap<>();
  private final Set<String> hopeless = ConcurrentHashMap.newKeySet();
  private final Set<String> resting = ConcurrentHashMap.newKeySet();
  private final AtomicInteger mishaps = new AtomicInteger();

  CallOutcomes(Workspace workspace, CallCache cache, UsageMeter meter) {
    this.workspace = workspace;
    this.cache = cache;
    this.meter = meter;
  }

  static String key(ChosenBackend chosen, Request request) {
    return Hashes.sha256(
        Json.compact(
            List.of(
                chosen.identity(),
                request.system().orElse(""),
                request.prompt(),
                request.tools(),
                request.sample())));
  }

  Ending settle(Call call, CallQueue queue) throws InterruptedException {
    try {
      Optional<Reply> known = call.chosen().isPaid() ? cache.find(call.key()) : reply(call.key());
      if (known.isEmpty()) {
        return send(call, queue);
      }
      tonight.put(call.key(), known.get());
      queue.answered();
      meter.cached(call.stage());
      return Ending.SETTLED;
    } catch (IOException e) {
      throw cacheFailed(e);
    }
  }

  private Ending send(Call call, CallQueue queue) throws IOException, InterruptedException {
    String key = call.key();
    // A reply that was cut off may fit under another limit.
    String withLimit = key + "/" + call.request().maxOutputTokens();
    Optional<String> refusal = cache.refusal(withLimit);
    if (refusal.isPresent()) {
      hopeless.add(key);
      queue.refusedBefore(refusal.get());
      return Ending.SETTLED;
    }
    if (keepsFailing(call.chosen(), key)) {
      resting.add(key);
      return Ending.SETTLED;
    }
    try {
      Reply reply = queue.call(call.stage(), call.request(), call.half());
      tonight.put(key, reply);
      if (call.chosen().isPaid()) {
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

  Optional<Reply> reply(String key) {
    return Optional.ofNullable(tonight.get(key));
  }

  boolean isHopeless(String key) {
    return hopeless.contains(key);
  }

  /** Returns whether some calls have failed tonight, and none has a reply. */
  boolean allFailed() {
    return tonight.isEmpty() && mishaps() > 0;
  }

  int mishaps() {
    return mishaps.get();
  }

  int refused() {
    return hopeless.size();
  }

  int resting() {
    return resting.size();
  }

  void forget(String key) {
    try {
      cache.remove(key);
    } catch (IOException e) {
      throw cacheFailed(e);
    }
  }

  /** Holds a failure against a request's key, or against any other text. */
  void noteFailure(ChosenBackend chosen, String subject) {
    try {
      cache.putFailure(failureKey(chosen, subject));
    } catch (IOException e) {
      throw cacheFailed(e);
    }
  }

  boolean keepsFailing(ChosenBackend chosen, String subject) {
    try {
      return cache.failures(failureKey(chosen, subject)) >= FAILURES_BEFORE_A_REST;
    } catch (IOException e) {
      throw cacheFailed(e);
    }
  }

  private static String failureKey(ChosenBackend chosen, String subject) {
    return Hashes.sha256(Json.compact(List.of(chosen.identity(), subject)));
  }

  private static SkilloptException cacheFailed(IOException cause) {
    return SkilloptException.failed(
        "io_error", "cannot keep the call cache: " + cause.getMessage(), cause);
  }
}
