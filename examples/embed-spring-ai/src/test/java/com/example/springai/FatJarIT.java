package com.example.springai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.testkit.LoopbackModel;
import io.skillopt.testkit.ScriptedAnswers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fat jar's real client talks to a scripted model, so this shows the wiring and no more. */
class FatJarIT {
  private static final String RULE = "Always quote ${paths} and {{names}} in scripts.";

  @TempDir Path home;

  @Test
  void aThumbsDownComesBackInThePrompt() throws Exception {
    List<String> lines = new ArrayList<>();
    for (String task :
        List.of("build", "lint", "publish", "clean", "test", "pack", "sign", "tag")) {
      lines.add("Script the " + task + " step");
    }
    lines.addAll(List.of("/bad " + RULE, "/night", "Script the {deploy} step"));
    Files.write(home.resolve("input"), lines);

    try (LoopbackModel server = LoopbackModel.answering(ScriptedAnswers::answer)) {
      String output =
          java(
              "-jar",
              "target/embed-spring-ai.jar",
              "--spring.ai.openai.base-url=" + server.url(),
              "--spring.ai.openai.api-key=unused");

      assertThat(output)
          .contains("Spring Boot ::", "(v" + System.getProperty("spring-boot.version") + ")")
          .containsSubsequence("I follow []", "Learned [" + RULE + "]", "I follow [" + RULE + "]")
          .doesNotContain("io.skillopt");
      assertThat(server.prompts()).last().asString().endsWith("Script the {deploy} step");
    }
  }

  private String java(String... arguments) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + home);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    Process process =
        builder.redirectErrorStream(true).redirectInput(home.resolve("input").toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
