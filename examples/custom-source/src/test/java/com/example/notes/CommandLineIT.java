package com.example.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar in an unpacked skillopt, which is started as a user would start it. */
@DisabledOnOs(OS.WINDOWS)
class CommandLineIT {
  private static final Path ARCHIVE = Path.of(System.getProperty("skillopt.archive"));
  private static final Path JAR = Path.of(System.getProperty("source.jar"));

  @TempDir Path unpacked;
  @TempDir Path home;
  @TempDir Path project;

  @BeforeEach
  void unpackAndWriteASession() throws Exception {
    assumeTrue(Files.exists(ARCHIVE), "set -Dskillopt.archive to skillopt's tar.gz");
    ProcessBuilder tar =
        new ProcessBuilder("tar", "-xzf", ARCHIVE.toString(), "--strip-components=1");
    assertThat(tar.directory(unpacked.toFile()).start().waitFor()).isZero();
    // With no cache folder to write to, the launcher skips preparing for faster starts.
    Files.createFile(unpacked.resolve("cache"));
    Notes.write(home, "monday", project.toRealPath(), "Fix the build.", "It passes now.");
  }

  @Test
  void isUnknownUntilItsJarIsInThePluginsFolder() throws Exception {
    assertThat(skillopt(2, "sessions", "--source", "notes")).contains("notes");

    Files.copy(JAR, unpacked.resolve("plugins/notes.jar"));
    assertThat(skillopt(0, "plugins", "--json")).contains("\"notes\"", "notes_dir");
    assertThat(skillopt(0, "sessions", "--source", "notes", "--json")).contains("Fix the build.");
  }

  @Test
  void worksFromAFolderOfItsOwnWithItsSettingAsAFlag(@TempDir Path plugins) throws Exception {
    Files.copy(JAR, plugins.resolve("notes.jar"));
    Path moved = Files.move(home.resolve(".notes-agent"), home.resolve("elsewhere"));

    assertThat(
            skillopt(
                0,
                "sessions",
                "--plugin-dir",
                plugins.toString(),
                "--source",
                "notes",
                "--notes-dir",
                moved.toString(),
                "--json"))
        .contains("Fix the build.");
  }

  private String skillopt(int exit, String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(unpacked.resolve("bin/skillopt").toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
    builder.environment().put("HOME", home.toString());
    Process process = builder.directory(project.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
    return output;
  }
}
