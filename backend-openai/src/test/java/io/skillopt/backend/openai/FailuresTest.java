package io.skillopt.backend.openai;

import static io.skillopt.backend.openai.FakeServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest extends Calling {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "401|{}|fatal|OPENAI_API_KEY",
        "402|{'error':{'message':'Insufficient Balance'}}|fatal|used up",
        "429|{'error':{'message':'no','code':'insufficient_quota'}}|fatal|used up",
        "404|{'error':'model not found'}|fatal|check model",
        "400|{'error':{'message':'long','code':'context_length_exceeded'}}|refused|context_tokens",
        "500|{'error':{'message':'the request exceeds the available context size'}}|refused|context_tokens",
        "400|{'error':{'message':'filtered','code':'content_filter'}}|refused|filtered",
        "429|{'error':{'message':'slow down'}}|rate limited|slow down",
        "429|[{'error':{'message':'Too many tokens, please wait'}}]|rate limited|: Too many tokens",
        "429|{'error':{'message':'Request too large for m on tokens per min'}}|refused|context_tokens",
        "400|{'error':{'message':'max_tokens is too large: 4096'}}|denied|max_tokens",
        "400|{'error':{'message':'A risk.','code':'cyber_policy'}}|denied|A risk",
        "403|{'error':'Content violates usage guidelines'}|denied|guidelines",
        "403|{'error':{'message':'No.','metadata':{'flagged_input':'insufficient balance'}}}|refused|content filter",
        "200|{'error':{'code':403,'message':'Your input was flagged'}}|refused|content filter",
        "403|{'error':{'message':'Budget limit exceeded'}}|fatal|used up",
        "403|{'error':{'message':'Region not served'}}|denied|Region",
        "402|{'error':{'message':'Busy','metadata':{'reason':'in_flight_budget_exhausted'}}}|rate limited|Busy",
        "402|{'error':{'metadata':{'reason':'weight_exceeds_budget'}}}|failed|max_output_tokens",
        "504|Gateway Timeout|timed out|Gateway",
        "503|<h1>Busy</h1>|retryable|Busy",
        "200|<html>Sign in|retryable|not a chat completion",
        "200|{'choices':[{'message':|retryable|not a chat completion",
        "200|{'error':{'code':402,'message':'no credit'}}|fatal|no credit",
        "200|{'choices':[{'message':{'content':'a'},'finish_reason':'content_filter'}]}|refused|refused",
        "200|{'choices':[{'message':{'content':'a'},'finish_reason':'insufficient_system_resource'}]}|retryable|broke off"
      })
  void classifiesAfterOneTry(int status, String body, String kind, String words) {
    server.answers(status(status, body));
    BackendException failure = failure();

    assertThat(kindOf(failure)).isEqualTo(kind);
    assertThat(failure).hasMessageContaining(words);
    assertThat(server.seen).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Retry-After|7|7000",
        "Retry-After|0.5|500",
        "retry-after-ms|250|250",
        "Retry-After|soon|0",
        "Retry-After|Thu, 01 Jan 2026 00:00:30 GMT|30000",
        "Retry-After|Wed, 31 Dec 2025 00:00:30 GMT|0"
      })
  void passesOnThePauseAskedFor(String header, String value, long millis) {
    server.answers(status(429, "{}", header, value));
    assertThat(failure().retryAfter()).isEqualTo(Duration.ofMillis(millis));
  }

  private static String kindOf(BackendException failure) {
    if (failure.isDenied()) {
      return "denied";
    }
    if (failure.isRetryable()) {
      return failure.isRateLimited()
          ? "rate limited"
          : failure.isTimedOut() ? "timed out" : "retryable";
    }
    return failure.isFatal() ? "fatal" : failure.isRefused() ? "refused" : "failed";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[{'error':{'details':[{'retryDelay': '12s'}]}}]|12000",
        "{'error':{'message':'Please try again in 1m30.5s. Or upgrade.'}}|90500",
        "{'error':{'message':'Try again in 20ms.'}}|20",
        "{'error':{'message':'Please retry after 6 seconds.'}}|6000",
        "{'error':{'message':'Wait 2 minutes 5 seconds'}}|125000",
        "{'error':{'metadata':{'retry_after_seconds':4}}}|4000",
        "{'retry_after_ms':250}|250",
        "{'error':{'message':'Try again later; the limit is 60 a minute'}}|0"
      })
  void readsAPauseInTheBody(String body, long millis) {
    server.answers(status(429, body));
    assertThat(failure())
        .matches(BackendException::isRateLimited)
        .returns(Duration.ofMillis(millis), BackendException::retryAfter);
  }

  @Test
  void aPaymentErrorThatNamesAPausePasses() {
    server.answers(status(402, "{}", "Retry-After", "3"));
    assertThat(failure().retryAfter()).hasSeconds(3);
  }

  @Test
  void aCallThatWasNeverSentIsNotCharged() {
    server.close();
    assertThat(kindOf(failure())).isEqualTo("retryable");
  }

  @Test
  void theTimeoutCoversABodyThatNeverEnds() {
    settings.put("timeout_seconds", 1);
    server.answers(
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write('\n');
            exchange.getResponseBody().flush();
            Thread.sleep(50);
          }
        });
    assertThat(failure())
        .hasMessageContaining("timeout_seconds")
        .matches(BackendException::isTimedOut);
  }

  @Test
  void aDroppedConnectionIsNotSentAgain() {
    server.answers(exchange -> {});
    assertThat(failure()).hasMessageContaining("broke off").matches(BackendException::isTimedOut);
    assertThat(server.seen).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307})
  void followsNoRedirect(int status) {
    environment.put("OPENAI_API_KEY", KEY);
    try (FakeServer other = new FakeServer()) {
      server.answers(status(status, "", "Location", other.address()));
      assertThat(failure())
          .hasMessageContaining(other.address())
          .matches(BackendException::isFatal);
      assertThat(other.seen).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {KEY, "glpat0"})
  void neverRepeatsAnEchoedKey(String key) {
    environment.put("OPENAI_API_KEY", key);
    server.answers(status(403, "{'error':{'message':'No access for " + key + "'}}"));
    assertThat(failure()).hasMessageContaining("No access").hasMessageNotContaining(key);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'choices':[{'message':{'content':'a'},'finish_reason':'content_filter'}]",
        "'choices':[{'message':{'content':'a'},'finish_reason':'error'}]",
        "'choices':[{'message':{'content':'a'}}],'system_fingerprint':'fp_ollama'",
        "'error':{'code':502}"
      })
  void aFailureKeepsTheUsageThatCameWithIt(String fields) {
    server.answers(
        status(200, "{" + fields + ",'usage':{'prompt_tokens':4096,'completion_tokens':30}}"));
    Reply paid = failure().paid().orElseThrow();
    assertThat(paid.inputTokens()).hasValue(4096);
    assertThat(paid.outputTokens()).hasValue(30);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"200|{'choices':[{'message':|true", "200|<html>Sign in|false", "503|{}|false"})
  void aFailureWithNoUsageIsPaidForIfTheModelRan(int status, String body, boolean paid) {
    server.answers(status(status, body));
    assertThat(failure().paid().isPresent()).isEqualTo(paid);
  }
}
