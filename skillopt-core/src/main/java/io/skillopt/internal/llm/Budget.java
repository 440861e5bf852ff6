package io.skillopt.internal.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.settings.CallOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * A night's caps on tokens, calls and minutes.
 *
 * <p>Before it starts, a call reserves the most it could use: a token for each byte of its prompt,
 * and its output limit. A call that does not fit waits for those in flight to settle, and then has
 * its limit lowered to what remains. So the cap holds for any backend that obeys an output limit.
 * Mining comes first in a night, and is held to half of each cap.
 */
final class Budget {
  static final String TOKENS = "max_tokens_per_night";
  private static final String CALLS = "max_calls_per_night";
  private static final String MINUTES = "max_minutes_per_night";
  private static final int FRAMING_TOKENS = 40;
  private static final int TOKENS_PER_TOOL = 100;
  private static final int LEAST_OUTPUT = 16;

  /** What one call may use. */
  record Grant(long input, int output) {}

  private final long maxTokens;
  private final long maxCalls;
  private final Clock clock;
  private final Instant deadline;
  private final Instant halfTime;
  private long used;
  private long reserved;
  private long calls;

  Budget(CallOptions options, Clock clock) {
    maxTokens = orUnlimited(options.maxTokens());
    maxCalls = orUnlimited(options.maxCalls());
    this.clock = clock;
    double minutes = options.maxMinutes();
    halfTime =
        minutes == 0 ? Instant.MAX : clock.instant().plusMillis(Math.round(minutes * 30_000));
    deadline =
        minutes == 0 ? Instant.MAX : clock.instant().plusMillis(Math.round(minutes * 60_000));
  }

  private static long orUnlimited(int cap) {
    return cap == 0 ? Long.MAX_VALUE : cap;
  }

  /** Counts what an earlier run of the same night has used. */
  synchronized void charge(NightReport.Spend spend) {
    used += spend.inputTokens() + spend.outputTokens();
    calls += spend.calls();
  }

  /** Returns the tokens that are left of half the cap. */
  synchronized long roomInHalf() {
    return maxTokens / 2 - used - reserved - FRAMING_TOKENS;
  }

  synchronized Grant reserve(Request request, boolean half) throws InterruptedException {
    long tokens = half ? maxTokens / 2 : maxTokens;
    long input = FRAMING_TOKENS + bytes(request) + (long) TOKENS_PER_TOOL * request.tools().size();
    while (reserved > 0 && input + request.maxOutputTokens() > tokens - used - reserved) {
      wait();
    }
    if (calls >= (half ? maxCalls / 2 : maxCalls)) {
      throw reached(CALLS);
    }
    if (clock.instant().isAfter(half ? halfTime : deadline)) {
      throw reached(MINUTES);
    }
    long room = tokens - used - reserved - input;
    if (room < Math.min(LEAST_OUTPUT, request.maxOutputTokens())) {
      if (calls == 0 && !half) {
        throw SkilloptException.refused(
            "invalid_config",
            TOKENS
                + " is "
                + maxTokens
                + ", too small for one call, which may need "
                + (input + LEAST_OUTPUT)
                + "; raise it");
      }
      throw reached(TOKENS);
    }
    Grant grant = new Grant(input, (int) Math.min(room, request.maxOutputTokens()));
    reserved += grant.input() + grant.output();
    calls++;
    return grant;
  }

  synchronized void settle(Grant grant, long tokens) {
    reserved -= grant.input() + grant.output();
    used += tokens;
    notifyAll();
  }

  /** Stops the night if its time would be up after this pause. */
  void checkTime(Duration pause) {
    if (clock.instant().plus(pause).isAfter(deadline)) {
      throw reached(MINUTES);
    }
  }

  static NightStopped reached(String cap) {
    return new NightStopped(
        NightStopped.Cause.CAP, cap + " was reached; the next night goes on from here");
  }

  /** Estimates where no usage is reported. Counting bytes allows for scripts such as Chinese. */
  static long estimate(Request request) {
    return bytes(request) / 4 + 1;
  }

  static long estimate(String text) {
    return text.getBytes(UTF_8).length / 4L + 1;
  }

  private static long bytes(Request request) {
    return (request.system().orElse("") + request.prompt()).getBytes(UTF_8).length;
  }
}
