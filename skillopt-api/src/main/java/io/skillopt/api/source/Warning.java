package io.skillopt.api.source;

import java.nio.file.Path;

/** Something a source could not read. It quotes none of the content. */
public final class Warning {
  /** The code of a store that does not exist. Its file is where the source looked. */
  public static final String NO_STORE = "harvest.no-store";

  private final String code;
  private final Path file;
  private final String reason;

  private Warning(String code, Path file, String reason) {
    this.code = code;
    this.file = file;
    this.reason = reason;
  }

  /** Returns a warning with a stable code such as {@code notes.unknown-version}. */
  public static Warning of(String code, Path file, String reason) {
    return new Warning(code, file, reason);
  }

  /** Returns the stable code. */
  public String code() {
    return code;
  }

  /** Returns the file or folder concerned. */
  public Path file() {
    return file;
  }

  /** Returns the cause, for a person. */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return file + ": " + reason + " (" + code + ")";
  }
}
