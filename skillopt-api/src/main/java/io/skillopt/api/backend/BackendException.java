package io.skillopt.api.backend;

import java.time.Duration;

/** A call that gave no answer. It is never scored. */
public final class BackendException extends Exception {
  private static final long serialVersionUID = 1L;

  private enum Kind {
    RETRYABLE,
    FAILED,
    FATAL,
    PENDING
  }

  /** What the host should do. */
  private final Kind kind;

  /** The pause that the server asked for. */
  private final Duration retryAfter;

  private BackendException(Kind kind, String message, Duration retryAfter) {
    super(message);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  /** Returns a failure that another try may not meet, such as a timeout or an overload. */
  public static BackendException retryable(String message) {
    return retryable(message, Duration.ZERO);
  }

  /** Returns a rate limit: all calls to this backend pause for the given time. */
  public static BackendException retryable(String message, Duration retryAfter) {
    return new BackendException(Kind.RETRYABLE, message, retryAfter);
  }

  /** Returns a failure of this request alone, such as a prompt that is too long. */
  public static BackendException failed(String message) {
    return new BackendException(Kind.FAILED, message, Duration.ZERO);
  }

  /** Returns a failure that every call will meet, such as a bad key or a spent quota. */
  public static BackendException fatal(String message) {
    return new BackendException(Kind.FATAL, message, Duration.ZERO);
  }

  /** Returns a {@link DeferredBackend}'s sign that the answer is not there yet. */
  public static BackendException pending() {
    return new BackendException(Kind.PENDING, "waiting for an answer", Duration.ZERO);
  }

  /** Returns whether another try may help. */
  public boolean isRetryable() {
    return kind == Kind.RETRYABLE;
  }

  /** Returns whether every call will fail. */
  public boolean isFatal() {
    return kind == Kind.FATAL;
  }

  /** Returns whether the answer is still to come. */
  public boolean isPending() {
    return kind == Kind.PENDING;
  }

  /** Returns the pause that the server asked for, or zero. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
