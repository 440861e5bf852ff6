package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.Resources;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * DeepSeek Harness. It has no flags for this, but is a list of plugin rows that a patch can change.
 * It runs in a private home, which has none of the user's plugins and takes the session log. The
 * patch disables the rows that add tools or context, and inserts a plugin that hides any tool left.
 */
final class DshAgent implements Agent {
  private static final List<String> PROFILE = List.of("--profile", "headless");
  private static final Pattern ROW = Pattern.compile("(?m)^- id: ([\\w-]+)$");
  private static final Pattern UNWANTED =
      Pattern.compile(
          "tool-(?!result).*|agent-instructions|session-title-llm|plan-mode|skill-filesystem|llm-retry|session-log-.*");

  /** Later versions call the persona personaPrefix. Each passes over the key it does not know. */
  private static final String PATCH =
      """
      - {id: system-prompt, config: {persona: '%1$s', personaPrefix: '%1$s', includeHarnessIdentity: false, includeRuntimeContext: false}}
      - {id: headless-runner, config: {task: !!js "process.getBuiltinModule('node:fs').readFileSync(0, 'utf8')"}}
      - insert: [{id: skillopt-replay, name: %2$s}]
      """;

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    String tree = program.inspect("--profile", "headless", "--dump-config").out();
    Set<String> rows =
        ROW.matcher(tree)
            .results()
            .map(row -> row.group(1))
            .collect(Collectors.toCollection(TreeSet::new));
    program.require(
        List.of("headless-runner", "system-prompt", "tools", "agent-instructions"), rows);

    Path plugin = program.scratch().resolve("plugin.mjs");
    Files.writeString(plugin, Resources.text(DshAgent.class, "dsh-plugin.mjs"));
    StringBuilder patch =
        new StringBuilder(PATCH.formatted(SYSTEM_PROMPT, TextNode.valueOf(plugin.toString())));
    rows.stream()
        .filter(UNWANTED.asMatchPredicate())
        .forEach(row -> patch.append("- {id: ").append(row).append(", disabled: true}\n"));
    Path home = home(program.context());
    DshChoices choices = DshChoices.read(home);
    return (launch, question) -> ask(launch, question, home, choices, patch.toString());
  }

  @Override
  public Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    DshChoices choices = DshChoices.read(home(context));
    return new Account(
        Account.named("DEEPSEEK_.*")
            .or(choices.leavesKeysToEnvironment() ? Account.ANY_PROVIDER : name -> false),
        choices.settings(Optional.empty()) + choices.patch(),
        key -> List.of("DEEPSEEK_API_KEY"),
        false);
  }

  private static Path home(Context context) {
    return Folders.named(context, "DSH_HOME", ".dsh");
  }

  private static Reply ask(
      Launch launch, Question question, Path home, DshChoices choices, String patch)
      throws BackendException, IOException, InterruptedException {
    launch.usePrivateHome();
    launch.link("home/.dsh/.credentials.yaml", home.resolve(".credentials.yaml"));
    launch.link("home/.dsh/.env", home.resolve(".env"));
    launch.write("home/.dsh/settings.yaml", choices.settings(question.model()));
    launch.write("home/.dsh/cordis.patch.yml", choices.patch());
    Output output =
        launch
            .arguments(PROFILE)
            .option("--patch", launch.write("patch.yml", patch))
            .arguments(List.of("task-on-stdin"))
            .set("DSH_HOME", launch.file("home/.dsh"))
            .set("DSH_TELEMETRY_DISABLED", "1")
            .set("SKILLOPT_EVENTS", launch.file("events.jsonl"))
            // In code mode DSH offers a tool of its own that no restriction hides.
            .unset("DSH_TOOLS_MODE")
            .run(question);

    List<JsonNode> events = Documents.jsonLines(launch.read("events.jsonl"));
    JsonNode reason = Documents.last(events, "turn/end").at("/data/reason");
    boolean cutOff = reason.path("kind").asText().equals("max-tokens");
    JsonNode usage = Documents.last(events, "assistant/message").at("/data/usage");
    Reply reply =
        Output.reply(
            output.out().strip(),
            Output.sum(usage, "/inputTokens", "/cacheReadTokens", "/cacheWriteTokens"),
            Output.sum(usage, "/outputTokens"));
    if (output.status() != 0 && !cutOff) {
      throw output.failure("", reply);
    }
    return cutOff ? reply.asCutOff() : reply;
  }
}
