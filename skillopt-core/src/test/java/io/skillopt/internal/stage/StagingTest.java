package io.skillopt.internal.stage;

import static io.skillopt.internal.adopt.Project.accepted;
import static io.skillopt.internal.adopt.Project.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.internal.adopt.InProject;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Trial;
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
    Staging.stage(project.host, project.night(true, accepted(project.rule("Pretend."))), "");
    project.stage(trial(Trial.Outcome.UNDECIDED, project.rule("Real.")));
    Staging.stage(project.host, project.night(true, accepted(project.rule("Real."))), "");

    assertThat(Pending.read(project.host).rules())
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
      Path latest = Staging.stage(host, project.night(false), "");

      assertThat(StagingArea.of(host).nights())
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
  void deletingAFolderDiscardsItsRules() throws IOException {
    StagingArea.of(project.host).delete(project.stage(accepted(project.rule("One."))));

    assertThat(project.pending()).isEmpty();
  }

  @Test
  void aStagingFolderThatIsALinkIsRefused() throws IOException {
    Files.createSymbolicLink(project.root.resolve(".skillopt-sleep"), project.home);

    assertThatThrownBy(() -> project.stage()).hasMessageContaining("remove the link");
    assertThat(project.home.resolve("staging")).doesNotExist();
  }

  @Test
  void aCorruptLedgerIsSetAsideAndTheProposalStillAdopts() throws Exception {
    project.stage(
        accepted(project.rule("One.")), trial(Trial.Outcome.UNDECIDED, project.rule("Maybe.")));
    Files.writeString(project.host.stateDir().resolve("ledger.json"), "{\"form");
    project.run("adopt");

    assertThat(project.warnings).singleElement().asString().contains("set aside");
    assertThat(project.liveRules()).containsExactly("One.");
  }
}
