package io.skillopt.api.source;

import java.io.IOException;
import java.nio.file.Path;

/** Skips one file with a warning. Its reason quotes none of the content. */
public final class UnreadableSessionException extends IOException {
  private static final long serialVersionUID = 1L;

  /** The warning's code. */
  private final String code;

  /** Takes the code and the reason of the {@link Warning} that it becomes. */
  public UnreadableSessionException(String code, String reason) {
    super(reason);
    this.code = code;
  }

  /** Returns the warning about this file. */
  public Warning asWarning(Path file) {
    return Warning.of(code, file, String.valueOf(getMessage()));
  }
}
