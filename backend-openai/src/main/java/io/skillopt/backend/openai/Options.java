package io.skillopt.backend.openai;

import io.skillopt.api.Setting;
import java.nio.file.Path;
import java.util.List;

/** The settings of both backends. A project's config may set none of them. */
final class Options {
  static final Setting<String> BASE_URL =
      Setting.text("base_url", "The Chat Completions server, such as http://localhost:11434/v1.")
          .fromEnvironment("OPENAI_BASE_URL");
  static final Setting<Path> KEY_FILE =
      Setting.path("api_key_file", "A file that holds the API key.");
  static final Setting<String> KEY_COMMAND =
      Setting.text("api_key_command", "A shell command that prints the API key or a bearer token.");
  static final Setting<Boolean> ALLOW_HTTP =
      Setting.flag("allow_insecure_http", "Send the key over plain HTTP to another machine.");
  static final Setting<Integer> TIMEOUT =
      Setting.integer("timeout_seconds", "The longest that one model call may take.", 1)
          .withDefault(240);
  static final Setting<String> EXTRA_BODY =
      Setting.text("chat_extra_body", "A JSON object to add to each Chat Completions request.")
          .fromEnvironment("SKILLOPT_SLEEP_CHAT_EXTRA_BODY");
  static final Setting<String> AZURE_ENDPOINT =
      Setting.text("azure_endpoint", "The Azure resource, such as https://NAME.openai.azure.com.")
          .fromEnvironment("AZURE_OPENAI_ENDPOINT");
  static final Setting<String> AZURE_AUTH_MODE =
      Setting.text(
              "azure_auth_mode",
              "openai_compatible if azure_endpoint is a plain Chat Completions server.")
          .fromEnvironment("AZURE_OPENAI_AUTH_MODE");
  static final Setting<String> AZURE_API_VERSION =
      Setting.text("azure_api_version", "The api-version sent to an Azure deployment.")
          .withDefault("2024-12-01-preview")
          .fromEnvironment("AZURE_OPENAI_API_VERSION");
  static final Setting<Path> AZURE_KEY_FILE =
      Setting.path(
          "azure_api_key_file",
          "A key file for azure_endpoint alone, when base_url has another key.");
  static final Setting<String> AZURE_KEY_COMMAND =
      Setting.text(
          "azure_api_key_command",
          "A shell command that prints a key or token for azure_endpoint alone.");

  static final List<Setting<?>> ALL =
      List.of(
          BASE_URL,
          KEY_FILE,
          KEY_COMMAND,
          ALLOW_HTTP,
          TIMEOUT,
          EXTRA_BODY,
          AZURE_ENDPOINT,
          AZURE_AUTH_MODE,
          AZURE_API_VERSION,
          AZURE_KEY_FILE,
          AZURE_KEY_COMMAND);

  private Options() {}
}
