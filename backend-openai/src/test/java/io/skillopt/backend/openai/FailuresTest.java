package io.skillopt.backend.openai;

import static io.skillopt.backend.openai.FakeServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.BackendException;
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
        "400|{'error':{'message':'long','code':'context_length_exceeded'}}|failed|does not fit",
        "500|{'error':{'message':'the request exceeds the available context size'}}|failed|does not fit",
        "400|{'error':{'message':'filtered','code':'content_filter'}}|failed|filtered",
        "429|{'error':{'message':'slow down'}}|retryable|slow down",
        "503|<h1>Busy</h1>|retryable|Busy",
        "200|<html>Sign in|retryable|not a chat completion",
        "200|{'choices':[{'message':|retryable|not a chat completion",
        "200|{'error':{'code':402,'message':'no credit'}}|fatal|no credit",
        "200|{'choices':[{'message':{'content':'a'},'finish_reason':'content_filter'}]}|failed|refused",
        "200|{'choices':[{'message':{'content':'a'},'finish_reason':'insufficient_system_resource'}]}|retryable|broke off"
      })
  void classifiesAfterOneTry(int status, String body, String kind, String words) {
    server.answers(status(status, body));
    BackendException failure = failure();

    assertThat(failure.isFatal() ? "fatal" : failure.isRetryable() ? "retryable" : "failed")
        .isEqualTo(kind);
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
        .matches(BackendException::isRetryable);
  }

  @Test
  void aDroppedConnectionIsNotSentAgain() {
    server.answers(exchange -> {});
    assertThat(failure())
        .hasMessageContaining("cannot reach")
        .matches(BackendException::isRetryable);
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

  @Test
  void neverRepeatsAnEchoedKey() {
    environment.put("OPENAI_API_KEY", KEY);
    server.answers(status(403, "{'error':{'message':'No access for " + KEY + "'}}"));
    assertThat(failure()).hasMessageContaining("No access").hasMessageNotContaining(KEY);
  }
}
