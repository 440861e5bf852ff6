package io.skillopt.internal.adopt;

import static io.skillopt.internal.adopt.Project.accepted;
import static io.skillopt.internal.adopt.Project.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.internal.app.Rules;
import io.skillopt.internal.commands.StagingStatus;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.store.ProjectLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdoptionTest extends InProject {
  private Patch ownSkillRule() throws IOException {
    Project.write(
        project.root.resolve(".claude/skills/deploy/SKILL.md"), "---\nname: deploy\n---\n");
    return Patch.add(project.host.wiring().targets().ownSkill("deploy"), "Tag first.", "");
  }

  @Test
  void adoptsWhatWasProposedAfterABackupAndRollsItBack() throws Exception {
    assertRefused(project.run("adopt"), "no_staging", "skillopt run");
    Path night =
        project.stage(
            accepted(project.rule("Use pnpm."), Patch.add(project.skill, "Tag first.", "")));
    assertThat(project.memory.path()).hasContent(Project.NOTES);
    assertThat(project.run("diff").text())
        .contains("+++ b/CLAUDE.md", "+- Use pnpm.", "--- /dev/null");

    assertThat(project.run("adopt").data())
        .containsEntry("mode", "legacy")
        .containsEntry("staging_dir", night.toString())
        .containsEntry(
            "updated_paths",
            List.of(project.skill.path().toString(), project.memory.path().toString()));
    assertThat(project.memory.path()).hasSameBinaryContentAs(night.resolve("proposed_CLAUDE.md"));
    assertThat(project.skill.path()).hasSameBinaryContentAs(night.resolve("proposed_SKILL.md"));
    assertThat(night.resolve("backup/CLAUDE.md")).hasContent(Project.NOTES);
    assertRefused(project.run("adopt"), "adoption_refused", "already adopted");

    project.run("rollback");
    assertThat(Files.readString(project.memory.path())).isEqualTo(Project.NOTES);
    assertThat(project.root.resolve(".claude")).doesNotExist();
    assertThat(project.run("history").text()).contains("adopted (rolled back)", "undid adoption 1");
    assertThatThrownBy(() -> project.run("rollback")).hasMessageContaining("nothing to roll back");
    assertThat(project.adoptAutomatically(night)).isFalse();
    assertThat(project.run("adopt").exitCode()).isZero();
    assertThat(project.liveRules()).containsExactly("Use pnpm.");
  }

  @Test
  void keepsALinkAndPermissions() throws Exception {
    Path real = Files.move(project.memory.path(), project.root.resolve("AGENTS.md"));
    Files.createSymbolicLink(project.memory.path(), Path.of("AGENTS.md"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-rw----"));
    project.stage(accepted(project.rule("Use pnpm.")));
    project.run("adopt");

    assertThat(project.memory.path()).isSymbolicLink();
    assertThat(real).content().startsWith(Project.NOTES).contains("- Use pnpm.");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-rw----");
  }

  @Test
  void handEditsOutsideTheBlockOutliveAdoptionAndRollback() throws Exception {
    project.stage(accepted(project.rule("Use pnpm.")));
    Project.edit(project.memory.path(), "Shop", "Store");
    project.run("adopt");
    assertThat(project.liveRules()).containsExactly("Use pnpm.");
    Project.edit(project.memory.path(), "Run the", "Run all");
    project.run("rollback");

    assertThat(Files.readString(project.memory.path()))
        .isEqualTo("# Store\n\n\n\nRun all tests.\n");
  }

  @Test
  void aHandEditInsideTheBlockIsAConflictAndNothingIsWritten() throws Exception {
    project.stage(accepted(project.rule("Use pnpm.")));
    project.run("adopt");
    project.stage(accepted(project.rule("Use tabs."), Patch.add(project.skill, "Tag first.", "")));
    Project.edit(project.memory.path(), "pnpm", "yarn");

    assertRefused(project.run("adopt"), "adoption_refused", "conflict");
    assertThat(project.skill.path()).doesNotExist();
    assertThat(project.run("diff").text()).contains("CONFLICT");

    project.run("adopt", "force", true);
    assertThat(project.liveRules()).containsExactly("Use yarn.", "Use tabs.");
    Project.edit(project.memory.path(), "yarn", "bun");
    assertThatThrownBy(() -> project.run("rollback")).hasMessageContaining("conflict");
    project.run("rollback", "force", true);
    assertThat(project.liveRules()).containsExactly("Use bun.");
  }

  @Test
  void takesRulesOneAtATimeAcrossNightsAndKeepsEveryBackup() throws Exception {
    Path first = project.stage(accepted(project.rule("One."), project.rule("Two.")));
    project.stage(accepted(project.rule("Three.")));
    assertRefused(project.run("adopt", "rule", "r0"), "invalid_selection", Patch.ruleId("One."));

    project.run("adopt", "rule", Patch.ruleId("Two."));
    project.run("adopt", "staging", first.toString());
    project.run("adopt");
    assertThat(project.liveRules()).containsExactly("Two.", "One.", "Three.");
    assertThat(first.resolve("backup/CLAUDE.md")).hasContent(Project.NOTES);

    for (int i = 0; i < 3; i++) {
      project.run("rollback");
    }
    assertThat(Files.readString(project.memory.path())).isEqualTo(Project.NOTES);
    project.run("adopt");
    assertThat(project.liveRules()).containsExactlyInAnyOrder("One.", "Two.", "Three.");
  }

  @Test
  void anUnprovenRuleIsShownButTakenOnlyWhenAskedFor() throws Exception {
    Path night = project.stage(trial(Trial.Outcome.UNDECIDED, project.rule("Maybe.")));

    assertThat(project.adoptAutomatically(night)).isFalse();
    assertThat(project.run("adopt").text()).contains("Nothing to adopt", "--rule ID");

    assertThat(project.run("diff").text()).containsSubsequence("undecided", "+- Maybe.");
    assertThat(project.liveRules()).isEmpty();

    project.operation("adopt").call(Map.of("unproven", true));
    assertThat(project.liveRules()).containsExactly("Maybe.");
    project.run("rollback");
    project.run("adopt", "rule", Patch.ruleId("Maybe."));
    assertThat(project.liveRules()).containsExactly("Maybe.");
  }

  @Test
  void autoAdoptionLeavesSimulatedNightsAndOwnSkills() throws Exception {
    Path real = project.stage(accepted(project.rule("Real.")), accepted(ownSkillRule()));
    Path simulated =
        Project.stage(project.host, project.night(true, accepted(project.rule("Pretend."))));

    assertThat(project.adoptAutomatically(simulated)).isFalse();
    assertThat(project.adoptAutomatically(real)).isTrue();
    assertThat(project.pending()).containsExactly("Tag first.", "Pretend.");
    project.run("adopt", "allSkills", true);
    assertThat(project.pending()).containsExactly("Pretend.");
    assertThat(project.run("adopt").text()).contains("the evidence was simulated");
  }

  @Test
  void ownSkillsNeedASelection() throws Exception {
    Path night = project.stage(accepted(project.rule("Use pnpm.")), accepted(ownSkillRule()));

    assertRefused(project.run("adopt"), "selection_required", "deploy");
    assertRefused(
        project.run("adopt", "legacy", true, "allSkills", true), "invalid_selection", "only one");
    assertThat(project.run("adopt", "skill", "deploy").data()).containsEntry("mode", "skills");
    assertThat(night.resolve("backup/skills/deploy/SKILL.md")).exists();
    assertThat(StagingStatus.of(project.host))
        .containsEntry("adopted_skills", List.of("deploy"))
        .containsEntry("staged_skills", List.of())
        .containsEntry("has_managed_proposal", true);
    assertRefused(project.run("adopt", "allSkills", true), "no_staged_skills", "pending");
  }

  @Test
  void aRefusalIsRemembered() throws Exception {
    project.stage(accepted(project.rule("One."), project.rule("Two.")));
    project.run("reject", "rule", Patch.ruleId("One."));
    project.stage(accepted(project.rule("ONE.")));

    assertThat(project.pending()).containsExactly("Two.");
    assertThat(new Rules(project.host).read().book().is(Rule.State.REFUSED, Patch.ruleId("One.")))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"manifest.json,shop-api/CLAUDE.md,.profile", "proposed_CLAUDE.md,Use pnpm.,@.env"})
  void aTamperedFolderIsRefused(String file, String from, String to) throws Exception {
    Project.edit(project.stage(accepted(project.rule("Use pnpm."))).resolve(file), from, to);

    assertRefused(project.run("adopt"), "adoption_refused", file + " changed since staging");
    assertThat(project.home.resolve(".profile")).doesNotExist();
    assertThat(project.liveRules()).isEmpty();
  }

  @Test
  void aLinkMadeSinceStagingIsRefused() throws Exception {
    project.stage(accepted(project.rule("Use pnpm.")));
    Path elsewhere = Files.move(project.memory.path(), project.home.resolve("other.md"));
    Files.createSymbolicLink(project.memory.path(), elsewhere);

    assertRefused(project.run("adopt"), "adoption_refused", "now leads to");
    assertThat(elsewhere).hasContent(Project.NOTES);
  }

  @Test
  void aBackupIsNeverWrittenThroughALink() throws Exception {
    Path night = project.stage(accepted(project.rule("Use pnpm.")));
    Files.createSymbolicLink(night.resolve("backup"), project.home);

    assertRefused(project.run("adopt"), "staging_refused", "link");
    assertThat(project.home.resolve("CLAUDE.md")).doesNotExist();
  }

  @Test
  void neverSwitchesOffAnAgentsFileThatCameAfterTheNight() throws Exception {
    Files.delete(project.memory.path());
    project.stage(accepted(project.rule("Use pnpm.")));
    Project.write(project.root.resolve("AGENTS.md"), "# Ours\n");

    assertRefused(project.run("adopt"), "adoption_refused", "switch off");
  }

  @Test
  void aModelCannotChooseAFolderOrForce() {
    assertThat(project.operation("adopt").inputSchema().toString())
        .contains("rule", "unproven")
        .doesNotContain("staging", "force");
  }

  @Test
  void aSecondRunIsTurnedAway() throws Exception {
    project.stage(accepted(project.rule("Use pnpm.")));
    new Rules(project.host)
        .locked(
            pending -> {
              assertRefused(project.run("adopt"), "already_running", "already running");
              assertThat(ProjectLock.isHeld(project.host.state())).isTrue();
              return true;
            });
    assertThat(ProjectLock.isHeld(project.host.state())).isFalse();
    assertThat(project.run("adopt").exitCode()).isZero();
  }
}
