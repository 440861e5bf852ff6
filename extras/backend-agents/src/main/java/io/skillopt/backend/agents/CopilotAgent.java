package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.source.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** GitHub Copilot CLI, in a private home that holds only the user's login and model. */
final class CopilotAgent implements Agent {
  /** An allow-list that names no real tool leaves none; an empty one would leave them all. */
  private static final List<String> ARGUMENTS =
      List.of(
          "--output-format",
          "json",
          "--log-level",
          "none",
          "--available-tools",
          "none",
          "--disable-builtin-mcps",
          "--no-custom-instructions",
          "--no-ask-user",
          "--no-auto-update");

  private static final List<String> KEPT =
      List.of(
          "model",
          "loggedInUsers",
          "lastLoggedInUser",
          "authTokens",
          "copilotTokens",
          "logged_in_users",
          "last_logged_in_user",
          "copilot_tokens");
  private static final String USAGE_FLAG = "--usage-output-file";
  private static final String NO_EXPORT_FLAG = "--no-remote-export";

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    Set<String> flags = program.requireFlags(ARGUMENTS, "--help");
    Map<String, String> files = new HashMap<>();
    for (String name : List.of("config.json", "settings.json")) {
      ObjectNode kept =
          Documents.config(Documents.JSON, home(program.context()).resolve(name)).retain(KEPT);
      files.put(name, kept.toString());
    }
    return (launch, question) -> ask(launch, question, flags, files);
  }

  @Override
  public Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    if (!environment.getOrDefault("COPILOT_PROVIDER_BASE_URL", "").isBlank()) {
      return new Account(
          Account.named("COPILOT_(PROVIDER_.*|MODEL|OFFLINE)"),
          "",
          key ->
              List.of(
                  "COPILOT_PROVIDER_API_KEY",
                  "COPILOT_PROVIDER_BEARER_TOKEN",
                  "COPILOT_PROVIDER_API_KEY_COMMAND"),
          false);
    }
    ObjectNode config = Documents.config(Documents.JSON, home(context).resolve("config.json"));
    // A login whose token is not in the config is in the keychain, which a Windows task can open.
    boolean keychain =
        File.separatorChar == '/'
            && Stream.of("lastLoggedInUser", "last_logged_in_user").anyMatch(config::has)
            && Stream.of("authTokens", "copilotTokens", "copilot_tokens")
                .allMatch(tokens -> config.path(tokens).isEmpty());
    return new Account(
        Account.named("COPILOT_(GITHUB_TOKEN|GH_HOST|MODEL|OFFLINE)|GH_(TOKEN|HOST)|GITHUB_TOKEN"),
        "",
        key -> List.of("COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"),
        keychain);
  }

  private static Path home(Context context) {
    boolean own = context.variable("SKILLOPT_SLEEP_COPILOT_HOME").isPresent();
    return Folders.named(context, own ? "SKILLOPT_SLEEP_COPILOT_HOME" : "COPILOT_HOME", ".copilot");
  }

  private static Reply ask(
      Launch launch, Question question, Set<String> flags, Map<String, String> files)
      throws BackendException, IOException, InterruptedException {
    launch.usePrivateHome();
    for (Map.Entry<String, String> file : files.entrySet()) {
      launch.write("home/.copilot/" + file.getKey(), file.getValue());
    }
    launch
        .arguments(ARGUMENTS)
        .set("COPILOT_HOME", launch.file("home/.copilot"))
        .set("COPILOT_PROVIDER_MAX_OUTPUT_TOKENS", question.maxOutputTokens())
        .unset("COPILOT_ALLOW_ALL", "COPILOT_CUSTOM_INSTRUCTIONS_DIRS", "COPILOT_SKILLS_DIRS");
    question.model().ifPresent(model -> launch.option("--model", model));
    if (flags.contains(USAGE_FLAG)) {
      launch.option(USAGE_FLAG, launch.file("usage.json"));
    }
    if (flags.contains(NO_EXPORT_FLAG)) {
      launch.arguments(List.of(NO_EXPORT_FLAG));
    }
    Output output = launch.run(question);

    if (output.last("tool.execution_complete").at("/data/success").asBoolean()) {
      throw output.usedTool();
    }
    JsonNode error = output.last("session.error").path("data");
    JsonNode message = output.last("assistant.message");
    List<JsonNode> models =
        Documents.jsonLines(launch.read("usage.json")).stream()
            .flatMap(usage -> usage.path("modelMetrics").valueStream())
            .toList();
    Reply reply =
        Output.reply(
            message.at("/data/content").asText(""),
            models.stream().mapToLong(model -> Output.sum(model, "/usage/inputTokens")).sum(),
            models.stream().mapToLong(model -> Output.sum(model, "/usage/outputTokens")).sum());
    if (output.status() != 0 || !error.isMissingNode() || message.isMissingNode()) {
      throw output.failure(
          error.path("statusCode").asText("") + " " + error.path("message").asText(), reply);
    }
    return reply;
  }
}
