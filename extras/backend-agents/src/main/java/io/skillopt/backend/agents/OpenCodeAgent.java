package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * OpenCode. It always sends the AGENTS.md of its config folder, so it gets a private home with a
 * link to the login and a config that keeps only the user's providers and model.
 */
final class OpenCodeAgent implements Agent {
  private static final String AGENT = "skillopt";

  /** A given title saves the request that would make one up. */
  private static final List<String> ARGUMENTS =
      List.of("run", "--pure", "--format", "json", "--agent", AGENT, "--title", AGENT);

  private static final List<String> KEPT =
      List.of("model", "provider", "enabled_providers", "disabled_providers");
  private static final List<String> DISABLED =
      List.of(
          "AUTOUPDATE",
          "AUTOCOMPACT",
          "CLAUDE_CODE",
          "EXTERNAL_SKILLS",
          "PROJECT_CONFIG",
          "LSP_DOWNLOAD",
          "TERMINAL_TITLE");
  private static final List<String> FILES = List.of("opencode.json", "opencode.jsonc");
  private static final String INLINE_CONFIG = "OPENCODE_CONFIG_CONTENT";
  private static final Pattern RELATIVE_FILE = Pattern.compile("\\{file:(~/)?(?!/)");

  @Override
  public Caller probe(Program program) throws BackendException, IOException, InterruptedException {
    program.requireFlags(ARGUMENTS, "run", "--help");
    ObjectNode config = modelChoice(program.context(), program.credentials().environment());
    config.put("snapshot", false).put("share", "disabled").putObject("permission").put("*", "deny");
    config
        .putObject("agent")
        .putObject(AGENT)
        .put("mode", "primary")
        .put("prompt", SYSTEM_PROMPT)
        .putObject("permission")
        .put("*", "deny");
    return (launch, question) -> ask(launch, question, program, config.toString());
  }

  @Override
  public Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    return new Account(
        Account.ANY_PROVIDER.or(Account.named("OPENCODE_(CONFIG.*|AUTH_CONTENT)")),
        modelChoice(context, environment).toString(),
        key -> List.of(),
        false);
  }

  /** Merges the user's providers and model from every place that OpenCode reads them from. */
  private static ObjectNode modelChoice(Context context, Map<String, String> environment)
      throws BackendException, IOException {
    Path global = Folders.named(context, "XDG_CONFIG_HOME", ".config").resolve("opencode");
    List<Path> files = new ArrayList<>(List.of(global.resolve("config.json")));
    FILES.forEach(name -> files.add(global.resolve(name)));
    Folders.named(context, "OPENCODE_CONFIG").ifPresent(files::add);
    Folders.named(context, "OPENCODE_CONFIG_DIR")
        .ifPresent(folder -> FILES.forEach(name -> files.add(folder.resolve(name))));
    ObjectNode config = Documents.JSON.createObjectNode();
    for (Path file : files) {
      merge(Documents.config(Documents.JSON, file), file, context, config);
    }
    String inline = environment.getOrDefault(INLINE_CONFIG, "");
    merge(
        Documents.config(Documents.JSON, inline, INLINE_CONFIG),
        context.project().resolve(FILES.get(0)),
        context,
        config);
    return config;
  }

  private static void merge(ObjectNode part, Path file, Context context, ObjectNode config)
      throws IOException {
    Documents.JSON
        .readerForUpdating(config)
        .readValue(withAbsoluteFiles(part.retain(KEPT).toString(), file, context.home()));
  }

  /** A key may be given as {file:path}, which starts at the config's folder or at the home. */
  private static String withAbsoluteFiles(String json, Path config, Path home) {
    return RELATIVE_FILE
        .matcher(json)
        .replaceAll(
            reference -> {
              String start =
                  (reference.group(1) == null ? config.resolveSibling("") : home).toString();
              return Matcher.quoteReplacement(
                  "{file:" + start.replace('\\', '/').replace("\"", "\\\"") + "/");
            });
  }

  private static Reply ask(Launch launch, Question question, Program program, String config)
      throws BackendException, IOException, InterruptedException {
    launch.usePrivateHome();
    launch.link(
        "home/.local/share/opencode/auth.json",
        Folders.named(program.context(), "XDG_DATA_HOME", ".local/share")
            .resolve("opencode/auth.json"));
    // The model last picked in the interface, which applies when the config names none.
    Path recent =
        Folders.named(program.context(), "XDG_STATE_HOME", ".local/state")
            .resolve("opencode/model.json");
    if (Files.exists(recent)) {
      launch.write("home/.local/state/opencode/model.json", Documents.text(recent));
    }
    DISABLED.forEach(feature -> launch.set("OPENCODE_DISABLE_" + feature, "1"));
    launch
        .arguments(ARGUMENTS)
        // OpenCode installs packages into its config folder, so a night's calls share one.
        .set("XDG_CONFIG_HOME", program.scratch().resolve("config"))
        .set("OPENCODE_CONFIG", launch.write("opencode.json", config))
        .set("OPENCODE_DB", ":memory:")
        .set("OPENCODE_PERMISSION", "{\"*\":\"deny\"}")
        .set("OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX", question.maxOutputTokens())
        .unset("OPENCODE_AUTO_SHARE");
    question.model().ifPresent(model -> launch.option("--model", model));
    return read(launch.run(question));
  }

  private static Reply read(Output output) throws BackendException {
    if (output.last("tool_use").at("/part/state/status").asText().equals("completed")) {
      throw output.usedTool();
    }
    JsonNode error = output.last("error").path("error");
    JsonNode end = output.last("step_finish").path("part");
    String text =
        Documents.ofType(output.events(), "text").stream()
            .map(event -> event.at("/part/text").asText())
            .collect(Collectors.joining("\n"));
    JsonNode tokens = end.path("tokens");
    Reply reply =
        Output.reply(
            text,
            Output.sum(tokens, "/input", "/cache/read", "/cache/write"),
            Output.sum(tokens, "/output", "/reasoning"));
    if (output.status() != 0 || !error.isMissingNode() || end.isMissingNode()) {
      throw output.failure(
          error.at("/data/statusCode").asText("")
              + " "
              + error.path("name").asText()
              + " "
              + error.at("/data/message").asText(),
          reply);
    }
    return end.path("reason").asText().equals("length") ? reply.asCutOff() : reply;
  }
}
