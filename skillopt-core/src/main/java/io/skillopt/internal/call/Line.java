package io.skillopt.internal.call;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.config.Keys;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The calls to one backend. A call that fails is tried again after a growing pause, a rate limit
 * pauses all of them, and a run of failures stops the night.
 */
final class Line {
  private static final int TRIES = 4;
  private static final int FAILURES_OF_A_DEAD_BACKEND = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(400);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  private final String name;
  private final Backend backend;
  private final Redactor redactor;
  private final Budget budget;
  private final Meter meter;
  private final AtomicLong pausedUntil = new AtomicLong(System.nanoTime());
  private final AtomicInteger failuresInARow = new AtomicInteger();
  private volatile String lastFailure = "";

  Line(String name, Backend backend, Redactor redactor, Budget budget, Meter meter) {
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
      throw dead();
    }
  }

  /** Returns a redacted reply that is neither empty nor cut off. */
  Reply call(String stage, Request request) throws BackendException, InterruptedException {
    for (int tries = 1; ; tries++) {
      TimeUnit.NANOSECONDS.sleep(pausedUntil.get() - System.nanoTime());
      try {
        Reply reply = tryOnce(stage, request);
        failuresInARow.set(0);
        return reply;
      } catch (BackendException e) {
        if (e.isPending()) {
          throw e;
        }
        lastFailure = cause(e);
        if (e.isFatal()
            || e.retryAfter().compareTo(LONGEST_PAUSE) > 0
            || failuresInARow.get() >= FAILURES_OF_A_DEAD_BACKEND) {
          throw dead();
        }
        if (!e.isRetryable() || tries == TRIES) {
          if (failuresInARow.incrementAndGet() >= FAILURES_OF_A_DEAD_BACKEND) {
            throw dead();
          }
          throw e;
        }
        pause(e.retryAfter(), tries);
      }
    }
  }

  String lastFailure() {
    return lastFailure;
  }

  Halt dead() {
    return new Halt(Halt.Cause.BACKEND, "the " + name + " backend failed: " + lastFailure);
  }

  private void pause(Duration asked, int tries) throws InterruptedException {
    budget.checkTime(asked);
    if (asked.isZero()) {
      long longest = FIRST_PAUSE.toMillis() << (tries - 1);
      Thread.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest));
    } else {
      pausedUntil.accumulateAndGet(System.nanoTime() + asked.toNanos(), Math::max);
    }
  }

  private Reply tryOnce(String stage, Request request)
      throws BackendException, InterruptedException {
    Budget.Grant grant = budget.reserve(request);
    long input = 0;
    long output = 0;
    try {
      Reply reply = complete(request.toBuilder().maxOutputTokens(grant.output()).build());
      input = reply.inputTokens().orElse(Budget.estimate(request));
      output = reply.outputTokens().orElse(Budget.estimate(reply.text()));
      if (reply.isCutOff() && grant.output() < request.maxOutputTokens()) {
        meter.failed(stage, request, "cut off by the cap", input, output);
        throw Budget.reached(Keys.MAX_TOKENS);
      }
      if (reply.isCutOff()) {
        throw BackendException.failed(
            "the reply was cut off at "
                + grant.output()
                + " tokens or the model's own limit; raise "
                + Keys.MAX_OUTPUT_TOKENS.key()
                + " or the server's context size");
      }
      if (reply.text().isBlank() && reply.toolCalls().isEmpty()) {
        throw BackendException.retryable("the reply was empty");
      }
      Reply safe =
          Reply.of(redact(reply.text().strip()))
              .withToolCalls(reply.toolCalls().stream().map(this::redact).toList());
      meter.answered(
          stage,
          request,
          reply.inputTokens().isPresent() ? safe.withUsage(input, output) : safe,
          input,
          output);
      return safe;
    } catch (BackendException e) {
      if (!e.isPending()) {
        meter.failed(stage, request, cause(e), input, output);
      }
      throw e;
    } finally {
      budget.settle(grant, input + output);
    }
  }

  /** An embedder's client library throws its own unchecked exceptions; they too are failures. */
  private Reply complete(Request request) throws BackendException, InterruptedException {
    try {
      return backend.complete(request);
    } catch (SkilloptException e) {
      throw BackendException.fatal(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      throw BackendException.failed(e.toString());
    }
  }

  private String cause(BackendException e) {
    return redactor.redact(String.valueOf(e.getMessage())).cut(600).text();
  }

  private String redact(String text) {
    return redactor.redact(text).text();
  }
}
