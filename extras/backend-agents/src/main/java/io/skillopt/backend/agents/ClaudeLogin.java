package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How Claude Code picks its endpoint and credential. The {@code env} of its settings comes before
 * the environment, a token in either comes before the stored login, and a cloud provider's switch
 * comes before them all.
 */
final class ClaudeLogin {
  private static final String BASE_URL = "ANTHROPIC_BASE_URL";
  private static final String API_KEY = "ANTHROPIC_API_KEY";
  private static final String GATEWAY_TOKEN = "ANTHROPIC_AUTH_TOKEN";
  private static final String SUBSCRIPTION_TOKEN = "CLAUDE_CODE_OAUTH_TOKEN";
  private static final String OWN_VARIABLES =
      "ANTHROPIC_.*|CLAUDE_CODE_((USE|OAUTH|CLIENT|CERT|API_KEY)_.*|SKIP_.*_AUTH)";

  /** A cloud provider: its switches, the variables that its SDK reads, and the one for a key. */
  private record Cloud(List<String> switches, String variables, List<String> key) {}

  private static final List<Cloud> CLOUDS =
      List.of(
          new Cloud(List.of("BEDROCK", "MANTLE"), "AWS_.*", List.of("AWS_BEARER_TOKEN_BEDROCK")),
          new Cloud(List.of("ANTHROPIC_AWS"), "AWS_.*", List.of()),
          new Cloud(List.of("VERTEX"), "(GOOGLE|GCLOUD|CLOUDSDK|CLOUD_ML|VERTEX)_.*", List.of()),
          new Cloud(
              List.of("FOUNDRY"),
              "AZURE_.*",
              List.of("ANTHROPIC_FOUNDRY_API_KEY", "ANTHROPIC_FOUNDRY_AUTH_TOKEN")));

  private final Context context;
  private final Path folder;
  private final JsonNode settings;
  private final Map<String, String> environment;

  ClaudeLogin(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    this.context = context;
    this.environment = environment;
    folder = Folders.named(context, "CLAUDE_CONFIG_DIR", ".claude");
    settings = Documents.config(Documents.JSON, folder.resolve("settings.json"));
  }

  Account account() {
    Optional<Cloud> cloud = cloud();
    boolean stored = !hasOtherCredential() && value(SUBSCRIPTION_TOKEN).isEmpty();
    return new Account(
        Account.named(OWN_VARIABLES + cloud.map(used -> "|" + used.variables()).orElse(""))
            .and(name -> !settings.path("env").has(name)),
        helper(),
        key -> cloud.map(Cloud::key).orElseGet(() -> keyVariables(key)),
        stored
            && Account.hasMacKeychain(context)
            && !Files.exists(folder.resolve(".credentials.json")));
  }

  /**
   * Refuses to send the user's login, stored or as a subscription token, to a gateway that only a
   * variable names. Schedulers and agents pass on such an address and drop its token, and Claude
   * Code would fall back without a word.
   *
   * @param method the {@code authMethod} that Claude Code reports, or empty text
   */
  void requireOwnTokenForGateway(String method) throws BackendException {
    boolean stored =
        method.equals("claude.ai") || (method.equals("api_key") && value(API_KEY).isEmpty());
    boolean subscription = !hasOtherCredential() && !value(SUBSCRIPTION_TOKEN).isEmpty();
    if ((stored || subscription) && usesGateway() && !settings.path("env").has(BASE_URL)) {
      throw BackendException.fatal(
          BASE_URL
              + " names a gateway but no token of its own is set, so Claude Code would send it your "
              + (subscription ? "subscription token" : "stored login")
              + "; give its token with "
              + GATEWAY_TOKEN
              + ", claude_key_file or claude_key_command, or, if the gateway is meant to get the login, set "
              + BASE_URL
              + " under env in "
              + folder.resolve("settings.json"));
    }
  }

  /** Returns whether something comes before both a subscription token and the stored login. */
  private boolean hasOtherCredential() {
    return cloud().isPresent()
        || !Stream.of(helper(), value(API_KEY), value(GATEWAY_TOKEN)).allMatch(String::isEmpty);
  }

  private Optional<Cloud> cloud() {
    return CLOUDS.stream()
        .filter(each -> each.switches().stream().anyMatch(this::isOn))
        .findFirst();
  }

  private String helper() {
    return settings.path("apiKeyHelper").asText();
  }

  private List<String> keyVariables(String key) {
    String taker =
        key.startsWith("sk-ant-api")
            ? API_KEY
            : usesGateway() && !key.startsWith("sk-ant-oat") ? GATEWAY_TOKEN : SUBSCRIPTION_TOKEN;
    return List.of(taker, API_KEY, GATEWAY_TOKEN, SUBSCRIPTION_TOKEN);
  }

  private boolean usesGateway() {
    return !value(BASE_URL).matches("|https://api\\.anthropic\\.com(/.*)?");
  }

  private boolean isOn(String cloud) {
    return value("CLAUDE_CODE_USE_" + cloud).matches("(?i)1|true|yes|on");
  }

  private String value(String name) {
    return settings.path("env").path(name).asText(environment.getOrDefault(name, "")).strip();
  }
}
