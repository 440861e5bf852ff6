package io.skillopt.internal.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.internal.adopt.InProject;
import io.skillopt.internal.adopt.Project;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.domain.Target;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetsTest extends InProject {
  @Test
  void aNewSkillGoesInTheProjectAndAnExistingOneIsCarriedOnWith() throws IOException {
    String skill = ".claude/skills/skillopt-sleep-learned/SKILL.md";
    assertThat(project.skill.path()).isEqualTo(project.root.resolve(skill));

    Path peers = Project.write(project.home.resolve(skill), "x");
    assertThat(project.host.wiring().targets().skill().orElseThrow().path()).isEqualTo(peers);
  }

  @Test
  void settingsChooseAndSwitchOff() {
    try (Host host =
        project.host.with(
            Map.of("evolve_memory", false, "target_skill_path", "docs/deploy/SKILL.md"))) {
      assertThat(host.wiring().targets().memory()).isEmpty();
      assertThat(host.wiring().targets().skill())
          .contains(
              new Target(
                  Target.Kind.SKILL, "deploy", project.root.resolve("docs/deploy/SKILL.md")));
    }
  }

  @Test
  void aNameIsNeverAPath() throws IOException {
    Project.write(project.root.resolve("out/SKILL.md"), "x");
    assertThatThrownBy(() -> project.host.wiring().targets().ownSkill("../../out"))
        .hasMessageContaining("no skill named");
    assertThatThrownBy(
            () -> {
              try (Host host = project.host.with(Map.of("managed_skill_name", "../../out"))) {
                host.wiring().targets().skill();
              }
            })
        .hasMessageContaining("managed_skill_name");
  }

  @Test
  void twoSkillsWithOneNameAreAmbiguousUnlessTheyAreOneFile() throws IOException {
    Path first = Project.write(project.root.resolve(".claude/skills/deploy/SKILL.md"), "x");
    Files.createSymbolicLink(project.root.resolve(".agents"), Path.of(".claude"));
    assertThat(project.host.wiring().targets().ownSkill("deploy").path()).isEqualTo(first);

    Project.write(project.home.resolve(".claude/skills/deploy/SKILL.md"), "y");
    assertThatThrownBy(() -> project.host.wiring().targets().ownSkill("deploy"))
        .hasMessageContaining("several");
  }

  @Test
  void aLinkToAnotherKindOfFileIsRefused() throws IOException {
    Files.delete(project.memory.path());
    Files.createSymbolicLink(project.memory.path(), Path.of("../.profile"));

    assertThatThrownBy(() -> project.host.wiring().targets().memory())
        .hasMessageContaining("not a Markdown file");
  }

  @Test
  void aLinkThatLeavesThroughAMissingFolderIsFollowed(@TempDir Path folder) throws IOException {
    Path inside = Files.createDirectory(folder.resolve("inside"));
    Files.createSymbolicLink(inside.resolve("exit"), folder);
    Path link = Files.createSymbolicLink(inside.resolve("link"), Path.of("absent/../exit/x"));
    assertThat(RealPaths.isAmongFilesOf(inside, link)).isFalse();
  }
}
