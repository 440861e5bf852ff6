package io.skillopt.backend.openai;

import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.HttpFailures;
import io.skillopt.support.KeySource;
import io.skillopt.support.RetryDelay;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.stream.Stream;

/** Words the failure of a response with no answer, and reads the pause that it asks for. */
record Failures(Context context, Endpoint endpoint, Credentials credentials) {

  BackendException of(Transport.Response response, Optional<Credentials.Key> key) {
    // Some gateways answer 200 and put the real status in the body.
    JsonValue code = response.json().get("error").get("code");
    int status =
        response.status() == 200 && code.isNumber() ? (int) code.number() : response.status();
    String cause = "HTTP " + status + " from " + endpoint.shown() + detail(response, key);
    if (status / 100 == 3) {
      return BackendException.fatal(
          cause
              + "; it redirects to "
              + response.header("location").replaceFirst("\\?.*", "")
              + ", and redirects are never followed: set "
              + endpoint.setting().key()
              + " to the final address");
    }
    String keyAdvice =
        key.map(sent -> "it refused " + sent)
            .orElse("it wants an API key: " + credentials.howToGiveOne());
    return new HttpFailures(keyAdvice, endpoint.setting().key() + ", which usually ends in /v1")
        .of(status, response.body(), delay(response), cause);
  }

  private String detail(Transport.Response response, Optional<Credentials.Key> key) {
    JsonValue json = response.json();
    String message =
        Stream.of(
                json.get("error").get("message"),
                json.get("error"),
                json.get("message"),
                json.get("detail"))
            .map(JsonValue::text)
            .filter(text -> !text.isBlank())
            .findFirst()
            .orElse(response.body());
    if (key.isPresent()) {
      message = KeySource.hidden(key.get().secret(), message);
    }
    String line =
        context
            .redactor()
            .redact(message)
            .cut(240)
            .text()
            .replaceAll("[\\s\\p{Cntrl}]+", " ")
            .strip();
    return line.isEmpty() ? "" : ": " + line;
  }

  private Duration delay(Transport.Response response) {
    String millis = response.header("retry-after-ms");
    String after = response.header("retry-after");
    String number = "\\d{1,9}(\\.\\d+)?";
    if (millis.matches(number)) {
      return Duration.ofMillis(Math.round(Double.parseDouble(millis)));
    }
    if (after.matches(number)) {
      return Duration.ofMillis(Math.round(Double.parseDouble(after) * 1000));
    }
    try {
      Instant until = ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
      Duration wait = Duration.between(context.clock().instant(), until);
      return wait.isNegative() ? Duration.ZERO : wait;
    } catch (DateTimeParseException e) {
      return RetryDelay.in(response.body());
    }
  }
}
