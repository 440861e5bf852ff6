package io.skillopt.internal.domain;

import io.skillopt.api.redact.Redactor;
import io.skillopt.support.RealPaths;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * The project being served, and the plain means that any stage may need.
 *
 * @param warnings is told, after redaction, of what is wrong and does not stop the work
 * @param listener is told, after redaction, what is happening
 */
public record Workspace(
    Path project,
    Path home,
    Clock clock,
    Redactor redactor,
    Executor executor,
    Consumer<String> warnings,
    Consumer<String> listener) {
  public void warn(String message) {
    warnings.accept(redact(message));
  }

  public void progress(String message) {
    listener.accept(redact(message));
  }

  public String redact(String text) {
    return redactor.redact(text).text();
  }

  /** Returns at most {@code max} characters of a text, redacted before it is cut. */
  public String cut(String text, int max) {
    return redactor.redact(text).cut(max).text();
  }

  public Instant now() {
    return clock.instant();
  }

  /** Makes a user's path absolute: {@code ~} is the home, and the rest starts at the project. */
  public Path resolve(Path path) {
    return RealPaths.absolute(path, home, project);
  }
}
