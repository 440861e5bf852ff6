package io.skillopt.skills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest {
  private static final String SKILL =
      "---\nname: demo\ndescription: Cuts a release\n---\n\nTag it.\n";

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new Workshop(folder);
  }

  private Result call(String name, Map<String, ?> arguments) throws Exception {
    return shop.operation(name).call(arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "~/private/demo",
        "../home/private/demo/SKILL.md",
        "linked",
        "file",
        ".claude/skills/demo",
        "~/absent",
        ".git/demo"
      })
  void aModelCannotReadASkillElsewhere(String path) throws Exception {
    Path skill = shop.write("../home/private/demo/SKILL.md", SKILL);
    shop.write(".git/demo/SKILL.md", SKILL);
    Files.createSymbolicLink(shop.project.resolve("linked"), skill.getParent());
    Files.createSymbolicLink(
        Files.createDirectory(shop.project.resolve("file")).resolve("SKILL.md"), skill);
    Files.createSymbolicLink(
        Files.createDirectory(shop.project.resolve(".claude")).resolve("skills"),
        shop.home.resolve("private"));

    for (String name : List.of("skill_validate", "skill_package")) {
      assertThatThrownBy(() -> call(name, Map.of("path", path)))
          .hasMessageContaining("outside the project");
    }
    assertThatThrownBy(
            () -> call("skill_improve_description", Map.of("path", path, "usage", "ship it")))
        .hasMessageContaining("outside the project");
  }

  @Test
  void aLinkThatGoesThroughAMissingFolderIsOutside() throws Exception {
    Files.createSymbolicLink(shop.project.resolve("exit"), shop.home);
    Files.createSymbolicLink(shop.project.resolve("skills"), Path.of("absent/../exit/new"));

    assertThatThrownBy(
            () ->
                call("skill_new", Map.of("goal", "Tag it", "confirm", true, "outputDir", "skills")))
        .hasMessageContaining("outside the project");
    assertThat(shop.home).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".dsh/skills", ".agents/skills", ".claude/skills", ".codex/skills", "listed"})
  void aModelWorksOnTheUsersInstalledSkills(String root) throws Exception {
    shop.context.setting("skill_roots", List.of("~/listed"));
    Path skill = shop.write("../home/" + root + "/demo/SKILL.md", SKILL);
    String path = "~/" + root + "/demo";

    call(
        "skill_improve_description",
        Map.of("path", path, "usage", "publish a hotfix", "commit", true));
    call("skill_package", Map.of("path", path));

    assertThat(skill).content().contains("hotfix");
    assertThat(shop.home.resolve(root).resolve("demo.skill")).exists();
  }

  @Test
  void aSkillThatTheUserLinkedInIsInstalledButItsNeighboursAreNot() throws Exception {
    Path skill = shop.write("../home/dotfiles/demo/SKILL.md", SKILL);
    shop.write("../home/dotfiles/other/SKILL.md", SKILL);
    Path root = Files.createDirectories(shop.home.resolve(".claude/skills"));
    Files.createSymbolicLink(root.resolve("demo"), skill.getParent());

    assertThat(call("skill_validate", Map.of("path", "~/.claude/skills/demo")).exitCode()).isZero();
    assertThatThrownBy(() -> call("skill_validate", Map.of("path", "~/dotfiles/other")))
        .hasMessageContaining("outside the project");
  }

  @Test
  void aProjectThatIsASkillIsPackedInsideItself() throws Exception {
    shop.write("SKILL.md", SKILL);

    call("skill_package", Map.of("path", "."));

    assertThat(shop.project.resolve("project.skill")).exists();
    assertThat(shop.project.resolveSibling("project.skill")).doesNotExist();
  }
}
