package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scheduled night has the endpoint and the credential of the day, or nothing is scheduled. */
class ScheduleCredentialsTest extends Scheduling {
  private static final String KEY = "sk-" + "x7Qp2".repeat(8);

  @BeforeEach
  void installClaude() throws IOException {
    program(
        "claude",
        """
        if [ "$1" != auth ]; then
          echo --output-format --safe-mode --tools --disable-slash-commands --strict-mcp-config --no-session-persistence --system-prompt
        elif [ -n "$ANTHROPIC_AUTH_TOKEN$CLAUDE_CODE_OAUTH_TOKEN$CLAUDE_CODE_USE_BEDROCK" ]; then echo '{"loggedIn":true}'
        else echo '{"loggedIn":false}'; fi
        """);
  }

  private void assertRefused(Sandbox.Outcome outcome, String... words) {
    assertThat(outcome.exit()).as(outcome.out()).isEqualTo(2);
    assertThat(outcome.err()).contains(words).doesNotContain(KEY);
    assertThat(table).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--backend=openai,OPENAI_BASE_URL,OPENAI_API_KEY,api_key_file",
    "--backend=claude,ANTHROPIC_BASE_URL,ANTHROPIC_AUTH_TOKEN,claude_key_file",
    "--optimizer-backend=claude,ANTHROPIC_BASE_URL,ANTHROPIC_AUTH_TOKEN,claude_key_file"
  })
  void anAddressIsKeptOnlyTogetherWithItsKey(
      String backend, String address, String key, String setting) throws Exception {
    sandbox.environment.putAll(Map.of(address, "http://127.0.0.1:9", key, KEY));
    assertRefused(sandbox.run("schedule", backend), key, setting);

    Path file = Sandbox.write(folder.resolve("key"), KEY);
    Sandbox.Outcome outcome =
        sandbox.run("schedule", backend, "--" + setting.replace('_', '-') + "=" + file);
    assertThat(outcome.out()).contains("Scheduled").doesNotContain("will not work");
    fire();
    assertThat(folder.resolve("arguments")).content().contains(file.toString());
    assertThat(folder.resolve("env"))
        .content()
        .contains(address + "=http://127.0.0.1:9")
        .doesNotContain(KEY);
    assertThat(table).content().doesNotContain(KEY);
  }

  @Test
  void bedrockIsKept() throws Exception {
    sandbox.environment.putAll(
        Map.of("CLAUDE_CODE_USE_BEDROCK", "1", "AWS_REGION", "eu-west-1", "AWS_PROFILE", "work"));
    assertThat(sandbox.run("schedule", "--backend=claude").out()).doesNotContain("Warning");
    fire();
    assertThat(folder.resolve("env"))
        .content()
        .contains("CLAUDE_CODE_USE_BEDROCK=1", "AWS_REGION=eu-west-1", "AWS_PROFILE=work");
  }

  @ParameterizedTest
  @CsvSource({
    "openai,OPENAI_BASE_URL,http://127.0.0.1:9/v1?api_key=%s,OPENAI_BASE_URL",
    "openai,OPENAI_BASE_URL,http://me:%s@127.0.0.1:9/v1,base_url holds a user name",
    "claude,ANTHROPIC_BASE_URL,http://127.0.0.1:9/v1?api_key=%s,ANTHROPIC_BASE_URL"
  })
  void anAddressThatHoldsASecretIsNeverSwappedForTheUsualOne(
      String backend, String variable, String address, String words) {
    sandbox.environment.put(variable, address.replace("%s", KEY));
    assertRefused(sandbox.run("schedule", "--backend", backend), words);
  }

  @ParameterizedTest
  @CsvSource({"echo $WHO,gave no key", "echo of-${WHO:-nobody},another key"})
  void aKeyCommandThatLeansOnTheShellIsRefused(String command, String words) {
    sandbox.environment.put("WHO", "work");
    assertRefused(sandbox.run("schedule", "--backend=openai", "--api-key-command", command), words);
  }

  @Test
  void aKeyCommandMayMakeANewTokenEachTime() {
    assertThat(sandbox.run("schedule", "--backend=openai", "--api-key-command", "echo t$$").out())
        .startsWith("Scheduled");
  }

  @ParameterizedTest
  @CsvSource({"openai,with api_key_file", "claude,with claude_key_file"})
  void aBackendWithNoKeyByDayIsScheduledWithAdviceThatFitsIt(String backend, String advice) {
    assertThat(sandbox.run("schedule", "--backend", backend).out())
        .startsWith("Warning: the backend will not work at night")
        .contains(advice, "Scheduled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"backend", "optimizer_backend"})
  void aNightRefusesABackendThatWasChosenAfterScheduling(String key) throws Exception {
    sandbox.environment.put("CLAUDE_CODE_USE_BEDROCK", "1");
    sandbox.run("schedule");
    Sandbox.write(
        sandbox.home.resolve(".skillopt-sleep/config.json"), "{\"" + key + "\": \"claude\"}");

    Sandbox.Outcome refused = runAsScheduled();
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("claude backend", "`skillopt schedule` again");

    sandbox.run("schedule");
    assertThat(runAsScheduled().exit()).isZero();
  }

  /** Runs a real night in the environment that the entry gives the stand-in launcher. */
  private Sandbox.Outcome runAsScheduled() throws Exception {
    fire();
    Map<String, String> byDay = Map.copyOf(sandbox.environment);
    sandbox.environment.clear();
    Files.readAllLines(folder.resolve("env")).stream()
        .map(line -> line.split("=", 2))
        .forEach(pair -> sandbox.environment.put(pair[0], pair[1]));
    Sandbox.Outcome outcome = sandbox.run("run");
    sandbox.environment.clear();
    sandbox.environment.putAll(byDay);
    return outcome;
  }
}
