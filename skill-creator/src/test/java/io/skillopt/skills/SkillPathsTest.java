package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkillPathsTest {
  private static final String SKILL =
      "---\nname: demo\ndescription: Cuts a release\n---\n\nTag it.\n";

  private static final Map<String, ?> NEW =
      Map.of("goal", "Tag it", "name", "demo", "confirm", true);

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
    assertThat(shop.project.resolve("demo.skill")).exists();
    assertThat(SkillPaths.children(shop.home.resolve(root)))
        .containsExactly(skill.getParent().normalize());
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
  void aNewSkillGoesWhereTheChosenAgentLoadsIt() throws Exception {
    Path personal = shop.home.resolve(".claude/skills");
    shop.choose("claude", shop.project.resolve(".claude/skills"), personal);

    call("skill_new", NEW);
    call("skill_new", Map.of("goal", "Tag it", "confirm", true, "outputDir", "~/.claude/skills"));

    assertThat(shop.project.resolve(".claude/skills/demo/SKILL.md")).exists();
    assertThat(SkillPaths.children(shop.home)).containsExactly(personal.getParent());
    assertThat(personal.resolve("tag/SKILL.md")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {".dsh/skills", ".agents/skills", ".claude/skills", ".codex/skills"})
  void withAChosenSourceAModelReachesNoOtherAgentsSkills(String root) throws Exception {
    shop.choose("recorded", shop.project.resolve(".agents/skills"));
    shop.write("../home/" + root + "/other/SKILL.md", SKILL.replace("demo", "neighbour"));
    shop.write("demo/SKILL.md", SKILL);
    String other = "~/" + root + "/other";

    Map.<String, Map<String, ?>>of(
            "skill_validate", Map.of("path", other),
            "skill_package", Map.of("path", "demo", "outDir", "~/" + root),
            "skill_improve_description", Map.of("path", other, "usage", "ship it"),
            "skill_new", Map.of("document", other + "/SKILL.md", "goal", "Copy it"))
        .forEach(
            (name, arguments) ->
                assertThatThrownBy(() -> call(name, arguments))
                    .hasMessageContaining("outside the project"));

    List<String> prompts = shop.model(request -> Reply.of("demo"));
    call(
        "skill_improve_description",
        Map.of("path", "demo", "usage", "ship it; tag it; cut it; push it"));
    assertThat(prompts).anyMatch(prompt -> prompt.contains("these skills"));
    assertThat(prompts).noneMatch(prompt -> prompt.contains("neighbour"));
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "web"})
  void aRepositorysLinkedSkillRootOpensNothing(String folder) throws Exception {
    Path repository = shop.project;
    shop.write(".git/HEAD", "");
    Path skill = shop.write("../home/private/memo/SKILL.md", SKILL);
    Path root = Files.createDirectory(repository.resolve(".dsh")).resolve("skills");
    shop = new Workshop(shop.home, repository.resolve(folder).normalize());
    shop.choose("dsh", root);
    Map<String, ?> memo = Map.of("path", root.resolve("memo").toString());

    Files.createSymbolicLink(root, shop.home.resolve("private"));
    assertThatThrownBy(() -> call("skill_new", NEW)).hasMessageContaining("outside the project");
    assertThatThrownBy(() -> call("skill_validate", memo))
        .hasMessageContaining("outside the project");

    Files.delete(root);
    call("skill_new", NEW);
    assertThat(root.resolve("demo/SKILL.md")).exists();
    Files.createSymbolicLink(root.resolve("memo"), skill.getParent());
    assertThatThrownBy(() -> call("skill_validate", memo))
        .hasMessageContaining("outside the project");
  }

  @Test
  void aProjectMayBeOnAnotherFileSystemThanTheHome(@TempDir Path folder) throws Exception {
    try (FileSystem files =
        FileSystems.newFileSystem(folder.resolve("tenant.zip"), Map.of("create", true))) {
      shop = new Workshop(shop.home, files.getPath("/tenant"));
      shop.choose("recorded", shop.project.resolve(".agents/skills"));
      shop.write("notes.md", "# Demo\n1. Tag it.\n2. Push it.\n");
      String path = ".agents/skills/demo";

      call("skill_new", Map.of("goal", "notes.md", "confirm", true));
      call("skill_improve_description", Map.of("path", path, "usage", "hotfix"));
      call("skill_package", Map.of("path", path));

      assertThat(call("skill_validate", Map.of("path", path)).exitCode()).isZero();
      try (ZipInputStream zip =
          new ZipInputStream(Files.newInputStream(shop.project.resolve("demo.skill")))) {
        assertThat(zip.getNextEntry().getName()).isEqualTo("demo/SKILL.md");
        assertThat(zip).asString(UTF_8).contains("2. Push it.");
      }
      assertThatThrownBy(() -> call("skill_validate", Map.of("path", "~/.dsh/skills/demo")))
          .hasMessageContaining("outside the project");
      assertThat(shop.home).isEmptyDirectory();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".agents/skills", ".cursor/skills", ".claude/skills/team"})
  void aPackageLiesInASkillRootOnlyIfAsked(String root) throws Exception {
    shop.write(root + "/demo/SKILL.md", SKILL);

    assertThat(shop.run("skill_package", "path", root + "/demo").data())
        .containsEntry("path", shop.project.resolve("demo.skill").toString());
    assertThat(shop.project.resolve(root + "/demo.skill")).doesNotExist();

    shop.run("skill_package", "path", root + "/demo", "outDir", root);
    assertThat(shop.project.resolve(root + "/demo.skill")).exists();
  }

  @Test
  void aProjectInsideASkillRootTakesNoPackage() throws Exception {
    shop = new Workshop(shop.home, shop.home.resolve(".claude/skills/demo"));
    shop.write("SKILL.md", SKILL);

    assertThatThrownBy(() -> call("skill_package", Map.of("path", ".")))
        .hasMessageContaining("give outDir");
    shop.run("skill_package", "path", ".");
    assertThat(shop.home.resolve("demo.skill")).exists();
  }

  @Test
  void aProjectThatIsASkillIsPackedInsideItself() throws Exception {
    shop.write("SKILL.md", SKILL);

    call("skill_package", Map.of("path", "."));

    assertThat(shop.project.resolve("project.skill")).exists();
    assertThat(shop.project.resolveSibling("project.skill")).doesNotExist();
  }
}
