package io.skillopt.spring;

import io.skillopt.api.backend.BackendException;
import io.skillopt.support.HttpFailures;
import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells what to do about a chat model's exception. Spring AI's providers share no exception types,
 * but their messages begin with the HTTP status.
 */
final class ModelFailures {
  private static final Pattern STATUS = Pattern.compile("(?:HTTP )?([45]\\d\\d)\\b");
  private static final int DEEPEST_CAUSE = 10;

  private ModelFailures() {}

  static BackendException of(RuntimeException thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      Matcher status = STATUS.matcher(String.valueOf(cause.getMessage()));
      if (status.lookingAt()) {
        return HttpFailures.ofClient(
            Integer.parseInt(status.group(1)), cause.toString(), cause.toString());
      }
      if (cause instanceof SocketTimeoutException
          || cause instanceof HttpTimeoutException
          || cause instanceof TimeoutException) {
        return BackendException.timedOut(thrown.toString());
      }
      cause = cause.getCause();
    }
    return BackendException.retryable(thrown.toString());
  }
}
