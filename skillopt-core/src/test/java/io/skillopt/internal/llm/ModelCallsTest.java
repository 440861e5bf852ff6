package io.skillopt.internal.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.World;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.support.Parallel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCallsTest {
  @TempDir Path home;

  private Host host(Backend backend, Map<String, Object> settings) {
    Hosts.Builder builder =
        Hosts.builder().home(home).workingDirectory(home).backend(World.identified(backend));
    settings.forEach(builder::setting);
    return builder.build();
  }

  private List<Optional<Reply>> ask(Backend backend, Map<String, Object> settings, int requests)
      throws InterruptedException {
    try (Host host = host(backend, settings)) {
      return host.wiring()
          .calls()
          .target()
          .ask(
              "test",
              IntStream.range(0, requests)
                  .mapToObj(
                      i ->
                          Request.builder("test", Redactor.standard().redact("question"))
                              .sample(i)
                              .build())
                  .toList());
    }
  }

  private static void assertHalts(
      org.assertj.core.api.ThrowableAssert.ThrowingCallable call,
      NightStopped.Cause cause,
      String message) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            NightStopped.class, halt -> assertThat(halt.why()).isEqualTo(cause));
  }

  @Test
  void theTokenCapHoldsAgainstAModelThatUsesAllItMay() {
    AtomicLong used = new AtomicLong();
    Backend greedy =
        request -> {
          used.addAndGet(20 + request.maxOutputTokens());
          return Reply.of("x").withUsage(20, request.maxOutputTokens());
        };
    assertHalts(
        () -> ask(greedy, Map.of("max_tokens_per_night", 30_000, "workers", 8), 50),
        NightStopped.Cause.CAP,
        "max_tokens_per_night");
    assertThat(used.get()).isBetween(29_900L, 30_000L);
  }

  @Test
  void aCapTooSmallForOneCallNamesItsKey() {
    assertThatThrownBy(() -> ask(request -> Reply.of("x"), Map.of("max_tokens_per_night", 10), 1))
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("max_tokens_per_night");
  }

  @Test
  void aNightThatWasStoppedPaysOnlyForTheRest() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Backend counting =
        request -> Reply.of("answer " + request.sample() + " of call " + calls.incrementAndGet());
    assertHalts(
        () -> ask(counting, Map.of("max_calls_per_night", 7), 10),
        NightStopped.Cause.CAP,
        "max_calls_per_night");
    assertThat(calls).hasValue(7);
    try (Host host = host(counting, Map.of())) {
      Files.writeString(
          host.stateDir().resolve("calls.jsonl"), "{\"key\": \"torn", StandardOpenOption.APPEND);
    }
    assertThat(ask(counting, Map.of(), 10).get(3).orElseThrow().text()).startsWith("answer 3 ");
    assertThat(ask(counting, Map.of(), 10)).allMatch(Optional::isPresent);
    assertThat(calls).hasValue(10);
  }

  @Test
  void theClockEndsTheNight() {
    Backend slow =
        request -> {
          throw BackendException.retryable("busy", Duration.ofMinutes(2));
        };
    assertHalts(
        () -> ask(slow, Map.of("max_minutes_per_night", 1), 1),
        NightStopped.Cause.CAP,
        "max_minutes_per_night");
  }

  @Test
  void aFailureIsRetriedOrGivesNoReply() throws Exception {
    AtomicBoolean limited = new AtomicBoolean();
    Backend flaky =
        request ->
            switch (request.sample()) {
              case 0 -> {
                if (!limited.getAndSet(true)) {
                  throw BackendException.retryable("429", Duration.ofMillis(5));
                }
                yield Reply.of("late");
              }
              case 1 -> throw BackendException.failed("too long");
              case 2 -> Reply.of("half an ans").asCutOff();
              case 3 -> throw new IllegalStateException("the client library broke");
              default -> Reply.of("fine");
            };
    assertThat(ask(flaky, Map.of(), 5))
        .extracting(reply -> reply.map(Reply::text).orElse("none"))
        .containsExactly("late", "none", "none", "none", "fine");
  }

  @Test
  void aDeadBackendStopsTheNightEarlyWithItsCause() {
    AtomicInteger calls = new AtomicInteger();
    Backend dead =
        request -> {
          calls.incrementAndGet();
          throw BackendException.failed("no such model");
        };
    assertHalts(() -> ask(dead, Map.of(), 100), NightStopped.Cause.BACKEND, "no such model");
    assertThat(calls.get()).isLessThan(12);
    assertHalts(() -> ask(dead, Map.of(), 1), NightStopped.Cause.BACKEND, "no such model");
  }

  @Test
  void anExecutorThatNeverRunsAnythingDoesNotStarveTheWork() throws Exception {
    assertThat(Parallel.map(work -> {}, 4, List.of(1, 2, 3), item -> item * 2))
        .containsExactly(2, 4, 6);
  }

  @Test
  void interruptionIsHonoured() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> ask(request -> Reply.of("x"), Map.of("workers", 1), 3))
        .isInstanceOf(InterruptedException.class);
  }

  @Test
  void aCallThatReportsNoUsageOrTimesOutCountsAgainstTheCap() {
    AtomicInteger calls = new AtomicInteger();
    Backend uncounted =
        request -> {
          calls.incrementAndGet();
          return Reply.of("word ".repeat(800)).withUsage(0, 0);
        };
    assertHalts(
        () -> ask(uncounted, Map.of("max_tokens_per_night", 5_000, "workers", 1), 50),
        NightStopped.Cause.CAP,
        "max_tokens_per_night");
    assertThat(calls).hasValueLessThanOrEqualTo(5);

    AtomicLong billed = new AtomicLong();
    Backend slow =
        request -> {
          billed.addAndGet(request.maxOutputTokens());
          throw BackendException.timedOut("no answer");
        };
    assertHalts(
        () -> ask(slow, Map.of("max_tokens_per_night", 5_000, "model", "slow"), 50),
        NightStopped.Cause.CAP,
        "max_tokens_per_night");
    assertThat(billed.get()).isBetween(1L, 5_000L);
  }

  @Test
  void aRequestThatIsCutOffOrRefusedIsPaidForOnce() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Backend picky =
        request -> {
          calls.incrementAndGet();
          return switch (request.sample()) {
            case 0 -> Reply.of("fine");
            case 1 -> throw BackendException.refused("filtered");
            default -> Reply.of("and on").asCutOff();
          };
        };
    for (int night = 0; night < 2; night++) {
      assertThat(ask(picky, Map.of("workers", 1), 12)).filteredOn(Optional::isPresent).hasSize(1);
      assertThat(calls).hasValue(12);
    }
  }

  @Test
  void aRequestThatFailsOnThreeNightsWhileOthersAreAnsweredRests() throws Exception {
    AtomicInteger failures = new AtomicInteger();
    Backend picky =
        request -> {
          if (request.sample() == 1) {
            failures.incrementAndGet();
            throw BackendException.failed("exit 1");
          }
          return Reply.of("fine");
        };
    for (int night = 1; night <= 5; night++) {
      assertThat(ask(picky, Map.of(), 3)).filteredOn(Optional::isPresent).hasSize(2);
      assertThat(failures).hasValue(Math.min(night, 3));
    }
  }

  @Test
  void anOutageIsHeldAgainstNoRequest() throws Exception {
    Backend down =
        request -> {
          throw BackendException.failed("down");
        };
    for (int night = 0; night < 4; night++) {
      assertHalts(() -> ask(down, Map.of(), 2), NightStopped.Cause.BACKEND, "down");
    }
    assertThat(ask(request -> Reply.of("fine"), Map.of(), 2)).allMatch(Optional::isPresent);
  }

  @Test
  void aRateLimitIsWaitedOutBeyondTheUsualTries() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Backend limited =
        request -> {
          if (calls.incrementAndGet() < 12) {
            throw BackendException.retryable("429", Duration.ofMillis(1));
          }
          return Reply.of("at last");
        };
    assertThat(ask(limited, Map.of(), 1)).allMatch(Optional::isPresent);
  }

  @ParameterizedTest
  @CsvSource({"20,3000", "0,0", "-1,-1"})
  void aFailedCallThatUsedTokensCountsAgainstTheCap(long input, long output) {
    AtomicLong used = new AtomicLong();
    Backend breaking =
        request -> {
          if (request.sample() % 2 == 0) {
            return Reply.of("fine").withUsage(1, 1);
          }
          long tokens = Math.min(3000, request.maxOutputTokens());
          used.addAndGet(tokens);
          throw BackendException.refused("filtered")
              .paidFor(Reply.of("part").withUsage(input, Math.min(output, tokens)));
        };
    assertHalts(
        () -> ask(breaking, Map.of("max_tokens_per_night", 20_000), 60),
        NightStopped.Cause.CAP,
        "max_tokens_per_night");
    assertThat(used.get()).isBetween(output > 0 ? 19_000L : 1L, 20_000L);
  }

  @Test
  void aRequestThatAloneIsDeniedIsRefusedAndNotSentAgain() throws Exception {
    AtomicInteger denials = new AtomicInteger();
    Backend filtering =
        request -> {
          if (request.prompt().equals("question")) {
            denials.incrementAndGet();
            throw BackendException.denied("words that nobody has seen");
          }
          return Reply.of("fine");
        };
    for (int night = 0; night < 2; night++) {
      assertThat(ask(filtering, Map.of(), 9)).allMatch(Optional::isEmpty);
      assertThat(denials).hasValue(18);
    }
  }

  @Test
  void aDenialOfEveryRequestStopsTheNightAndIsNotRemembered() throws Exception {
    Backend strict =
        request -> {
          if (request.maxOutputTokens() > 100) {
            throw BackendException.denied("the limit is too large");
          }
          return Reply.of("fine");
        };
    assertHalts(() -> ask(strict, Map.of(), 3), NightStopped.Cause.BACKEND, "limit is too large");
    assertThat(ask(request -> Reply.of("fine"), Map.of(), 3)).allMatch(Optional::isPresent);
  }

  @Test
  void aRunOfRequestsThatFailStopsNothingWhileAControlIsAnswered() throws Exception {
    Backend picky =
        request -> {
          if (request.prompt().contains("question") && request.sample() < 20) {
            throw BackendException.failed("exit 1");
          }
          return Reply.of("fine");
        };
    assertThat(ask(picky, Map.of(), 25)).filteredOn(Optional::isPresent).hasSize(5);
  }

  @Test
  void aDenialThatPassesIsNoRefusal() throws Exception {
    AtomicBoolean denied = new AtomicBoolean();
    Backend flaky =
        request -> {
          if (!denied.getAndSet(true)) {
            throw BackendException.denied("403");
          }
          return Reply.of("to " + request.prompt());
        };
    assertThat(ask(flaky, Map.of(), 1).get(0).map(Reply::text)).hasValue("to question");
  }
}
