package io.skillopt.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.config.Keys;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * A night's caps on tokens, calls and minutes.
 *
 * <p>Before it starts, a call reserves the most it could use: a token for each byte of its prompt,
 * and its output limit. A call that does not fit waits for those in flight to settle, and then has
 * its limit lowered to what remains. So the cap holds for any backend that obeys an output limit.
 */
final class Budget {
  private static final int FRAMING_TOKENS = 40;
  private static final int TOKENS_PER_TOOL = 100;
  private static final int LEAST_OUTPUT = 16;

  /** What one call may use. */
  record Grant(long input, int output) {}

  private final long maxTokens;
  private final long maxCalls;
  private final Clock clock;
  private final Instant deadline;
  private long used;
  private long reserved;
  private long calls;

  Budget(Context context) {
    maxTokens = orUnlimited(context.get(Keys.MAX_TOKENS));
    maxCalls = orUnlimited(context.get(Keys.MAX_CALLS));
    clock = context.clock();
    double minutes = context.get(Keys.MAX_MINUTES);
    deadline =
        minutes == 0 ? Instant.MAX : clock.instant().plusMillis(Math.round(minutes * 60_000));
  }

  private static long orUnlimited(int cap) {
    return cap == 0 ? Long.MAX_VALUE : cap;
  }

  synchronized Grant reserve(Request request) throws InterruptedException {
    long input = FRAMING_TOKENS + bytes(request) + (long) TOKENS_PER_TOOL * request.tools().size();
    while (reserved > 0 && input + request.maxOutputTokens() > maxTokens - used - reserved) {
      wait();
    }
    if (calls >= maxCalls) {
      throw reached(Keys.MAX_CALLS);
    }
    checkTime(Duration.ZERO);
    long room = maxTokens - used - reserved - input;
    if (room < Math.min(LEAST_OUTPUT, request.maxOutputTokens())) {
      if (calls == 0) {
        throw SkilloptException.refused(
            "invalid_config",
            Keys.MAX_TOKENS.key()
                + " is "
                + maxTokens
                + ", too small for one call, which may need "
                + (input + LEAST_OUTPUT)
                + "; raise it");
      }
      throw reached(Keys.MAX_TOKENS);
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
      throw reached(Keys.MAX_MINUTES);
    }
  }

  static Halt reached(Setting<?> cap) {
    return new Halt(Halt.Cause.CAP, cap.key() + " was reached; the next night goes on from here");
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
