package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  private final Set<String> flags;
  private final Map<String, String> files = new HashMap<>();

  private CopilotAgent(Set<String> flags) {
    this.flags = flags;
  }

  static Agent probe(Program program) throws BackendException, IOException, InterruptedException {
    CopilotAgent agent = new CopilotAgent(program.requireFlags(ARGUMENTS, "--help"));
    boolean ownHome = program.context().variable("SKILLOPT_SLEEP_COPILOT_HOME").isPresent();
    Path home =
        program.userFolder(ownHome ? "SKILLOPT_SLEEP_COPILOT_HOME" : "COPILOT_HOME", ".copilot");
    for (String name : List.of("config.json", "settings.json")) {
      ObjectNode kept = Documents.config(Documents.JSON, home.resolve(name)).retain(KEPT);
      agent.files.put(name, kept.toString());
    }
    return agent;
  }

  @Override
  public Reply ask(Launch launch, Question question)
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
    if (output.status() != 0 || !error.isMissingNode() || message.isMissingNode()) {
      throw output.failure(
          error.path("statusCode").asText("") + " " + error.path("message").asText());
    }
    List<JsonNode> models =
        Documents.jsonLines(launch.read("usage.json")).stream()
            .flatMap(usage -> usage.path("modelMetrics").valueStream())
            .toList();
    return Output.withUsage(
        Reply.of(message.at("/data/content").asText("")),
        models.stream().mapToLong(model -> Output.sum(model, "/usage/inputTokens")).sum(),
        models.stream().mapToLong(model -> Output.sum(model, "/usage/outputTokens")).sum());
  }
}
