package io.skillopt.backend.openai;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.BackendException;
import io.skillopt.support.KeySource;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds an endpoint's key: in a file, from a command, or in a variable, in that order. */
final class Credentials {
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
  private final Setting<Path> keyFile;
  private final Setting<String> keyCommand;
  private final Optional<KeySource> source;

  Credentials(Context context, Endpoint endpoint) {
    this.context = context;
    this.endpoint = endpoint;
    boolean own =
        endpoint.setting().equals(Options.AZURE_ENDPOINT)
            && (KeySource.of(context, Options.AZURE_KEY_FILE, Options.AZURE_KEY_COMMAND).isPresent()
                || callsBaseUrlToo(context));
    keyFile = own ? Options.AZURE_KEY_FILE : Options.KEY_FILE;
    keyCommand = own ? Options.AZURE_KEY_COMMAND : Options.KEY_COMMAND;
    source = KeySource.of(context, keyFile, keyCommand);
  }

  /** When a night calls both addresses, the common key is for base_url and never goes to Azure. */
  private static boolean callsBaseUrlToo(Context context) {
    return Stream.of("target_backend", "optimizer_backend")
            .flatMap(role -> text(context, role).or(() -> text(context, "backend")).stream())
            .anyMatch(name -> name.strip().equalsIgnoreCase("openai"))
        && Endpoint.forOpenAi(context).setting().equals(Options.BASE_URL);
  }

  private static Optional<String> text(Context context, String hostsSetting) {
    return context.find(Setting.text(hostsSetting, ""));
  }

  /** Returns the key, or empty for a server that may need none. */
  Optional<Key> key() throws BackendException, InterruptedException {
    Optional<Key> found = find();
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

  Access access() throws InterruptedException {
    Access access =
        Access.none()
            .withAdvice(
                "Supply the key with "
                    + keyFile.key()
                    + " or "
                    + keyCommand.key()
                    + ", as a flag or in ~/.skillopt-sleep/config.json.");
    return source.isPresent()
        ? access.withFingerprint(source.get().fingerprint())
        : access.withSessionSecrets(variable().stream().toList());
  }

  String howToGiveOne() {
    return "set "
        + endpoint.keyVariables().get(0)
        + ", "
        + keyFile.key()
        + " or "
        + keyCommand.key();
  }

  private Optional<Key> find() throws BackendException, InterruptedException {
    if (source.isPresent()) {
      return Optional.of(parse(source.get().text(), source.get().origin()));
    }
    Optional<String> name = variable();
    return name.isEmpty()
        ? Optional.empty()
        : Optional.of(parse(context.variable(name.get()).orElseThrow(), name.get()));
  }

  private Optional<String> variable() {
    return endpoint.keyVariables().stream()
        .filter(name -> context.variable(name).isPresent())
        .findFirst();
  }

  private static Key parse(String text, String origin) throws BackendException {
    String secret = text.replace("\uFEFF", "").strip();
    if (!KeySource.isKey(secret)) {
      throw BackendException.fatal(
          origin + " must give the key alone: one line of UTF-8 with no name, quotes or spaces");
    }
    return new Key(secret, origin);
  }
}
