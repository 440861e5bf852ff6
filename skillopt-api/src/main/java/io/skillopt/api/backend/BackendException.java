package io.skillopt.api.backend;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that gave no answer. It is never scored. */
public final class BackendException extends Exception {
  private static final long serialVersionUID = 1L;

  private enum Kind {
    RETRYABLE,
    RATE_LIMITED,
    TIMED_OUT,
    FAILED,
    REFUSED,
    DENIED,
    FATAL,
    PENDING
  }

  /** What the host should do. */
  private final Kind kind;

  /** The pause that the server asked for. */
  private final Duration retryAfter;

  private transient @Nullable Reply paid;

  private BackendException(Kind kind, String message, Duration retryAfter) {
    super(message);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  /** Returns a failure that another try may not meet, such as an overload. */
  public static BackendException retryable(String message) {
    return retryable(message, Duration.ZERO);
  }

  /**
   * Returns a rate limit: all calls to this backend pause for the given time, if it is not zero.
   */
  public static BackendException retryable(String message, Duration retryAfter) {
    return new BackendException(
        retryAfter.isZero() ? Kind.RETRYABLE : Kind.RATE_LIMITED, message, retryAfter);
  }

  /** Returns a rate limit of unknown length: the host waits longer and longer, for some minutes. */
  public static BackendException rateLimited(String message) {
    return new BackendException(Kind.RATE_LIMITED, message, Duration.ZERO);
  }

  /**
   * Returns a call that was sent and never answered. It is retried, and counts as fully paid for.
   */
  public static BackendException timedOut(String message) {
    return new BackendException(Kind.TIMED_OUT, message, Duration.ZERO);
  }

  /**
   * Returns a request that would fail every time, as when a filter refuses it. It is not sent
   * again.
   */
  public static BackendException refused(String message) {
    return new BackendException(Kind.REFUSED, message, Duration.ZERO);
  }

  /**
   * Returns a failure whose cause may lie in this request's text, or else in a key or a setting, as
   * with HTTP 400 and 403. The host finds out which by sending a harmless request of the same form.
   */
  public static BackendException denied(String message) {
    return new BackendException(Kind.DENIED, message, Duration.ZERO);
  }

  /** Returns a failure of this request alone, which is asked again on a later night. */
  public static BackendException failed(String message) {
    return new BackendException(Kind.FAILED, message, Duration.ZERO);
  }

  /** Returns a failure that every call will meet, such as a bad key or a spent quota. */
  public static BackendException fatal(String message) {
    return new BackendException(Kind.FATAL, message, Duration.ZERO);
  }

  /** Keeps what caused it, which an embedder finds again as the cause of a failed night. */
  public BackendException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  /**
   * Notes that the model had run, and gave this much. The call counts as the reply's usage or, if
   * that has none, as all that was reserved. The reply's text is not used.
   */
  public BackendException paidFor(Reply unusable) {
    paid = unusable;
    return this;
  }

  /** Returns a {@link DeferredBackend}'s sign that the answer is not there yet. */
  public static BackendException pending() {
    return pending("waiting for an answer");
  }

  /** Like {@link #pending()}, with a message that says where to answer. */
  public static BackendException pending(String message) {
    return new BackendException(Kind.PENDING, message, Duration.ZERO);
  }

  /** Returns whether another try may help. */
  public boolean isRetryable() {
    return kind == Kind.RETRYABLE || isRateLimited() || isTimedOut();
  }

  /** Returns whether the server asks all calls to slow down. */
  public boolean isRateLimited() {
    return kind == Kind.RATE_LIMITED;
  }

  /** Returns whether the server may have done, and billed, the work. */
  public boolean isTimedOut() {
    return kind == Kind.TIMED_OUT;
  }

  /** Returns whether this same request would always fail. */
  public boolean isRefused() {
    return kind == Kind.REFUSED;
  }

  /** Returns whether it is yet unknown if this request alone fails, or every call. */
  public boolean isDenied() {
    return kind == Kind.DENIED;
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

  /** Returns what the model gave before the call failed, if it is known to have run. */
  public Optional<Reply> paid() {
    return Optional.ofNullable(paid);
  }
}
