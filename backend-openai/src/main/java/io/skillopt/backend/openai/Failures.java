package io.skillopt.backend.openai;

import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.RetryDelay;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says what a response with no answer means: try again, give up on this call, or stop the night.
 */
final class Failures {
  private static final Pattern FILTERED =
      Pattern.compile(
          "(?i)flagged_input|(input|prompt) was flagged|moderation|content[_ ](filter|policy|management|exists risk)|data_inspection_failed|prompt[_ ]injection");
  private static final Pattern OVERFLOW =
      Pattern.compile(
          "(?i)context[ _](length|size|window)|too many tokens|(prompt|input) is too long|maximum number of tokens");

  /** This request alone is more than a minute's allowance, so no wait would help. */
  private static final Pattern TOO_LARGE = Pattern.compile("(?i)request too large");

  private static final Pattern SPENT =
      Pattern.compile(
          "(?i)insufficient[_ ](quota|balance)|billing_hard_limit|(budget|key) limit exceeded");
  private static final Pattern NO_MODEL =
      Pattern.compile(
          "(?i)model_not_found|model not exist|invalid model|model is required|provide a model");

  private final Context context;
  private final Endpoint endpoint;
  private final Credentials credentials;

  Failures(Context context, Endpoint endpoint, Credentials credentials) {
    this.context = context;
    this.endpoint = endpoint;
    this.credentials = credentials;
  }

  BackendException of(Transport.Response response, Optional<Credentials.Key> key) {
    // Some gateways answer 200 and put the real status in the body.
    JsonValue code = response.json().get("error").get("code");
    int status =
        response.status() == 200 && code.isNumber() ? (int) code.number() : response.status();
    String body = response.body();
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
    // A filter's error quotes the prompt, whose words could pass for any of the errors below.
    if (status / 100 == 4 && status != 401 && status != 429 && FILTERED.matcher(body).find()) {
      return BackendException.refused(cause + "; a content filter refused this request");
    }
    Duration delay = delay(response);
    // OpenRouter holds back credit for the calls in flight, and refuses more until they settle.
    if (status == 402 && body.contains("weight_exceeds_budget")) {
      return BackendException.failed(cause + "; add credit, or lower max_output_tokens");
    }
    if (status == 402 && (!delay.isZero() || body.contains("in_flight_budget"))) {
      return rateLimit(cause, delay);
    }
    if (status == 402 || SPENT.matcher(body).find()) {
      return BackendException.fatal(cause + "; the account's quota or balance is used up");
    }
    if (status == 401 || status == 403) {
      return BackendException.fatal(
          cause
              + key.map(sent -> "; it refused " + sent)
                  .orElse("; it wants an API key: " + credentials.howToGiveOne()));
    }
    if (status == 404 || status == 405 || NO_MODEL.matcher(body).find()) {
      return BackendException.fatal(
          cause + "; check model, and " + endpoint.setting().key() + ", which usually ends in /v1");
    }
    if (status == 413 || (status == 429 ? TOO_LARGE : OVERFLOW).matcher(body).find()) {
      return BackendException.refused(
          cause
              + "; the request does not fit the model: set context_tokens to its context size, or enlarge that");
    }
    if (status / 100 == 2) {
      return BackendException.retryable(
          cause + "; that is not a chat completion: check " + endpoint.setting().key());
    }
    if (status == 429) {
      return rateLimit(cause, delay);
    }
    // A gateway gave up waiting for a model that may still be at work.
    if (status == 408 || status == 504 || status == 524) {
      return BackendException.timedOut(cause);
    }
    return status == 409 || status >= 500
        ? BackendException.retryable(cause, delay)
        : BackendException.failed(cause);
  }

  private static BackendException rateLimit(String cause, Duration delay) {
    return delay.isZero()
        ? BackendException.rateLimited(cause)
        : BackendException.retryable(cause, delay);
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
    // A server may echo the key. A short one is a placeholder such as "x", and part of many words.
    if (key.isPresent() && key.get().secret().length() >= 8) {
      message = message.replace(key.get().secret(), "[REDACTED]");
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
