package io.skillopt.langchain4j;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.exception.TimeoutException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.HttpFailures;
import java.util.Map;

/** Tells what to do about a chat model's exception, by the HTTP response behind it. */
final class ModelFailures {
  private static final int DEEPEST_CAUSE = 10;

  /** The status that each type stands for, where a provider's client keeps no response. */
  private static final Map<Class<?>, Integer> STATUSES =
      Map.of(
          InvalidRequestException.class, 400,
          AuthenticationException.class, 401,
          ModelNotFoundException.class, 404,
          TimeoutException.class, 408,
          RateLimitException.class, 429);

  private ModelFailures() {}

  static BackendException of(RuntimeException thrown) {
    String message = thrown.toString();
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (cause instanceof HttpException http) {
        return HttpFailures.ofClient(http.statusCode(), String.valueOf(http.getMessage()), message);
      }
      cause = cause.getCause();
    }
    if (thrown instanceof ContentFilteredException) {
      // With no HTTP error behind it, this stands for a reply, whose usage the client dropped.
      return BackendException.refused(message).paidFor(Reply.of(""));
    }
    for (Map.Entry<Class<?>, Integer> type : STATUSES.entrySet()) {
      if (type.getKey().isInstance(thrown)) {
        return HttpFailures.ofClient(type.getValue(), message, message);
      }
    }
    return thrown instanceof NonRetriableException
        ? BackendException.failed(message)
        : BackendException.retryable(message);
  }
}
