package io.skillopt.internal.adopt;

import static io.skillopt.internal.adopt.Project.accepted;
import static io.skillopt.internal.adopt.Project.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StagingTest extends InProject {
  @Test
  void aNightsFilesArePrivateAndIgnoredByGit() throws IOException {
    Path night = project.stage(accepted(project.rule("Use pnpm.")));

    assertThat(night).hasFileName("20260301-031700");
    assertThat(night.resolveSibling(".gitignore")).hasContent("*");
    assertThat(night.resolveSibling(".latest")).hasContent("20260301-031700");
    for (String file :
        List.of("manifest.json", "proposed_CLAUDE.md", "report.md", "report.json", "report.html")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(night.resolve(file))))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void anEmptyNightHidesNothingAndALaterVerdictReplacesTheEarlier() throws Exception {
    project.stage(
        trial(
            Trial.Outcome.UNDECIDED,
            project.rule("One."),
            project.rule("Two."),
            project.rule("Three.")));
    Path empty = project.stage();
    assertThat(project.pending()).hasSize(3);
    assertThat(empty.resolve("report.md")).content().contains("Still pending", "Three.");

    project.stage(
        accepted(project.rule("One.")), trial(Trial.Outcome.REJECTED, project.rule("Two.")));
    project.stage();
    project.run("adopt");
    assertThat(project.liveRules()).containsExactly("One.");
    assertThat(project.pending()).containsExactly("Three.");
  }

  @Test
  void aSimulationGivesWayToARealNightAndNeverTheReverse() throws IOException {
    Project.stage(project.host, project.night(true, accepted(project.rule("Pretend."))));
    project.stage(trial(Trial.Outcome.UNDECIDED, project.rule("Real.")));
    Project.stage(project.host, project.night(true, accepted(project.rule("Real."))));

    assertThat(new Rules(project.host).read().rules())
        .singleElement()
        .matches(rule -> rule.isUnproven() && !rule.simulated());
  }

  @Test
  void pruningSparesWhatIsPendingAdoptedOrNotOurs() throws Exception {
    Path adopted = project.stage(accepted(project.rule("One.")));
    project.run("adopt");
    Path pending = project.stage(accepted(project.rule("Two.")));
    Path foreign = Files.createDirectories(adopted.resolveSibling("20200101-000000"));
    Path settled = project.stage();
    try (Host host = project.host.with(Map.of("keep_nights", 1))) {
      Path latest = Project.stage(host, project.night(false));

      assertThat(new Rules(host).area().nights())
          .containsExactly(latest, pending, adopted, foreign)
          .doesNotContain(settled);
    }
  }

  @Test
  void aNightStillNamesARuleThatWasStagedAgain() throws Exception {
    Path first = project.stage(accepted(project.rule("One.")));
    project.stage(accepted(project.rule("One."), project.rule("Two.")));
    project.run("adopt", "staging", first.getFileName().toString());

    assertThat(project.liveRules()).containsExactly("One.");
  }

  @Test
  void aRuleOutlivesItsFolderAsAfterGitClean() throws Exception {
    new Rules(project.host).area().delete(project.stage(accepted(project.rule("One."))));
    assertThat(project.run("adopt").exitCode()).isZero();
    assertThat(project.liveRules()).containsExactly("One.");
    project.run("rollback");
    assertThat(project.memory.path()).hasContent(Project.NOTES);
  }

  @Test
  void aStagingFolderThatIsALinkIsRefused() throws IOException {
    Files.createSymbolicLink(project.root.resolve(".skillopt-sleep"), project.home);

    assertThatThrownBy(() -> project.stage()).hasMessageContaining("remove the link");
    assertThat(project.home.resolve("staging")).doesNotExist();
  }

  @Test
  void aDamagedLedgerIsRecoveredWithItsRefusalsOrStopsTheCommand() throws Exception {
    project.stage(accepted(project.rule("One."), project.rule("Two."), project.rule("Three.")));
    project.run("adopt", "rule", Patch.ruleId("One."));
    project.run("reject", "rule", Patch.ruleId("Two."));
    Path ledger = Files.writeString(project.host.stateDir().resolve("ledger.json"), "{\"form");
    project.run("adopt");
    assertThat(project.warnings).singleElement().asString().contains("set aside", "last good copy");
    assertThat(project.liveRules()).containsExactly("One.", "Three.");
    project.run("rollback");
    project.run("rollback");
    assertThat(project.memory.path()).hasContent(Project.NOTES);

    Files.writeString(ledger, "");
    Files.writeString(ledger.resolveSibling("ledger.json.spare"), "");
    assertThat(project.run("adopt").data()).containsEntry("error", "damaged_state");
    assertThat(project.liveRules()).isEmpty();
  }
}
