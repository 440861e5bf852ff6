package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Claude Code. Its safe mode does the isolating, so it keeps the user's home and login. */
final class ClaudeAgent implements Agent {
  private static final List<String> ARGUMENTS =
      List.of(
          "-p",
          "--output-format",
          "json",
          "--safe-mode",
          "--tools",
          "",
          "--disable-slash-commands",
          "--strict-mcp-config",
          "--no-session-persistence",
          "--system-prompt",
          SYSTEM_PROMPT);

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    program.requireFlags(ARGUMENTS, "--help");
    try (Launch launch = program.launch()) {
      Output status = launch.arguments(loginQuestion()).probe();
      if (status.events().stream().anyMatch(login -> !login.path("loggedIn").asBoolean(true))) {
        throw status.failure("not logged in");
      }
      ClaudeLogin login = new ClaudeLogin(program.context(), program.credentials().environment());
      login.requireOwnTokenForGateway(
          status.events().stream()
              .map(report -> report.path("authMethod").asText())
              .collect(Collectors.joining()));
    }
    return ClaudeAgent::ask;
  }

  @Override
  public Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    return new ClaudeLogin(context, environment).account();
  }

  @Override
  public List<String> loginQuestion() {
    return List.of("auth", "status");
  }

  private static Reply ask(Launch launch, Question question)
      throws BackendException, IOException, InterruptedException {
    Output output =
        launch
            .arguments(ARGUMENTS)
            .option("--model", question.model().orElse("sonnet"))
            // Without this an @path in the prompt is read and sent, even with no tools.
            .set("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1")
            .set("CLAUDE_CODE_MAX_RETRIES", "0")
            .set("CLAUDE_CODE_MAX_OUTPUT_TOKENS", question.maxOutputTokens())
            .unset("CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SSE_PORT")
            .run(question);
    JsonNode result = output.last("result");
    String text = result.path("result").asText("");
    JsonNode usage = result.path("usage");
    Reply reply =
        Output.reply(
            text,
            Output.sum(
                usage, "/input_tokens", "/cache_read_input_tokens", "/cache_creation_input_tokens"),
            Output.sum(usage, "/output_tokens"));
    if (output.status() != 0
        || result.isMissingNode()
        || result.path("is_error").asBoolean()
        || result.path("num_turns").asInt(1) == 0) {
      throw output.failure(result.path("api_error_status").asText("") + " " + text, reply);
    }
    if (result.path("stop_reason").asText().equals("refusal")) {
      throw BackendException.refused("Claude Code's model refused this request").paidFor(reply);
    }
    // At the output limit Claude Code goes on in a further turn, and prints only that turn's text.
    boolean partial =
        result.path("stop_reason").asText().equals("max_tokens")
            || result.path("num_turns").asInt() > 1;
    return partial ? reply.asCutOff() : reply;
  }
}
