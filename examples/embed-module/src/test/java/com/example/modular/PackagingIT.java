package com.example.modular;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole nights in the packaged program, with core's gate and with the program's own. */
class PackagingIT {
  private static final String MAIN = "com.example.modular.Main";

  @TempDir Path home;
  @TempDir Path project;

  @ParameterizedTest
  @CsvSource({"paired, PROVEN", "cautious, UNPROVEN"})
  void onTheModulePath(String gate, String verdict) throws Exception {
    String path = "target/embed-module.jar" + File.pathSeparator + "target/modules";
    check(java("-p", path, "-m", "com.example.modular/" + MAIN, project.toString(), gate), verdict);
  }

  @ParameterizedTest
  @CsvSource({"paired, PROVEN", "cautious, UNPROVEN"})
  void asAShadedJar(String gate, String verdict) throws Exception {
    check(java("-cp", "target/shaded.jar", MAIN, project.toString(), gate), verdict);
  }

  private void check(String output, String verdict) {
    assertThat(output).startsWith(verdict).contains("+- Always use pnpm.");
    assertThat(Files.exists(project.resolve("AGENTS.md"))).isEqualTo(verdict.equals("PROVEN"));
  }

  private String java(String... arguments) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + home);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
