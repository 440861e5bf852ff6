package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Cursor Agent. It has no switch that withholds its tools, so it runs in ask mode, in a private
 * home whose config denies each kind of tool.
 */
final class CursorAgent implements Agent {
  private static final List<String> ARGUMENTS =
      List.of("-p", "--output-format", "json", "--trust", "--mode", "ask");
  private static final String CONFIG =
      """
      {"version": 1, "editor": {"vimMode": false}, "permissions": {"allow": [],
       "deny": ["Shell(*)", "Read(**)", "Read(/**)", "Write(**)", "Write(/**)", "WebFetch(*)", "Mcp(*:*)"]}}
      """;

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    program.requireFlags(ARGUMENTS, "--help");
    return (launch, question) -> ask(launch, question, program.context());
  }

  @Override
  public Account account(Context context, Map<String, String> environment) {
    return new Account(
        Account.named("CURSOR_(API_.*|AUTH_TOKEN)"),
        "",
        key -> List.of("CURSOR_API_KEY", "CURSOR_AUTH_TOKEN"),
        Account.hasMacKeychain(context)
            && logins(context).values().stream().noneMatch(Files::exists));
  }

  /** Returns the files that may hold the user's login, by their place in a private home. */
  private static Map<String, Path> logins(Context context) {
    return Map.of(
        "home/.config/cursor/auth.json",
        Folders.named(context, "XDG_CONFIG_HOME", ".config").resolve("cursor/auth.json"),
        "home/.cursor/auth.json",
        context.home().resolve(".cursor/auth.json"));
  }

  private static Reply ask(Launch launch, Question question, Context context)
      throws BackendException, IOException, InterruptedException {
    launch.usePrivateHome();
    for (Map.Entry<String, Path> login : logins(context).entrySet()) {
      launch.link(login.getKey(), login.getValue());
    }
    launch.write("home/.cursor/cli-config.json", CONFIG);
    Path config = launch.file("home/.cursor");
    launch
        .set("CURSOR_CONFIG_DIR", config)
        .set("CURSOR_DATA_DIR", config)
        .arguments(ARGUMENTS)
        .option("--workspace", launch.workspace());
    question.model().ifPresent(model -> launch.option("--model", model));
    Output output = launch.run(question);

    JsonNode result = output.last("result");
    String text = result.path("result").asText("");
    JsonNode usage = result.path("usage");
    Reply reply =
        Output.reply(
            text,
            Output.sum(usage, "/inputTokens", "/cacheReadTokens", "/cacheWriteTokens"),
            Output.sum(usage, "/outputTokens"));
    if (output.status() != 0 || result.isMissingNode() || result.path("is_error").asBoolean()) {
      throw output.failure(text, reply);
    }
    return reply;
  }
}
