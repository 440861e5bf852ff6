package io.skillopt.backend.openai;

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

/** Finds an endpoint's key: in a file, from a command, or in a variable, in that order. */
final class Credentials {
  private static final int LONGEST_KEY = 16 * 1024;
  private static final int COMMAND_SECONDS = 60;

  /** A command may print a short-lived token, and a file may be rotated during a long night. */
  private static final Duration FRESH = Duration.ofMinutes(4);

  /** A secret and where it was found. */
  record Key(String secret, String origin) {
    /** Returns whether it is a Microsoft Entra token, which Azure takes in another header. */
    boolean isToken() {
      return origin.equals(Endpoint.AZURE_TOKEN)
          || (secret.startsWith("eyJ") && secret.contains("."));
    }

    @Override
    public String toString() {
      return "the key from " + origin;
    }
  }

  private final Context context;
  private final Endpoint endpoint;
  private Optional<Key> key = Optional.empty();
  private Instant expiry = Instant.MIN;

  Credentials(Context context, Endpoint endpoint) {
    this.context = context;
    this.endpoint = endpoint;
  }

  /** Returns the key, or empty for a server that may need none. */
  synchronized Optional<Key> key() throws BackendException, InterruptedException {
    Instant now = context.clock().instant();
    if (now.isAfter(expiry)) {
      key = checked(find());
      expiry = now.plus(FRESH);
    }
    return key;
  }

  String howToGiveOne() {
    return "set " + endpoint.keyVariables().get(0) + ", api_key_file or api_key_command";
  }

  private Optional<Key> checked(Optional<Key> found) throws BackendException {
    if (found.isEmpty() && endpoint.needsKey()) {
      throw BackendException.fatal("no API key for " + endpoint.shown() + ": " + howToGiveOne());
    }
    if (found.isPresent()
        && !endpoint.isEncrypted()
        && !endpoint.isLoopback()
        && !context.get(Options.ALLOW_HTTP)) {
      throw BackendException.fatal(
          found.get()
              + " would cross the network unencrypted to "
              + endpoint.shown()
              + "; use https, give no key, or set allow_insecure_http");
    }
    return found;
  }

  private Optional<Key> find() throws BackendException, InterruptedException {
    boolean ownFile =
        endpoint.setting().equals(Options.AZURE_ENDPOINT)
            && context.find(Options.AZURE_KEY_FILE).isPresent();
    Setting<Path> fileSetting = ownFile ? Options.AZURE_KEY_FILE : Options.KEY_FILE;
    Optional<Path> file = context.find(fileSetting);
    if (file.isPresent()) {
      return Optional.of(read(file.get(), fileSetting.key() + " " + file.get()));
    }
    Optional<String> command = context.find(Options.KEY_COMMAND);
    if (command.isPresent()) {
      return Optional.of(run(command.get()));
    }
    for (String name : endpoint.keyVariables()) {
      Optional<String> value = context.variable(name);
      if (value.isPresent()) {
        return Optional.of(parse(value.get(), name));
      }
    }
    return Optional.empty();
  }

  private static Key read(Path file, String origin) throws BackendException {
    if (!Files.isRegularFile(file)) {
      throw BackendException.fatal(origin + " is not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parse(new String(in.readNBytes(LONGEST_KEY + 1), UTF_8), origin);
    } catch (IOException e) {
      throw BackendException.fatal("cannot read " + origin + "; check its permissions");
    }
  }

  /** Runs in the home folder, so that a repository cannot supply the script. Shows no output. */
  private Key run(String command) throws BackendException, InterruptedException {
    String origin = Options.KEY_COMMAND.key();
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
            new FutureTask<>(() -> process.getInputStream().readNBytes(LONGEST_KEY + 1));
        Transport.daemon(output).start();
        byte[] printed = output.get(COMMAND_SECONDS, TimeUnit.SECONDS);
        if (printed.length <= LONGEST_KEY
            && process.waitFor(COMMAND_SECONDS, TimeUnit.SECONDS)
            && process.exitValue() != 0) {
          throw BackendException.fatal(
              origin
                  + " exited with status "
                  + process.exitValue()
                  + "; run it by hand to see why");
        }
        return parse(new String(printed, UTF_8), origin);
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

  private static Key parse(String text, String origin) throws BackendException {
    String secret = text.replace("\uFEFF", "").strip();
    if (secret.isEmpty()) {
      throw BackendException.fatal(origin + " gave no key");
    }
    if (secret.length() > LONGEST_KEY
        || !secret.matches("[!#-&(-~]+")
        || secret.matches("[A-Z_]+_KEY=.+")) {
      throw BackendException.fatal(
          origin + " must give the key alone: one line of UTF-8 with no name, quotes or spaces");
    }
    return new Key(secret, origin);
  }
}
