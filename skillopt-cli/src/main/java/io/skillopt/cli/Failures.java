package io.skillopt.cli;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Turns whatever ended a command into a code and one redacted message. */
final class Failures {
  private Failures() {}

  /** Returns a result whose data is {@code ok}, {@code error} and {@code message}. */
  static Result of(Throwable thrown, Redactor redactor) {
    SkilloptException failure = explain(thrown);
    String message = redactor.redact(String.valueOf(failure.getMessage())).text();
    return Result.of(Json.object("ok", false, "error", failure.code(), "message", message), message)
        .withExitCode(failure.exitCode());
  }

  private static SkilloptException explain(Throwable thrown) {
    if (thrown instanceof SkilloptException failure) {
      return failure;
    }
    if (thrown instanceof UncheckedIOException wrapper && wrapper.getCause() != null) {
      return explain(wrapper.getCause());
    }
    if (thrown instanceof IOException failure) {
      return SkilloptException.failed("io_error", describe(failure));
    }
    if (thrown instanceof InterruptedException) {
      return SkilloptException.failed("interrupted", "interrupted before the work was done");
    }
    if (thrown instanceof InvalidPathException failure) {
      return SkilloptException.refused(
          "invalid_argument", "not a usable path: " + failure.getMessage());
    }
    if (thrown instanceof OutOfMemoryError) {
      return SkilloptException.failed(
          "out_of_memory", "out of memory; allow more with SKILLOPT_JAVA_OPTS=-Xmx4g");
    }
    return SkilloptException.failed(
        "internal_error", "unexpected " + thrown + "; SKILLOPT_DEBUG=1 shows where it happened");
  }

  /** The JDK's file exceptions give a bare path as their message. */
  private static String describe(IOException failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder: " + message;
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied: " + message;
    }
    if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
      return "a file is in the way: " + message;
    }
    return message;
  }
}
