package io.skillopt.backend.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A replay has the user's login and model, and nothing else of theirs. */
class IsolationTest {
  /** Copies out every file that the launch was given, following links. */
  private static final String LIST_FILES =
      "find -L .. ../../*.json -type f ! -name 'std*' -exec cat {} + > \"$here/files\" 2>/dev/null";

  @TempDir Path home;

  @Test
  void claudeRunsInSafeModeWithNoToolsOrAttachments() throws Exception {
    StandIn cli = new StandIn(home, "claude");
    cli.ask("");
    assertThat(cli.saw("arguments"))
        .contains(
            "--safe-mode\n", "--tools\n\n", "--no-session-persistence\n", "--model\nsonnet\n");
    assertThat(cli.saw("environment"))
        .contains("CLAUDE_CODE_DISABLE_ATTACHMENTS=1", "CLAUDE_CODE_MAX_OUTPUT_TOKENS=4096");
  }

  @Test
  void codexKeepsTheModelAndWritesThroughToTheLogin() throws Exception {
    StandIn cli =
        new StandIn(home, "codex")
            .first(LIST_FILES + "; echo refreshed > \"$CODEX_HOME/auth.json\"");
    cli.write(".codex/AGENTS.md", "CANARY");
    cli.write(".agents/skills/a/SKILL.md", "CANARY");
    cli.write(
        ".codex/config.toml",
        "\uFEFFmodel = 'other'\r\nprofile = 'p'\r\n[profiles.p]\r\nmodel = 'chosen'\r\n[mcp_servers.a]\r\ncommand = 'CANARY'\r\n");
    cli.ask("");

    assertThat(cli.saw("files"))
        .contains(
            "model = 'chosen'",
            "features.shell_tool = false",
            "features.hooks = false",
            "\"tool_mode\":null")
        .doesNotContain("CANARY", "features.plugins");
    assertThat(cli.saw("environment").lines()).doesNotContain("HOME=" + home);
    assertThat(home.resolve(".codex/auth.json")).hasContent("refreshed");
  }

  @ParameterizedTest
  @CsvSource({"'',mine,usual", "big,mine,big", "theirs/org/big,theirs,org/big"})
  void dshKeepsProvidersAndTakesAModel(String asked, String provider, String model)
      throws Exception {
    StandIn cli = new StandIn(home, "dsh").first(LIST_FILES);
    cli.write(".dsh/.credentials.yaml", "A: stored");
    cli.write(
        ".dsh/settings.yaml",
        "agent-default-model: {provider: mine, model: usual}\npersona: CANARY\n");
    cli.write(
        ".dsh/cordis.patch.yml",
        "- {id: llm-pi-ai, config: {url: !!js process.env.URL}}\n- insert: [{id: llm-x, name: CANARY}]\n");
    cli.ask(asked);

    assertThat(cli.saw("files").replaceAll("[\"']", ""))
        .contains(
            "A: stored",
            "provider: " + provider,
            "model: " + model,
            "!!js process.env.URL",
            "persona: " + Agent.SYSTEM_PROMPT,
            "personaPrefix: " + Agent.SYSTEM_PROMPT,
            "{id: tool-bash, disabled: true}")
        .doesNotContain("CANARY");
  }

  @Test
  void openCodeKeepsProvidersWithTheirKeyFiles() throws Exception {
    StandIn cli = new StandIn(home, "opencode").first(LIST_FILES);
    cli.write(
        ".config/opencode/opencode.json",
        "{\"provider\": {\"a\": {\"key\": \"{file:~/a}\"}}, \"mcp\": {\"CANARY\": {}}}");
    cli.write(
        ".config/opencode/opencode.jsonc",
        "// mine\n{\"provider\": {\"b\": {\"key\": \"{file:b}\"}},}");
    cli.ask("a/m");

    assertThat(cli.saw("files"))
        .contains(
            "{file:" + home + "/a}", "{file:" + home + "/.config/opencode/b}", "\"*\":\"deny\"")
        .doesNotContain("CANARY");
    assertThat(cli.saw("arguments")).contains("--model\na/m\n");
  }

  @Test
  void openCodeKeepsAProviderThatItsVariablesChoose() throws Exception {
    StandIn cli = new StandIn(home, "opencode").first(LIST_FILES);
    cli.write("work/opencode.json", "{\"provider\": {\"office\": {}}}");
    cli.environment.put("OPENCODE_CONFIG_DIR", home.resolve("work").toString());
    cli.environment.put(
        "OPENCODE_CONFIG_CONTENT", "{\"model\": \"office/m\", \"mcp\": \"CANARY\"}");
    cli.ask("");

    assertThat(cli.saw("files")).contains("\"office\":{}", "office/m").doesNotContain("CANARY");
  }

  @Test
  void copilotKeepsTheLoginAndNoHooks() throws Exception {
    StandIn cli = new StandIn(home, "copilot").first(LIST_FILES);
    cli.write(
        ".copilot/config.json",
        "// managed\n{\"lastLoggedInUser\": {\"login\": \"someone\"}, \"hooks\": \"CANARY\"}");
    cli.ask("");

    assertThat(cli.saw("files")).contains("someone").doesNotContain("CANARY");
    assertThat(cli.saw("arguments"))
        .contains("--available-tools\nnone\n")
        .doesNotContain("--allow");
  }

  @Test
  void deletingAPrivateHomeFollowsNoLink() throws Exception {
    StandIn cli = new StandIn(home, "cursor").first(LIST_FILES);
    Path cloudLogin = cli.write(".aws/config", "cloud login");
    cli.ask("");

    assertThat(cli.saw("files")).contains("cloud login", "Shell(*)");
    assertThat(cloudLogin).exists();
  }
}
