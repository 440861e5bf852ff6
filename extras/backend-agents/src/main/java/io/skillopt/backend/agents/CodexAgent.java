package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Codex. No switch turns its tools off, and its home's AGENTS.md is always sent. So it gets a
 * private home with a link to the login, a config that keeps only the user's choice of model and
 * provider, and a model catalog from which the tools are struck.
 */
final class CodexAgent implements Agent {
  private static final TomlMapper TOML = new TomlMapper();

  /** With --strict-config, a version that does not know one of the keys below refuses to run. */
  private static final List<String> ARGUMENTS =
      List.of(
          "exec",
          "--json",
          "--ephemeral",
          "--skip-git-repo-check",
          "--ignore-rules",
          "--strict-config",
          "--sandbox",
          "read-only");

  private static final String ISOLATION =
      """
      approval_policy = "never"
      web_search = "disabled"
      project_doc_max_bytes = 0
      include_environment_context = false
      include_permissions_instructions = false
      check_for_update_on_startup = false
      agents.enabled = false
      analytics.enabled = false
      skills.include_instructions = false
      skills.bundled.enabled = false
      tools.experimental_request_user_input.enabled = false
      """;
  private static final List<String> FEATURES =
      List.of(
          "shell_tool",
          "unified_exec",
          "view_image",
          "image_generation",
          "multi_agent",
          "goals",
          "hooks",
          "memories",
          "plugins",
          "apps",
          "sleep_tool",
          "tool_suggest",
          "shell_snapshot",
          "unbounded_connection_retries",
          "browser_use",
          "computer_use",
          "daemon_auto_start");
  private static final List<String> KEPT =
      List.of(
          "model",
          "model_provider",
          "model_providers",
          "model_reasoning_effort",
          "model_verbosity",
          "model_context_window",
          "service_tier",
          "openai_base_url",
          "chatgpt_base_url",
          "forced_login_method",
          "forced_chatgpt_workspace_id");
  private static final Set<String> HARMLESS_ITEMS =
      Set.of("agent_message", "reasoning", "error", "todo_list");

  private static final List<String> KEY_VARIABLES = List.of("CODEX_API_KEY", "CODEX_ACCESS_TOKEN");

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    program.requireFlags(ARGUMENTS, "exec", "--help");
    Set<String> features =
        program
            .inspect("features", "list")
            .out()
            .lines()
            .map(line -> line.split("\\s", 2)[0])
            .collect(Collectors.toSet());
    program.require(List.of("shell_tool", "unified_exec"), features);

    Path home = home(program.context());
    ObjectNode config = modelChoice(home);
    Path login = home.resolve("auth.json");
    if (!Files.exists(login)
        && Collections.disjoint(program.credentials().environment().keySet(), KEY_VARIABLES)
        && !config.has("model_provider")
        && !config.has("openai_base_url")) {
      throw BackendException.fatal(
          "Codex has no login in "
              + login
              + "; run `codex login` with cli_auth_credentials_store = \"file\", or set CODEX_API_KEY");
    }
    config.setAll((ObjectNode) TOML.readTree(ISOLATION));
    FEATURES.stream()
        .filter(features::contains)
        .forEach(feature -> config.withObjectProperty("features").put(feature, false));
    config.put(
        "model_instructions_file",
        Files.writeString(program.scratch().resolve("system.md"), SYSTEM_PROMPT).toString());
    config.put(
        "model_catalog_json",
        Files.writeString(program.scratch().resolve("catalog.json"), catalog(program)).toString());
    return (launch, question) -> ask(launch, question, login, config);
  }

  @Override
  public Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    ObjectNode config = modelChoice(home(context));
    String name = config.path("model_provider").asText();
    JsonNode provider = config.path("model_providers").path(name);
    return new Account(
        Account.named(
            "CODEX_(API_KEY|ACCESS_TOKEN|CA_CERTIFICATE|OSS_.*)|OPENAI_(ORGANIZATION|PROJECT)"
                + (name.contains("bedrock") ? "|AWS_.*" : "")),
        provider.toString(),
        key -> provider.has("env_key") ? List.of(provider.path("env_key").asText()) : KEY_VARIABLES,
        false);
  }

  @Override
  public List<String> loginQuestion() {
    return List.of("login", "status");
  }

  private static Path home(Context context) {
    return Folders.named(context, "CODEX_HOME", ".codex");
  }

  private static ObjectNode modelChoice(Path home) throws BackendException, IOException {
    ObjectNode user = Documents.config(TOML, home.resolve("config.toml"));
    if (user.path("profiles").path(user.path("profile").asText()) instanceof ObjectNode profile) {
      user.setAll(profile);
    }
    return user.retain(KEPT);
  }

  private static String catalog(Program program)
      throws BackendException, IOException, InterruptedException {
    JsonNode catalog =
        Documents.JSON.readTree(program.inspect("debug", "models", "--bundled").out());
    for (JsonNode entry : catalog.path("models")) {
      if (entry instanceof ObjectNode model) {
        model
            .putNull("tool_mode")
            .putNull("apply_patch_tool_type")
            .put("supports_search_tool", false);
        model.putArray("experimental_supported_tools");
      }
    }
    return catalog.toString();
  }

  private static Reply ask(Launch launch, Question question, Path login, ObjectNode config)
      throws BackendException, IOException, InterruptedException {
    launch.usePrivateHome();
    launch.link("home/.codex/auth.json", login);
    launch.write("home/.codex/config.toml", TOML.writeValueAsString(config));
    launch.set("CODEX_HOME", launch.file("home/.codex")).arguments(ARGUMENTS);
    question.model().ifPresent(model -> launch.option("--model", model));
    Output output = launch.arguments(List.of("-")).run(question);

    List<JsonNode> items =
        Documents.ofType(output.events(), "item.completed").stream()
            .map(event -> event.path("item"))
            .toList();
    if (items.stream().anyMatch(item -> !HARMLESS_ITEMS.contains(item.path("type").asText()))) {
      throw output.usedTool();
    }
    JsonNode end = output.last("turn.completed");
    Reply reply =
        Output.reply(
            Documents.last(items, "agent_message").path("text").asText(),
            Output.sum(end, "/usage/input_tokens"),
            Output.sum(end, "/usage/output_tokens"));
    if (output.status() != 0 || end.isMissingNode()) {
      throw output.failure(output.last("turn.failed").at("/error/message").asText(), reply);
    }
    return reply;
  }
}
