package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NightCommandsTest {
  @TempDir Path folder;

  private Path tasks(boolean reviewed) throws IOException {
    List<Map<String, Object>> tasks =
        IntStream.range(0, 10)
            .mapToObj(
                i ->
                    Map.<String, Object>of(
                        "id",
                        "t" + i,
                        "project",
                        "p",
                        "intent",
                        "Write brief number " + i,
                        "split",
                        i < 2 ? "train" : "val",
                        "reference_kind",
                        "rule",
                        "judge",
                        Map.of(
                            "kind",
                            "rule",
                            "checks",
                            List.of(
                                Map.of("op", "contains", "arg", "Confidence:"),
                                Map.of("op", "section_present", "arg", "Risks")))))
            .toList();
    return Sandbox.write(
        folder.resolve("tasks.json"),
        Json.pretty(
            Map.of("format", "skillopt_sleep.tasks.v1", "reviewed", reviewed, "tasks", tasks)));
  }

  @ParameterizedTest
  @CsvSource({"researcher,2", "programmer,1"})
  void theExperimentLearnsAndKeepsTheHarmfulRuleOut(String persona, int rules) throws IOException {
    Sandbox sandbox = new Sandbox(folder);
    Sandbox.Outcome outcome =
        sandbox.run("experiment", "--persona", persona, "--assert-improves", "--json");
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.json().get("trace").items().get(1).get("edits").items()).hasSize(rules);
    assertThat(sandbox.run("experiment", "--persona", persona, "--json").out())
        .isEqualTo(outcome.out());
    assertThat(
            sandbox
                .run("experiment", "--persona", persona, "--assert-improves", "--gate-mode", "off")
                .exit())
        .isEqualTo(1);
  }

  @Test
  void theDemoShowsCorrectionsEvidenceAndADiff() throws IOException {
    System.setProperty("skillopt.home", System.getProperty("skillopt.root"));
    Sandbox.Outcome outcome = new Sandbox(folder).run("demo");
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out())
        .contains(
            "ACCEPTED",
            "YOU SAID IT",
            "+- Always store money",
            "-- Use Jest for tests.",
            "You said",
            "simulated");
  }

  @Test
  void onlyTheMockReadsAnUnreviewedFileAndItNeverAutoAdopts() throws IOException {
    Sandbox sandbox = new Sandbox(folder);
    String file = tasks(false).toString();
    Sandbox.Outcome refused = sandbox.run("run", "--tasks-file", file, "--backend", "handoff");
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("reviewed");

    Node night = sandbox.run("run", "--tasks-file", file, "--auto-adopt", "--json").json();
    assertThat(
            List.of(
                night.get("accepted").flag(),
                night.get("simulated").flag(),
                night.get("adopted").flag()))
        .containsExactly(true, true, false);
    Node status = sandbox.run("status", "--json").json();
    assertThat(status.get("night").number()).isEqualTo(1);
    assertThat(status.get("latest_staging").text()).isEqualTo(night.get("staging_dir").text());
  }

  @Test
  void showPromptsNeedsNoKeyAndSendsNothing() throws IOException {
    Sandbox sandbox = new Sandbox(folder);
    Sandbox.Outcome shown =
        sandbox.run(
            "dry-run",
            "--tasks-file",
            tasks(false).toString(),
            "--backend",
            "handoff",
            "--show-prompts");
    assertThat(shown.exit()).isZero();
    assertThat(shown.out()).contains("Write brief number 0").doesNotContain("Confidence:");
    assertThat(sandbox.project).isEmptyDirectory();
  }

  @Test
  void aHandoffNightTakesFewRounds() throws IOException {
    Sandbox sandbox = new Sandbox(folder);
    String[] command = {
      "run", "--tasks-file", tasks(true).toString(), "--backend", "handoff", "--json"
    };
    int rounds = 0;
    Sandbox.Outcome outcome = sandbox.run(command);
    for (; outcome.exit() == 3 && rounds < 10; rounds++, outcome = sandbox.run(command)) {
      for (Node pending :
          Json.parse(
                  Files.readAllBytes(
                      sandbox.project.resolve(".skillopt-sleep-handoff/pending.json")))
              .get("pending")
              .items()) {
        String prompt = pending.get("prompt").text();
        Sandbox.write(
            Path.of(pending.get("answer_file").text()),
            prompt.contains("JSON array")
                ? "[{\"content\": \"Close with risks.\"}, {\"content\": \"Hum.\"}]"
                : prompt.contains("Close with risks.") ? "## Risks\nConfidence: high" : "A brief.");
      }
    }
    assertThat(rounds).isEqualTo(4);
    assertThat(outcome.json().get("edits").items(edit -> edit.get("content").text()))
        .containsExactly("Close with risks.");
    assertThat(outcome.json().get("night").number()).isEqualTo(1);
  }
}
