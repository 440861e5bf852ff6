package io.skillopt.api;

import org.jspecify.annotations.Nullable;

/** A failure the user can act on. Its message names the cause and the fix, and holds no secret. */
public final class SkilloptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The stable code. */
  private final String code;

  /** The command's exit status. */
  private final int exitCode;

  private SkilloptException(String code, String message, int exitCode, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.exitCode = exitCode;
  }

  /** Returns a refusal of what was asked, such as a bad setting. A command exits 2. */
  public static SkilloptException refused(String code, String message) {
    return new SkilloptException(code, message, 2, null);
  }

  /** Returns a failure of work that was properly asked for. A command exits 1. */
  public static SkilloptException failed(String code, String message) {
    return new SkilloptException(code, message, 1, null);
  }

  /** Like {@link #failed(String, String)}, keeping the cause. */
  public static SkilloptException failed(String code, String message, Throwable cause) {
    return new SkilloptException(code, message, 1, cause);
  }

  /** Returns a stable snake_case code, the {@code error} key of JSON output. */
  public String code() {
    return code;
  }

  /** Returns the status a command exits with. */
  public int exitCode() {
    return exitCode;
  }
}
