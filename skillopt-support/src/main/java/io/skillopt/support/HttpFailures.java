package io.skillopt.support;

import io.skillopt.api.backend.BackendException;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Says what an HTTP response with no answer means: try again, give up on this call, or stop the
 * night. A client error that is not known here is {@linkplain BackendException#denied denied}, and
 * left to the host to tell.
 *
 * @param keyAdvice what to say if the server does not take the key
 * @param address what to call the setting that holds the server's address
 */
public record HttpFailures(String keyAdvice, String address) {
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

  /** Classifies a response that reached skillopt as a client library's exception. */
  public static BackendException ofClient(int status, String body, String cause) {
    return new HttpFailures("check the model's API key", "the model's base URL")
        .of(status, body, RetryDelay.in(body), cause);
  }

  /**
   * Classifies a response.
   *
   * @param delay the pause that it asks for, or zero
   * @param cause how the failure's message starts
   */
  public BackendException of(int status, String body, Duration delay, String cause) {
    // A filter's error quotes the prompt, whose words could pass for any of the errors below.
    if (status / 100 == 4 && status != 401 && status != 429 && FILTERED.matcher(body).find()) {
      return BackendException.refused(cause + "; a content filter refused this request");
    }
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
    if (status == 401) {
      return BackendException.fatal(cause + "; " + keyAdvice);
    }
    if (status == 403) {
      return BackendException.denied(cause + "; if every call fails so, " + keyAdvice);
    }
    if (status == 404 || status == 405 || NO_MODEL.matcher(body).find()) {
      return BackendException.fatal(cause + "; check model, and " + address);
    }
    if (status == 413 || (status == 429 ? TOO_LARGE : OVERFLOW).matcher(body).find()) {
      return BackendException.refused(
          cause
              + "; the request does not fit the model: set context_tokens to its context size, or enlarge that");
    }
    if (status / 100 == 2) {
      return BackendException.retryable(
          cause + "; that is not a chat completion: check " + address);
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
        : BackendException.denied(cause);
  }

  /** Returns a rate limit that asks for this pause, or for none in particular if it is zero. */
  public static BackendException rateLimit(String cause, Duration delay) {
    return delay.isZero()
        ? BackendException.rateLimited(cause)
        : BackendException.retryable(cause, delay);
  }
}
