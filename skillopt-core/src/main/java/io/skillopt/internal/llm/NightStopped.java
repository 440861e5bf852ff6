package io.skillopt.internal.llm;

import org.jspecify.annotations.Nullable;

/** Stops a night in good order. Stages let it pass. */
public final class NightStopped extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why the night stops. */
  public enum Cause {
    /** A cap on tokens, calls or minutes is reached. */
    CAP,
    /** The backend is dead. */
    BACKEND,
    /** A deferred backend waits for answers, or prompts were only to be shown. */
    WAITING
  }

  private final Cause why;

  public NightStopped(Cause why, String message) {
    this(why, message, null);
  }

  /** Also keeps what an embedder's own code threw. */
  public NightStopped(Cause why, String message, @Nullable Throwable thrown) {
    super(message, thrown, false, false);
    this.why = why;
  }

  public Cause why() {
    return why;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
