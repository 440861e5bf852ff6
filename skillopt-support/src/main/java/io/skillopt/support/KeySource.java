package io.skillopt.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.BackendException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A file or a command that gives a backend its credential. Thread-safe. */
public final class KeySource {
  private static final int LONGEST = 16 * 1024;
  private static final int COMMAND_SECONDS = 60;

  /** A command may print a short-lived token, and a file may be rotated during a long night. */
  private static final Duration FRESH = Duration.ofMinutes(4);

  private final Context context;
  private final String origin;
  private final Optional<Path> file;
  private final String command;
  private String text = "";
  private Instant expiry = Instant.MIN;

  private KeySource(Context context, String origin, Optional<Path> file, String command) {
    this.context = context;
    this.origin = origin;
    this.file = file;
    this.command = command;
  }

  /** Returns the file if one is set, or else the command. */
  public static Optional<KeySource> of(
      Context context, Setting<Path> file, Setting<String> command) {
    return context
        .find(file)
        .map(path -> new KeySource(context, file.key() + " " + path, Optional.of(path), ""))
        .or(
            () ->
                context
                    .find(command)
                    .map(line -> new KeySource(context, command.key(), Optional.empty(), line)));
  }

  /** Returns the setting that names it, for messages. */
  public String origin() {
    return origin;
  }

  /** Returns what it gives, which is not blank and at most four minutes old. */
  public synchronized String text() throws BackendException, InterruptedException {
    Instant now = context.clock().instant();
    if (now.isAfter(expiry)) {
      byte[] bytes = file.isPresent() ? read(file.get()) : run();
      text = new String(bytes, UTF_8).replace("\uFEFF", "").strip();
      if (text.isEmpty() || bytes.length > LONGEST) {
        throw BackendException.fatal(
            origin + (text.isEmpty() ? " gave no key" : " gave too much for a key"));
      }
      expiry = now.plus(FRESH);
    }
    return text;
  }

  /**
   * Returns a hash of what it gives, or empty text if it fails, which a backend's check reports.
   */
  public String fingerprint() throws InterruptedException {
    try {
      return Hashes.sha256(text());
    } catch (BackendException e) {
      return "";
    }
  }

  /** Returns whether a text is one key, with no name, quotes or spaces. */
  public static boolean isKey(String text) {
    return text.matches("[!#-&(-~]+") && !text.matches("([A-Z][A-Z0-9]*|\\w+_\\w+)=[^=].*");
  }

  /**
   * Returns an error's text without a key that it repeats. A short key that is only a word or a
   * number, such as "ollama", is a placeholder and part of many messages, so it stays.
   */
  public static String hidden(String key, String text) {
    boolean real = key.length() >= 8 || key.matches("(?=.*\\d)(?=.*[A-Za-z]).{4,}");
    return real ? text.replace(key, "[REDACTED]") : text;
  }

  private byte[] read(Path path) throws BackendException {
    if (!Files.isRegularFile(path)) {
      throw BackendException.fatal(origin + " is not a file");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(LONGEST + 1);
    } catch (IOException e) {
      throw BackendException.fatal("cannot read " + origin + "; check its permissions");
    }
  }

  /** Runs in the home folder, so that a repository cannot supply the script. Shows no output. */
  private byte[] run() throws BackendException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                File.separatorChar == '/'
                    ? List.of("/bin/sh", "-c", command)
                    : List.of("cmd", "/c", command))
            .directory(context.home().toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(context.environment());
    try {
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        FutureTask<byte[]> output =
            new FutureTask<>(() -> process.getInputStream().readNBytes(LONGEST + 1));
        Thread reader = new Thread(output, "skillopt-key");
        reader.setDaemon(true);
        reader.start();
        byte[] printed = output.get(COMMAND_SECONDS, TimeUnit.SECONDS);
        if (printed.length <= LONGEST
            && process.waitFor(COMMAND_SECONDS, TimeUnit.SECONDS)
            && process.exitValue() != 0) {
          throw BackendException.fatal(
              origin
                  + " exited with status "
                  + process.exitValue()
                  + "; run it by hand to see why");
        }
        return printed;
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    } catch (TimeoutException e) {
      throw BackendException.fatal(
          origin + " did not finish in " + COMMAND_SECONDS + " s; it cannot ask for input");
    } catch (IOException | ExecutionException e) {
      throw BackendException.fatal("cannot run " + origin + ": " + e.getMessage());
    }
  }
}
