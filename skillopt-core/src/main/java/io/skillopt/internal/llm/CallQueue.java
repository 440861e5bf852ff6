package io.skillopt.internal.llm;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.AutomatedCall;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The calls to one backend. A call that fails is tried again after a growing pause, a rate limit
 * pauses all of them, and a run of failures stops the night.
 *
 * <p>A filter, a bad key and a bad setting share their HTTP statuses, and each provider has its own
 * words for them. So a denied request is followed by a control: a harmless request of the same
 * form. If that is denied too, the backend is dead, and nothing is held against the request. If it
 * is answered and the request is then denied again, the request is refused.
 */
final class CallQueue {
  private static final int TRIES = 4;
  private static final int FAILURES_OF_A_DEAD_BACKEND = 6;

  /** A backend that answers nothing but controls is dead too. */
  private static final int MOST_RUNS = 8;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(400);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private static final String CONTROL =
      AutomatedCall.MARKER + " Reply with the JSON object {\"ok\": true}.";

  private final String name;
  private final Backend backend;
  private final Redactor redactor;
  private final Budget budget;
  private final UsageMeter meter;
  private final AtomicLong pausedUntil = new AtomicLong(System.nanoTime());
  private final AtomicInteger failuresInARow = new AtomicInteger();
  private int runs;
  private volatile boolean down;
  private volatile boolean answering;
  private volatile String lastFailure = "";
  private volatile @Nullable Throwable lastThrown;

  CallQueue(String name, Backend backend, Redactor redactor, Budget budget, UsageMeter meter) {
    this.name = name;
    this.backend = backend;
    this.redactor = redactor;
    this.budget = budget;
    this.meter = meter;
  }

  /** Stops the night if the backend knows that no call could work. */
  void check() throws InterruptedException {
    try {
      backend.check();
    } catch (BackendException e) {
      lastFailure = cause(e);
      lastThrown = e.getCause();
      throw dead();
    }
  }

  /**
   * Returns a redacted reply that is neither empty nor cut off.
   *
   * @param half whether only half of each cap may be used
   */
  Reply call(String stage, Request request, boolean half)
      throws BackendException, InterruptedException {
    try {
      return withRetries(stage, request, half);
    } catch (BackendException e) {
      if (!e.isDenied() || !answersControl(stage, request, half)) {
        count(e, stage, request, half);
        throw e;
      }
    }
    try {
      return withRetries(stage, request, half);
    } catch (BackendException e) {
      if (!e.isDenied()) {
        throw e;
      }
      lastFailure = "this request alone is refused: " + cause(e);
      throw BackendException.refused(lastFailure).causedBy(e);
    }
  }

  /**
   * Stops the night after a run of failures, unless a control shows that the requests are at fault.
   */
  private synchronized void count(BackendException e, String stage, Request request, boolean half)
      throws InterruptedException {
    // A refusal says nothing against a backend that answers other requests.
    if (e.isPending()
        || (e.isRefused() && answering)
        || failuresInARow.incrementAndGet() < FAILURES_OF_A_DEAD_BACKEND) {
      return;
    }
    if (down || e.isRefused() || ++runs > MOST_RUNS || !answersControl(stage, request, half)) {
      down = true;
      throw dead();
    }
  }

  /**
   * Returns whether a request's failure was its own, as a control shows. It stops the night if
   * nothing has ever been answered.
   */
  boolean isAlive(String stage, Request failed, boolean half) throws InterruptedException {
    boolean alive = answersControl(stage, failed, half);
    if (!answering) {
      throw dead();
    }
    return alive;
  }

  private boolean answersControl(String stage, Request failed, boolean half)
      throws InterruptedException {
    Request.Builder control =
        Request.builder(failed.purpose(), redactor.redact(CONTROL))
            .model(failed.model().orElse(""))
            .maxOutputTokens(failed.maxOutputTokens());
    failed.tools().forEach(tool -> control.tool(redactor.redact(tool)));
    if (failed.wantsJsonObject()) {
      control.jsonObject();
    }
    try {
      withRetries(stage, control.build(), half);
      return true;
    } catch (BackendException e) {
      if (e.isDenied()) {
        throw dead();
      }
      return false;
    }
  }

