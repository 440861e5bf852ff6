package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.BackendException;
import io.skillopt.support.KeySource;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The environment that carries a CLI's endpoint and credential: the user's own, and on top of it
 * what the backend's key file or command gives. That is a key alone, or {@code NAME=value} lines.
 */
final class Credentials {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:export )?([A-Za-z_]\\w*)=([\"']?)(.+)\\2");
  private static final Pattern VARIABLE_IN_CONFIG =
      Pattern.compile("\\b([A-Z][A-Z0-9]{2,}|\\w+_\\w+)\\b");
  private static final Predicate<String> PROXY = Account.named("(?i)(https?|all)_proxy");
  private static final Predicate<String> SECRET =
      Account.named("(.*_)?(KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE|HEADERS|CONTENT)(_.*)?");
  private static final Predicate<String> PLAIN =
      Account.named(
          "(.*_)?(URL|URI|ENDPOINT|HOST|PORT|REGION|MODEL|FILE|DIR|PATH|HOME|USER|COMMAND|MS)");

  private final AgentProvider provider;
  private final Context context;
  private final Optional<KeySource> source;

  Credentials(AgentProvider provider, Context context) {
    this.provider = provider;
    this.context = context;
    source = KeySource.of(context, provider.keyFile, provider.keyCommand);
  }

  Map<String, String> environment() throws BackendException, IOException, InterruptedException {
    return with(supplied());
  }

  /** Returns the secrets that the CLI is given, which its errors may repeat. */
  static List<String> secretsIn(Map<String, String> environment) {
    return environment.entrySet().stream()
        .filter(variable -> isSecret(variable.getKey(), variable.getValue(), false))
        .map(Map.Entry::getValue)
        .toList();
  }

  Access access() throws BackendException, IOException, InterruptedException {
    String fingerprint = source.isPresent() ? source.get().fingerprint() : "";
    Map<String, String> supplied = fingerprint.isEmpty() ? Map.of() : supplied();
    Account account = provider.agent().account(context, with(supplied));
    Set<String> inConfig =
        VARIABLE_IN_CONFIG
            .matcher(account.config())
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    List<String> variables = new ArrayList<>();
    List<String> secrets = new ArrayList<>();
    for (String name : new TreeSet<>(context.environment().keySet())) {
      String value = context.variable(name).orElse("");
      boolean read = account.variables().or(PROXY).test(name) || inConfig.contains(name);
      if (read && !value.isEmpty() && !supplied.containsKey(name)) {
        (isSecret(name, value, inConfig.contains(name)) ? secrets : variables).add(name);
      }
    }
    if (account.keychain() && secrets.isEmpty() && source.isEmpty()) {
      secrets.add("the system's keychain");
    }
    return Access.none()
        .withVariables(variables)
        .withSessionSecrets(secrets)
        .withFingerprint(fingerprint)
        .withAdvice(
            "Supply the credential with "
                + provider.keyFile.key()
                + " or "
                + provider.keyCommand.key()
                + ", as a flag or in ~/.skillopt-sleep/config.json: one NAME=value line for each variable"
                + (account.keyVariables().apply("").isEmpty() ? "." : ", or a token alone."));
  }

  /** A variable that a config names may hold a key whatever it is called. */
  private static boolean isSecret(String name, String value, boolean inConfig) {
    File file = new File(value);
    return (inConfig || SECRET.test(name))
        && !PLAIN.test(name)
        && !(file.isAbsolute() && file.exists());
  }

  private Map<String, String> with(Map<String, String> supplied) {
    Map<String, String> environment = new HashMap<>(context.environment());
    supplied.forEach(
        (name, value) -> environment.compute(name, (key, old) -> value.isEmpty() ? null : value));
    return environment;
  }

  /** Returns the variables to set, with empty text for those to unset. */
  private Map<String, String> supplied()
      throws BackendException, IOException, InterruptedException {
    Map<String, String> supplied = new HashMap<>();
    if (source.isEmpty()) {
      return supplied;
    }
    String text = source.get().text();
    if (KeySource.isKey(text)) {
      List<String> names =
          provider.agent().account(context, context.environment()).keyVariables().apply(text);
      if (names.isEmpty()) {
        throw malformed(
            "NAME=value lines, as " + provider.title + " has a variable for each provider");
      }
      names.forEach(name -> supplied.put(name, ""));
      supplied.put(names.get(0), text);
      return supplied;
    }
    for (String line : text.lines().map(String::strip).toList()) {
      Matcher assignment = ASSIGNMENT.matcher(line);
      if (assignment.matches() && line.indexOf('\0') < 0) {
        supplied.put(assignment.group(1), assignment.group(3));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw malformed("a token alone, or NAME=value lines");
      }
    }
    return supplied;
  }

  private BackendException malformed(String wanted) {
    return BackendException.fatal(source.orElseThrow().origin() + " must give " + wanted);
  }
}
