package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.cli.Sandbox.Outcome;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lays out the home and project that SkillOpt-Sleep left behind, and carries on in them. */
class MovingOverTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("skillopt.root"), "../shared/corpus/skillopt-sleep");
  private static final String NIGHT = "staging/20261225-173159-2/";

  @TempDir Path folder;
  private Sandbox sandbox;
  private Path instructions;
  private Path ownSkill;
  private Path state;

  @BeforeEach
  void moveIn() throws IOException {
    assumeTrue(Files.isDirectory(CORPUS));
    sandbox = new Sandbox(folder.toRealPath());
    copy("config.json", sandbox.home.resolve(".skillopt-sleep/config.json"));
    state = copy("state.json", sandbox.home.resolve(".skillopt-sleep/state.json"));
    instructions = copy("before/CLAUDE.md", sandbox.project.resolve("CLAUDE.md"));
    ownSkill =
        copy(
            "before/commit-style.SKILL.md",
            sandbox.project.resolve(".claude/skills/commit-style/SKILL.md"));
    for (String file :
        List.of(
            "../.latest",
            "manifest.json",
            "report.json",
            "report.md",
            "proposed_CLAUDE.md",
            "proposed_SKILL.md",
            "proposed_SKILL.commit-style.md")) {
      copy(NIGHT + file, sandbox.project.resolve(".skillopt-sleep/" + NIGHT + file).normalize());
    }
  }

  private Path copy(String sample, Path to) throws IOException {
    String text = Files.readString(CORPUS.resolve(sample));
    return Sandbox.write(
        to,
        text.replace("/home/kai/shop-api", sandbox.project.toString())
            .replace("/home/kai", sandbox.home.toString()));
  }

  private static void hasThePeersKeys(Outcome outcome, String sample) throws IOException {
    Node expected = Json.parse(Files.readAllBytes(CORPUS.resolve("json/" + sample)));
    assertThat(outcome.json().fields().keySet())
        .as(outcome.err())
        .containsAll(expected.fields().keySet());
  }

  @Test
  void itsNightsAreCountedAndItsPendingProposalAdoptsAndRollsBack() throws IOException {
    String before = Files.readString(instructions);
    Outcome status = sandbox.run("status", "--json");
    hasThePeersKeys(status, "status.json");
    assertThat(status.err()).isEmpty();
    assertThat(status.json().get("night").number()).isEqualTo(3);
    assertThat(status.json().get("has_managed_proposal").flag()).isTrue();

    Outcome unselected = sandbox.run("adopt", "--json");
    assertThat(unselected.exit()).isEqualTo(2);
    hasThePeersKeys(unselected, "adopt-selection-required.json");
    hasThePeersKeys(sandbox.run("adopt", "--skill", "commit-style", "--json"), "adopt-skill.json");
    hasThePeersKeys(sandbox.run("adopt", "--legacy", "--json"), "adopt.json");

    assertThat(ownSkill).content().contains("- Write conventional commits");
    assertThat(sandbox.home.resolve(".claude/skills/skillopt-sleep-learned/SKILL.md"))
        .content()
        .contains("- Use pnpm");
    assertThat(Files.readString(instructions)).startsWith(before).contains("- 金额一律用整数分存储。");
    assertThat(sandbox.run("rollback").exit()).isZero();
    assertThat(Files.readString(instructions)).isEqualTo(before);
  }

  @Test
  void itsTasksFilesRunAndItsBlocksAreRead() throws IOException {
    copy("adopted/CLAUDE.md", instructions);
    copy("tasks.reviewed.json", sandbox.project.resolve("reviewed.json"));
    copy("tasks.draft.json", sandbox.project.resolve("draft.json"));
    assertThat(sandbox.run("why").out()).contains("金额一律用整数分存储");
    try (ServerSocket model = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + model.getLocalPort();
      assertThat(
              sandbox
                  .run(
                      "run", "--tasks-file", "draft.json", "--backend", "openai", "--base-url", url)
                  .err())
          .contains("reviewed");
    }

    // Its config has a cap of 10 tokens, which it never read.
    assertThat(sandbox.run("run", "--tasks-file", "reviewed.json").err())
        .contains("max_tokens_per_night");
    Outcome run =
        sandbox.run(
            "run", "--tasks-file", "reviewed.json", "--max-tokens-per-night", "0", "--json");

    hasThePeersKeys(run, "run.json");
    assertThat(run.json().get("n_tasks").number().intValue()).isPositive();
  }

  @Test
  void itsArchiveCarriesOnUnderItsCronArgumentsAndItsStateIsNeverWritten() throws IOException {
    String before = Files.readString(state);
    Files.writeString(
        state.resolveSibling("config.json"),
        "{\"holdout_fraction\": 0.34, \"multi_skill_report\": false}");

    Outcome run =
        sandbox.run(
            "run",
            "--project",
            sandbox.project.toString(),
            "--scope",
            "invoked",
            "--backend",
            "mock",
            "--auto-adopt",
            "--json");

    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(run.json().get("night").number()).isEqualTo(4);
    Outcome real = sandbox.run("run", "--backend", "handoff", "--json");
    assertThat(real.json().get("handoff_pending").integer())
        .as("its tasks are replayed")
        .isPositive();
    assertThat(Files.readString(state)).isEqualTo(before);
  }

  @Test
  void itsCronEntryIsRemovedAndNoOther() throws IOException {
    String mine = "0 9 * * * backup\n";
    Path table =
        Sandbox.write(
            folder.resolve("table"),
            mine
                + "# >>> skillopt-sleep (managed) >>>\n17 3 * * * python -m skillopt_sleep run # project-sha256="
                + Hashes.sha256(sandbox.project.toString())
                + "\n# <<< skillopt-sleep (managed) <<<\n");
    Path crontab =
        Sandbox.write(
            folder.resolve("bin/crontab"),
            "#!/bin/sh\nif [ \"$1\" = -l ]; then /bin/cat '%1$s'; else /bin/cat >'%1$s'; fi\n"
                .formatted(table));
    assertThat(crontab.toFile().setExecutable(true)).isTrue();
    sandbox.environment.put("PATH", crontab.getParent().toString());

    assertThat(sandbox.run("unschedule").exit()).isZero();

    assertThat(table).hasContent(mine);
  }
}