  private Reply withRetries(String stage, Request request, boolean half)
      throws BackendException, InterruptedException {
    int tries = 0;
    Duration waited = Duration.ZERO;
    while (true) {
      TimeUnit.NANOSECONDS.sleep(pausedUntil.get() - System.nanoTime());
      try {
        Reply reply = tryOnce(stage, request, half);
        answered();
        return reply;
      } catch (BackendException e) {
        if (e.isPending()) {
          throw e;
        }
        lastFailure = cause(e);
        lastThrown = e.getCause();
        if (e.isFatal() || down) {
          throw dead();
        }
        if (e.isDenied()) {
          throw e;
        } else if (e.isRateLimited()) {
          waited = waited.plus(pauseAll(e.retryAfter(), waited));
        } else if (e.isRetryable() && ++tries < TRIES) {
          long longest = FIRST_PAUSE.toMillis() << (tries - 1);
          Thread.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest));
        } else {
          throw e;
        }
      }
    }
  }

  /** Notes a reply, from the backend or from the cache. */
  void answered() {
    answering = true;
    failuresInARow.set(0);
  }

  /** Notes a failure that is known without a call. */
  void refusedBefore(String cause) {
    lastFailure = cause;
  }

  String lastFailure() {
    return lastFailure;
  }

  NightStopped dead() {
    return new NightStopped(
        NightStopped.Cause.BACKEND, "the " + name + " backend failed: " + lastFailure, lastThrown);
  }

  /** Pauses every call for as long as the server asks, or else for as long again as so far. */
  private Duration pauseAll(Duration asked, Duration waited) {
    Duration pause =
        !asked.isZero()
            ? asked
            : Collections.min(List.of(waited.plusSeconds(2), Duration.ofMinutes(1)));
    // Short pauses add up as if they were longer, so that a server cannot keep a night spinning.
    Duration counted =
        Collections.max(List.of(pause, Duration.ofSeconds(2).plus(waited.dividedBy(8))));
    if (waited.plus(pause).compareTo(LONGEST_WAIT) > 0) {
      throw dead();
    }
    budget.checkTime(pause);
    pausedUntil.accumulateAndGet(System.nanoTime() + pause.toNanos(), Math::max);
    return counted;
  }

  private Reply tryOnce(String stage, Request request, boolean half)
      throws BackendException, InterruptedException {
    Budget.Grant grant = budget.reserve(request, half);
    Cost cost = Cost.NONE;
    try {
      Reply reply = complete(request.toBuilder().maxOutputTokens(grant.output()).build());
      cost = Cost.of(request, grant, reply);
      if (reply.isCutOff() && grant.output() < request.maxOutputTokens()) {
        meter.failed(stage, request, "cut off by the cap", cost);
        throw Budget.reached(Budget.TOKENS);
      }
      if (reply.isCutOff()) {
        throw BackendException.refused(
            "the reply was cut off at "
                + grant.output()
                + " tokens or the model's own limit; raise max_output_tokens or the server's context size");
      }
      if (reply.text().isBlank() && reply.toolCalls().isEmpty()) {
        throw BackendException.retryable("the reply was empty");
      }
      Reply safe =
          Reply.of(redact(reply.text().strip()))
              .withToolCalls(reply.toolCalls().stream().map(this::redact).toList());
      meter.answered(stage, request, safe, cost);
      return safe;
    } catch (BackendException e) {
      Optional<Reply> paid = e.isTimedOut() ? Optional.of(Reply.of("")) : e.paid();
      if (paid.isPresent()) {
        cost = Cost.ofFailure(request, grant, paid.get());
      }
      if (!e.isPending()) {
        meter.failed(stage, request, cause(e), cost);
      }
      throw e;
    } finally {
      budget.settle(grant, cost.input() + cost.output());
    }
  }

  /** An embedder's client library throws its own unchecked exceptions; they too are failures. */
  private Reply complete(Request request) throws BackendException, InterruptedException {
    try {
      return backend.complete(request);
    } catch (SkilloptException e) {
      throw BackendException.fatal(String.valueOf(e.getMessage())).causedBy(e);
    } catch (RuntimeException e) {
      throw BackendException.failed(e.toString()).causedBy(e);
    }
  }

  private String cause(BackendException e) {
    return redactor.redact(String.valueOf(e.getMessage())).cut(600).text();
  }

  private String redact(String text) {
    return redactor.redact(text).text();
  }
}
