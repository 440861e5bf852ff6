package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.cli.Sandbox.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void start() throws IOException {
    sandbox = new Sandbox(folder);
  }

  @Test
  void aNewUserIsToldWhereItLookedAndNothingIsWritten() {
    Outcome outcome = sandbox.run("doctor");

    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out())
        .contains(
            ".claude/projects",
            "only simulates",
            "claude loads " + sandbox.project.resolve("CLAUDE.md"))
        .doesNotContain("front matter");
    assertThat(sandbox.home).isEmptyDirectory();
    assertThat(sandbox.project).isEmptyDirectory();
  }

  @Test
  void everyProblemIsReportedAtOnce() throws IOException {
    Sandbox.write(
        sandbox.home.resolve(".skillopt-sleep/config.json"),
        "{\"modle\": \"m\", \"gate\": \"pared\"}");
    Sandbox.write(sandbox.home.resolve(".claude/projects/p/cut.jsonl"), "{not json\n{}\n");
    Sandbox.write(sandbox.project.resolve("CLAUDE.md"), "<!-- SKILLOPT-SLEEP:LEARNED START -->\n");
    Sandbox.write(sandbox.project.resolve("notes/SKILL.md"), "No front matter.\n");

    Outcome outcome =
        sandbox.run(
            "doctor",
            "--json",
            "--scope",
            "all",
            "--target-skill-path",
            "notes/SKILL.md",
            "--backend",
            "openai",
            "--api-key-file",
            "absent.key");

    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(
            outcome
                .json()
                .get("checks")
                .items(each -> each.get("status").text() + " " + each.get("check").text()))
        .contains(
            "warning config",
            "warning source",
            "failed backend",
            "failed gate",
            "failed target",
            "warning target");
    assertThat(outcome.out())
        .contains(
            "did you mean model?",
            "did you mean paired?",
            "cut.jsonl",
            "will not load",
            "front matter");
  }
}
