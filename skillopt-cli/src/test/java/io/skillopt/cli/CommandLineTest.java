package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.skillopt.api.Context;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import io.skillopt.cli.Sandbox.Outcome;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private static final String TOKEN = "gh" + "p_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6";

  @TempDir Path folder;
  private Sandbox sandbox;
  private Path config;

  @BeforeEach
  void installProbe() throws IOException {
    sandbox = new Sandbox(folder);
    ProbePlugin.install(sandbox.home.resolve("plugins"), ProbePlugin.class.getName());
    config =
        Sandbox.write(
            sandbox.home.resolve(".skillopt-sleep/config.json"),
            "{\"plugin_dirs\": [\"~/plugins\"]}");
  }

  @Test
  void wordsAndFlagsReachTheOperationAsTyped() throws IOException {
    Node echoed =
        sandbox
            .run(
                "--json",
                "probe",
                "echo",
                "--force",
                "@file",
                "a, b",
                "--seed",
                "- ${HOME} 死锁",
                "--probe-colour=GREEN",
                "--",
                "--c")
            .json();

    assertThat(echoed.value())
        .isEqualTo(
            Map.of(
                "first",
                "@file",
                "rest",
                List.of("a, b", "--c"),
                "seed",
                "- ${HOME} 死锁",
                "force",
                true,
                "colour",
                "green",
                "project",
                sandbox.project.toString()));
  }

  @Test
  void aWordMayStartWithADashAndTheLastValueOfAFlagCounts() throws IOException {
    Node echoed =
        sandbox
            .run(
                "probe",
                "echo",
                "- a list",
                "-5",
                "--seed=a",
                "--seed",
                "-b=c",
                "--force",
                "FALSE",
                "--json")
            .json();

    assertThat(echoed.value())
        .asInstanceOf(MAP)
        .containsAllEntriesOf(
            Map.of("first", "- a list", "rest", List.of("-5"), "seed", "-b=c", "force", false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plugns | usage | did you mean plugins?",
        "probe ecko | usage | did you mean probe echo?",
        "probe | usage | probe echo, probe fail",
        "probe fail | usage | missing --message",
        "plugins extra | usage | unexpected argument",
        "plugins --sorce dsh | usage | did you mean --source?",
        "plugins -x | usage | unknown flag -x",
        "plugins --backend | usage | --backend needs a value",
        "plugins --backend --progress=true | usage | --backend needs a value",
        "plugins --progress=maybe | usage | --progress is true or false",
        "plugins --probe-key x | usage | unknown flag --probe-key",
        "plugins --max-tasks many | invalid_config | max_tasks_per_night must be a whole number",
        "plugins --probe-colour blue | invalid_config | one of red, green",
        "plugins --backend opnai | unknown_backend | did you mean openai?",
        "plugins --source dsh,cluade | unknown_source | did you mean claude?"
      })
  void aMistakeIsRefusedWithItsFix(String line, String code, String advice) throws IOException {
    Outcome outcome = sandbox.run((line + " --json").split(" "));

    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.json().get("ok").value()).isEqualTo(false);
    assertThat(outcome.json().get("error").text()).isEqualTo(code);
    assertThat(outcome.err()).contains(advice);
  }

  @Test
  void aCrashIsOneRedactedLine() {
    Outcome outcome =
        sandbox.run(
            "probe",
            "fail",
            "--message",
            TOKEN + " ORD-1234",
            "--redact-patterns",
            "ORD-[0-9]{2,6}");

    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains("[REDACTED]").doesNotContain(TOKEN, "1234");
  }

  @Test
  void helpIsShortHasExamplesAndSurvivesABrokenConfig() throws IOException {
    assertThat(sandbox.run("--help").out())
        .contains("probe echo", "Echoes its arguments.")
        .doesNotContain("changes nothing.");
    assertThat(sandbox.run("help", "probe", "echo").out())
        .contains("[FIRST] [REST...]", "--project", "skillopt probe echo one two")
        .doesNotContain("--gate");

    Files.writeString(config, "{");
    assertThat(sandbox.run("plugins", "-h").exit()).isZero();
    assertThat(sandbox.run("--version").out()).startsWith("skillopt ");
    assertThat(sandbox.run("plugins").err()).contains("config.json, line 1");
  }

  @Test
  void aBrokenPluginIsNamedAndStopsNoOther() throws IOException {
    Path plugins =
        ProbePlugin.install(
            folder.resolve("more"), "com.example.Gone", ProbePlugin.class.getName());
    Files.writeString(plugins.resolve("cut.jar"), "half a download");

    Outcome outcome = sandbox.run("plugins", "--plugin-dir=" + plugins, "--json");

    assertThat(outcome.exit()).isZero();
    assertThat(outcome.err()).contains("com.example.Gone", "cut.jar");
    assertThat(outcome.json().get("problems").items()).hasSize(2);
    assertThat(outcome.json().get("operations").items(each -> each.get("name").text()))
        .contains("probe");
  }

  @Test
  void twoPluginsWithOneNameAreAnError() throws IOException {
    Path plugins =
        ProbePlugin.install(
            folder.resolve("more"), Twin.class.getName(), ProbePlugin.class.getName());

    Outcome outcome = sandbox.run("plugins", "--plugin-dir", plugins.toString());

    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains("two plugins", "Twin", "ProbePlugin");
  }

  @Test
  void settingsShowWhereAValueCameFromButNoSecret() throws IOException {
    Files.writeString(
        config, "{\"plugin_dirs\": \"~/plugins\",\n\"probe_key\": \"plain words\", \"seed\": 7}");

    assertThat(sandbox.run("settings").out())
        .contains("seed = 7  (" + config + ", line 2")
        .doesNotContain("plain words");
  }

  @Test
  void callTakesAModelsArgumentsAndRefusesTheOperators() throws IOException {
    assertThat(sandbox.run("tools").json().get("tools").items(tool -> tool.get("name").text()))
        .contains("probe_echo");
    assertThat(
            sandbox
                .pipe("{\"first\": \"hi\"}", "call", "probe_echo", "--probe-colour", "green")
                .out())
        .contains("hi", "green");
    for (String arguments :
        List.of(
            "{\"force\": true}",
            "{\"auto_adopt\": true}",
            "{\"project\": \"nowhere\"}",
            "[1]",
            "{")) {
      assertThat(sandbox.pipe(arguments, "call", "probe_echo").exit()).as(arguments).isEqualTo(2);
    }
    assertThat(sandbox.pipe("", "call", "skillopt_mcp").err()).contains("unknown tool");
  }

  @Test
  void completionOffersCommandsFlagsAndBackends() throws Exception {
    String script =
        sandbox.run("completion").out()
            + """
            try() { COMP_WORDS=(skillopt "$@"); COMP_CWORD=$#; _skillopt; echo "${COMPREPLY[*]}"; }
            try plu; try probe e; try probe echo --fo; try run --backend moc
            """;
    Process bash = new ProcessBuilder("bash", "-c", script).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("plugins\necho\n--force\nmock\n");
  }

  /** Takes the probe's name. */
  public static final class Twin implements OperationProvider {
    @Override
    public String name() {
      return "Probe";
    }

    @Override
    public List<Operation> create(Context context) {
      return List.of();
    }
  }
}
