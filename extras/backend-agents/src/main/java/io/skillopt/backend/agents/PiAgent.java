package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Pi. It has a switch for everything, so it keeps the user's home and login. */
final class PiAgent implements Agent {
  /** The empty --append-system-prompt stands in for the user's APPEND_SYSTEM.md. */
  private static final List<String> ARGUMENTS =
      List.of(
          "-p",
          "--mode",
          "json",
          "--no-session",
          "--no-tools",
          "--no-skills",
          "--no-context-files",
          "--no-extensions",
          "--no-prompt-templates",
          "--no-themes",
          "--system-prompt",
          SYSTEM_PROMPT,
          "--append-system-prompt",
          "");

  private static final String NO_MCP = "--no-mcp";

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    boolean hasMcp = program.requireFlags(ARGUMENTS, "--help").contains(NO_MCP);
    return (launch, question) -> ask(launch, question, hasMcp);
  }

  @Override
  public Account account(Context context, Map<String, String> environment) throws IOException {
    Path folder = Folders.named(context, "PI_CODING_AGENT_DIR", ".pi/agent");
    return new Account(
        Account.ANY_PROVIDER.or(Account.named("PI_CODING_AGENT_DIR")),
        Documents.text(folder.resolve("models.json")) + Documents.text(folder.resolve("auth.json")),
        key -> List.of(),
        false);
  }

  private static Reply ask(Launch launch, Question question, boolean hasMcp)
      throws BackendException, IOException, InterruptedException {
    launch.arguments(ARGUMENTS).arguments(hasMcp ? List.of(NO_MCP) : List.of());
    question.model().ifPresent(model -> launch.option("--model", model));
    Output output =
        launch
            .set("PI_OFFLINE", "1")
            .set("PI_SKIP_VERSION_CHECK", "1")
            .set("PI_TELEMETRY", "0")
            .run(question);

    // In JSON mode Pi exits 0 after a failure too.
    JsonNode message = output.last("message_end").path("message");
    String reason = message.path("stopReason").asText();
    JsonNode usage = message.path("usage");
    Reply reply =
        Output.reply(
            Output.textOf(message.path("content")),
            Output.sum(usage, "/input", "/cacheRead", "/cacheWrite"),
            Output.sum(usage, "/output"));
    if (output.status() != 0 || !(reason.equals("stop") || reason.equals("length"))) {
      throw output.failure(message.path("errorMessage").asText(), reply);
    }
    return reason.equals("length") ? reply.asCutOff() : reply;
  }
}
