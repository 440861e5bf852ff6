package io.skillopt.skills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageTest {
  private Workshop shop;
  private Path skill;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new Workshop(folder);
    skill = shop.skill("name: demo\ndescription: Does it").getParent();
  }

  @Test
  void leavesOutWhatMustNotTravelAndSaysSo() throws Exception {
    for (String name :
        List.of(
            "docs/evals/说明.md",
            "evals/a",
            "x/__pycache__/a",
            "x/node_modules/a",
            "x/a.pyc",
            "x/.DS_Store",
            ".git/config",
            ".env",
            "x/.env.local",
            "SKILL.md.bak")) {
      shop.write("demo/" + name, "text");
    }
    Files.createSymbolicLink(skill.resolve("outside"), shop.write("private.txt", "text"));
    Files.createSymbolicLink(skill.resolve("settings"), Path.of(".env"));
    Files.createSymbolicLink(skill.resolve("x/loop"), skill);
    Files.createSymbolicLink(skill.resolve("README.md"), Path.of("SKILL.md"));
    shop.run("skill_package", "path", "demo", "outDir", "demo");
    Result again = shop.run("skill_package", "path", "demo", "outDir", "demo");

    try (ZipFile zip = new ZipFile(skill.resolve("demo.skill").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactly("demo/README.md", "demo/SKILL.md", "demo/docs/evals/说明.md");
    }
    assertThat(Workshop.json(again).get("left_out").findValuesAsText("path"))
        .containsExactlyInAnyOrder(
            "evals/",
            "x/__pycache__/",
            "x/node_modules/",
            "x/a.pyc",
            "x/.DS_Store",
            ".git/",
            ".env",
            "x/.env.local",
            "SKILL.md.bak",
            "outside",
            "settings",
            "x/loop/",
            "demo.skill");
  }

  @Test
  void keepsExecutableBitsAndNothingElseOfTheFileSystem() throws Exception {
    Path script =
        Files.setPosixFilePermissions(
            shop.write("demo/run.sh", "true"), PosixFilePermissions.fromString("rwx------"));
    Path archive = shop.project.resolve("demo.skill");
    shop.run("skill_package", "path", "demo");
    byte[] first = Files.readAllBytes(archive);
    Files.setLastModifiedTime(script, FileTime.fromMillis(0));
    shop.run("skill_package", "path", "demo/SKILL.md");

    assertThat(archive).hasBinaryContent(first);
    try (FileSystem zip =
        FileSystems.newFileSystem(archive, Map.of("enablePosixFileAttributes", true))) {
      assertThat(Files.getPosixFilePermissions(zip.getPath("demo/run.sh")))
          .isEqualTo(PosixFilePermissions.fromString("rwxr-xr-x"));
      assertThat(Files.getPosixFilePermissions(zip.getPath("demo/SKILL.md")))
          .isEqualTo(PosixFilePermissions.fromString("rw-r--r--"));
    }
  }

  @Test
  void refusesAnInvalidSkill() throws Exception {
    shop.skill("name: Demo\ndescription: x");
    assertThatThrownBy(() -> shop.run("skill_package", "path", "demo"))
        .hasMessageContaining("line 2: name must be");
    assertThat(shop.project.resolve("demo.skill")).doesNotExist();
  }

  @Test
  void aModelWritesOnlyInTheProjectAndAPersonAnywhere() throws Exception {
    Files.createSymbolicLink(shop.project.resolve("exit"), shop.home);
    for (String outDir : List.of("../home", "exit/new")) {
      assertThatThrownBy(
              () -> shop.operation("skill_package").call(Map.of("path", "demo", "outDir", outDir)))
          .hasMessageContaining("outside the project");
    }
    assertThat(shop.home).isEmptyDirectory();
    Path moved = Files.move(skill, shop.home.resolve("demo"));
    shop.run("skill_package", "path", moved.toString());
    assertThat(shop.home.resolve("demo.skill")).exists();
  }
}
