package io.skillopt.backend.agents;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  @TempDir Path home;

  /** Returns a CLI whose environment has these space-separated assignments. */
  private StandIn cli(String name, String variables) throws IOException {
    StandIn cli = new StandIn(home, name);
    Stream.of(variables.split(" "))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> cli.environment.put(pair[0], pair[1]));
    return cli;
  }

  private static Access access(StandIn cli) throws Exception {
    try (Backend backend = cli.backend()) {
      return backend.access();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "claude,'',made-up,CLAUDE_CODE_OAUTH_TOKEN",
    "claude,ANTHROPIC_AUTH_TOKEN=rival,sk-ant-api-made-up,ANTHROPIC_API_KEY",
    "claude,ANTHROPIC_BASE_URL=https://a.invalid ANTHROPIC_API_KEY=rival,made-up,ANTHROPIC_AUTH_TOKEN",
    "claude,CLAUDE_CODE_USE_BEDROCK=1,MADEUP==,AWS_BEARER_TOKEN_BEDROCK",
    "codex,'',made-up,CODEX_API_KEY",
    "copilot,GH_TOKEN=rival,made-up,COPILOT_GITHUB_TOKEN",
    "copilot,COPILOT_PROVIDER_BASE_URL=https://a.invalid,made-up,COPILOT_PROVIDER_API_KEY",
    "cursor,'',made-up,CURSOR_API_KEY",
    "dsh,DEEPSEEK_API_KEY=rival,made-up,DEEPSEEK_API_KEY"
  })
  void aTokenAloneGoesInTheVariableThatTheCliReads(
      String name, String variables, String token, String taker) throws Exception {
    StandIn cli = cli(name, variables);
    Files.delete(home.resolve(".codex/auth.json"));
    cli.settings.put(name + "_key_file", cli.write("token", token + "\n"));
    cli.ask("");

    assertThat(cli.saw("environment")).contains(taker + "=" + token + "\n").doesNotContain("rival");
    assertThat(access(cli).sessionSecrets()).isEmpty();
  }

  @Test
  void aCommandMayGiveSeveralVariablesWhichStayText() throws Exception {
    StandIn cli = cli("pi", "AWS_ACCESS_KEY_ID=old");
    cli.write(
        "keys", "# mine\nexport AWS_ACCESS_KEY_ID=new\r\nAWS_SECRET_ACCESS_KEY=\"$(a) b=\"\n");
    cli.settings.put("pi_key_command", "cat keys");
    cli.ask("");

    assertThat(cli.saw("environment").lines())
        .contains("AWS_ACCESS_KEY_ID=new", "AWS_SECRET_ACCESS_KEY=$(a) b=");
    assertThat(access(cli).sessionSecrets()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"pi,hunter2", "claude,hunter2 and more"})
  void aKeyThatFitsNoVariableIsNamedAndNotQuoted(String name, String text) throws Exception {
    StandIn cli = cli(name, "");
    cli.settings.put(name + "_key_file", cli.write("token", text));
    assertThat(cli.failure())
        .hasMessageContainingAll(name + "_key_file", "NAME=value")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void oneNamedLineIsNoTokenAlone() throws Exception {
    StandIn cli = cli("dsh", "");
    cli.settings.put("dsh_key_command", "echo OFFICE=made-up");
    cli.ask("");
    assertThat(cli.saw("environment").lines()).contains("OFFICE=made-up");
  }

  @Test
  void theKeyOfAnotherBackendIsNeverPassedOn() throws Exception {
    StandIn cli = cli("claude", "");
    cli.settings.put("api_key_file", cli.write("token", "for-openai"));
    cli.ask("");
    assertThat(cli.saw("environment")).doesNotContain("for-openai");
  }

  @Test
  void anErrorNeverRepeatsTheToken() throws Exception {
    StandIn cli = cli("dsh", "").instead("echo \"No access for $DEEPSEEK_API_KEY\"; exit 1");
    cli.settings.put("dsh_key_command", "echo plainwords");
    assertThat(cli.failure())
        .hasMessageContaining("No access")
        .hasMessageNotContaining("plainwords");
  }

  @ParameterizedTest
  @CsvSource({
    "claude,ANTHROPIC_BASE_URL=u ANTHROPIC_AUTH_TOKEN=t AWS_SESSION_TOKEN=t,ANTHROPIC_BASE_URL,ANTHROPIC_AUTH_TOKEN",
    "claude,CLAUDE_CODE_USE_BEDROCK=1 AWS_REGION=r AWS_SESSION_TOKEN=t,AWS_REGION CLAUDE_CODE_USE_BEDROCK,AWS_SESSION_TOKEN",
    "claude,ANTHROPIC_CUSTOM_HEADERS=h CLAUDE_CODE_CLIENT_KEY=/bin/sh,CLAUDE_CODE_CLIENT_KEY,ANTHROPIC_CUSTOM_HEADERS",
    "codex,OPENAI_API_KEY=k OFFICE=k UNUSED=k,'',OFFICE",
    "copilot,GH_HOST=h GH_TOKEN=t,GH_HOST,GH_TOKEN",
    "cursor,CURSOR_API_KEY=k,'',CURSOR_API_KEY",
    "dsh,OFFICE=k OFFICE_URL=u OPENAI_API_KEY=k,OFFICE_URL,OFFICE",
    "opencode,GROQ_API_KEY=k AWS_PROFILE=p,AWS_PROFILE,GROQ_API_KEY",
    "pi,OFFICE=k PI_CODING_AGENT_SESSION_DIR=d,'',OFFICE"
  })
  void saysWhichVariablesANightNeedsAndWhichAreSecret(
      String name, String variables, String kept, String secret) throws Exception {
    StandIn cli = cli(name, variables);
    cli.write(
        ".codex/config.toml",
        "model_provider = 'a'\nmodel_providers.a.env_key = 'OFFICE'\nmodel_providers.b.env_key = 'UNUSED'\n");
    cli.write(
        ".dsh/cordis.patch.yml",
        "- {id: llm-pi-ai, config: {url: !!js process.env.OFFICE_URL, apiKeyEnv: OFFICE}}");
    cli.write(".pi/agent/models.json", "{\"providers\": {\"a\": {\"apiKey\": \"$OFFICE\"}}}");
    Access access = access(cli);

    assertThat(String.join(" ", access.variables())).isEqualTo(kept);
    assertThat(access.sessionSecrets()).containsExactly(secret);
    assertThat(access.advice()).contains(name + "_key_file");
  }

  @ParameterizedTest
  @CsvSource({"'{}',1", "'{apiKeyEnv: STORED}',0"})
  void aDshProviderThatNamesNoKeyMayUseAnyInTheShell(String provider, int secrets)
      throws Exception {
    StandIn cli = cli("dsh", "GROQ_API_KEY=k");
    cli.write(".dsh/settings.yaml", "llm-pi-ai: {providers: {groq: " + provider + "}}");
    assertThat(access(cli).sessionSecrets()).hasSize(secrets);
  }

  @Test
  void aTokenThatClaudesOwnSettingsGiveIsThereAtNight() throws Exception {
    StandIn cli = cli("claude", "ANTHROPIC_AUTH_TOKEN=t");
    cli.write(".claude/settings.json", "{\"env\": {\"ANTHROPIC_AUTH_TOKEN\": \"t\"}}");
    assertThat(access(cli).sessionSecrets()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "copilot", "cursor"})
  void aLoginInTheKeychainNeedsATokenForTheNight(String name) throws Exception {
    StandIn cli = cli(name, "");
    assertThat(access(cli).sessionSecrets()).isEmpty();
    cli.write("Library/Keychains/login.keychain-db", "");
    cli.write(".copilot/config.json", "{\"lastLoggedInUser\": {\"login\": \"someone\"}}");
    assertThat(access(cli).sessionSecrets()).containsExactly("the system's keychain");
    cli.settings.put(name + "_key_command", "echo made-up");
    assertThat(access(cli).sessionSecrets()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude.ai", "api_key"})
  void claudesStoredLoginGoesOnlyToAGatewayThatItsSettingsName(String method) throws Exception {
    StandIn cli = cli("claude", "ANTHROPIC_BASE_URL=https://gateway.invalid");
    cli.write("bin/login", "{\"loggedIn\": true, \"authMethod\": \"" + method + "\"}");
    assertThat(cli.failure())
        .hasMessageContainingAll("stored login", "claude_key_file")
        .matches(BackendException::isFatal);
    assertThat(home.resolve("bin/stdin")).doesNotExist();

    cli.write(
        ".claude/settings.json",
        "{\"env\": {\"ANTHROPIC_BASE_URL\": \"https://gateway.invalid\"}}");
    assertThat(cli.ask("").text()).isEqualTo("Fine.");
  }

  @ParameterizedTest
  @CsvSource({
    "ANTHROPIC_AUTH_TOKEN=gateways,sk-ant-oat01-made-up",
    "'',CLAUDE_CODE_OAUTH_TOKEN=made-up",
    "CLAUDE_CODE_OAUTH_TOKEN=made-up,OTHER=a"
  })
  void aSubscriptionTokenGoesOnlyToAGatewayThatClaudesSettingsName(String variable, String file)
      throws Exception {
    StandIn cli = cli("claude", "ANTHROPIC_BASE_URL=https://gateway.invalid " + variable);
    cli.settings.put("claude_key_file", cli.write("token", file));
    assertThat(cli.failure())
        .hasMessageContaining("subscription token")
        .matches(BackendException::isFatal);
    assertThat(home.resolve("bin/stdin")).doesNotExist();

    cli.write(
        ".claude/settings.json",
        "{\"env\": {\"ANTHROPIC_BASE_URL\": \"https://gateway.invalid\"}}");
    assertThat(cli.ask("").text()).isEqualTo("Fine.");
  }
}
