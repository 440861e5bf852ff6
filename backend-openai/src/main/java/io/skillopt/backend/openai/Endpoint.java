package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Where requests go. An address comes with the variables that may hold its key, so that the key of
 * one service is not sent to another.
 *
 * @param base the address without {@code /chat/completions}
 * @param azure whether it takes Azure's paths and headers
 * @param setting the setting that named it
 * @param keyVariables the variables that may hold its key, in order
 * @param defaultModel the model to ask for when the user names none, or empty
 */
record Endpoint(
    URI base,
    boolean azure,
    Setting<String> setting,
    List<String> keyVariables,
    String defaultModel) {
  static final String AZURE_TOKEN = "AZURE_OPENAI_AD_TOKEN";

  private static final String OPENAI_KEY = "OPENAI_API_KEY";
  private static final String AZURE_KEY = "AZURE_OPENAI_API_KEY";
  private static final String OPENAI_HOST = "api.openai.com";
  private static final String DEFAULT_MODEL = "gpt-5.5";
  private static final String CHAT = "/chat/completions";
  private static final Set<String> COMPATIBLE_MODES =
      Set.of("openai_compatible", "compat", "openai");

  static Endpoint forOpenAi(Context context) {
    Optional<String> address = context.find(Options.BASE_URL);
    if (address.isEmpty()
        && isCompatibleMode(context)
        && context.find(Options.AZURE_ENDPOINT).isPresent()) {
      return forAzure(context);
    }
    URI base = parse(Options.BASE_URL, address.orElse("https://" + OPENAI_HOST + "/v1"));
    boolean azure = isAzureHost(base);
    return new Endpoint(
        base,
        azure,
        Options.BASE_URL,
        azure ? List.of(AZURE_KEY, AZURE_TOKEN, OPENAI_KEY) : List.of(OPENAI_KEY),
        azure || OPENAI_HOST.equals(base.getHost()) ? DEFAULT_MODEL : "");
  }

  static Endpoint forAzure(Context context) {
    Optional<String> address = context.find(Options.AZURE_ENDPOINT);
    if (address.isPresent()) {
      // The peer takes a list of resources to rotate over. The first one serves.
      URI base = parse(Options.AZURE_ENDPOINT, address.get().split(",", -1)[0]);
      return new Endpoint(
          base,
          !isCompatibleMode(context),
          Options.AZURE_ENDPOINT,
          List.of(AZURE_KEY, AZURE_TOKEN),
          DEFAULT_MODEL);
    }
    if (context.find(Options.BASE_URL).isEmpty()) {
      throw SkilloptException.refused(
          "invalid_config",
          "the azure_openai backend has no address: set AZURE_OPENAI_ENDPOINT, azure_endpoint or base_url");
    }
    Endpoint plain = forOpenAi(context);
    return plain.azure
        ? plain
        : new Endpoint(
            plain.base, false, plain.setting, List.of(OPENAI_KEY, AZURE_KEY), plain.defaultModel);
  }

  URI chatCompletions(String model, String apiVersion) {
    String path = base.getRawPath();
    String query = Objects.toString(base.getRawQuery(), "");
    if (azure && !path.endsWith("/v1")) {
      if (!path.contains("/deployments/")) {
        path += (path.endsWith("/openai") ? "" : "/openai") + "/deployments/" + encode(model);
      }
      if (!query.contains("api-version=")) {
        query += (query.isEmpty() ? "" : "&") + "api-version=" + encode(apiVersion);
      }
    }
    return URI.create(origin() + path + CHAT + (query.isEmpty() ? "" : "?" + query));
  }

  /** Returns the address for messages, without a query, which may hold a secret. */
  String shown() {
    return origin() + base.getRawPath();
  }

  boolean isEncrypted() {
    return base.getScheme().equalsIgnoreCase("https");
  }

  /** Goes by the address as written: a name that merely resolves to this machine does not count. */
  boolean isLoopback() {
    return host().matches("localhost|\\[::1]|127(\\.\\d{1,3}){3}");
  }

  /** A server on this machine, or on plain HTTP, is usually one that the user runs with no key. */
  boolean needsKey() {
    return azure || (isEncrypted() && !isLoopback());
  }

  /** OpenAI's reasoning models refuse max_tokens; Ollama silently ignores its successor. */
  boolean prefersCompletionTokens() {
    return azure || isAzureHost(base) || host().equals(OPENAI_HOST);
  }

  /** URI gives no host for a name with an underscore, as containers often have. */
  String host() {
    return base.getRawAuthority().replaceFirst(":\\d*$", "").toLowerCase(Locale.ROOT);
  }

  private String origin() {
    return base.getScheme() + "://" + base.getRawAuthority();
  }

  private static boolean isCompatibleMode(Context context) {
    return COMPATIBLE_MODES.contains(
        context.find(Options.AZURE_AUTH_MODE).orElse("").strip().toLowerCase(Locale.ROOT));
  }

  private static boolean isAzureHost(URI base) {
    String host = Objects.toString(base.getHost(), "").toLowerCase(Locale.ROOT);
    return host.endsWith(".openai.azure.com")
        || host.endsWith(".cognitiveservices.azure.com")
        || host.endsWith(".services.ai.azure.com");
  }

  private static URI parse(Setting<String> setting, String address) {
    try {
      URI uri = new URI(address.strip().replaceFirst("(" + CHAT + ")?/*(?=\\?|$)", ""));
      String scheme = Objects.toString(uri.getScheme(), "");
      String authority = Objects.toString(uri.getRawAuthority(), "");
      if (authority.contains("@")) {
        throw SkilloptException.refused(
            "invalid_config",
            setting.key()
                + " holds a user name or password; give the key with api_key_file instead");
      }
      if (scheme.matches("(?i)https?")
          && authority.matches("([\\w.-]+|\\[.+])(:\\d{1,5})?")
          && uri.getPort() <= 0xFFFF) {
        return uri;
      }
      throw notAnAddress(setting);
    } catch (URISyntaxException e) {
      throw notAnAddress(setting);
    }
  }

  private static SkilloptException notAnAddress(Setting<String> setting) {
    return SkilloptException.refused(
        "invalid_config",
        setting.key()
            + " (or "
            + setting.environmentVariables().get(0)
            + ") must be an address that starts with http:// or https://, such as http://localhost:11434/v1");
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
