package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
  private Sandbox box;

  @BeforeEach
  void writeHistory(@TempDir Path scratch) throws IOException {
    box = new Sandbox(scratch);
    List<Object> contents =
        List.of(
            "Add a chart",
            List.of(
                Map.of(
                    "type",
                    "tool_use",
                    "id",
                    "t",
                    "name",
                    "Bash",
                    "input",
                    Map.of("command", "npm i charts # CANARY"))),
            List.of(Map.of("type", "tool_result", "tool_use_id", "t", "content", "ok")),
            List.of(Map.of("type", "text", "text", "Added.")),
            "No, always use pnpm, never npm.",
            List.of(Map.of("type", "text", "text", "Done.")));
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < contents.size(); i++) {
      lines
          .append(
              Json.compact(
                  Json.object(
                      "type",
                      i % 2 == 0 ? "user" : "assistant",
                      "uuid",
                      "u" + i,
                      "cwd",
                      box.project,
                      "timestamp",
                      Instant.now().minusSeconds(100 - i),
                      "message",
                      Map.of("content", contents.get(i)))))
          .append('\n');
    }
    Sandbox.write(box.home.resolve(".claude/projects/p/s.jsonl"), lines.toString());
  }

  @Test
  void afterItNoCommandNeedsAFlag() throws IOException {
    Sandbox.Outcome init = box.pipe("x1yy", "init");
    assertThat(init.err())
        .contains("1 in claude", "1  handoff", "Bash npm i charts", "about 2,000 tokens")
        .doesNotContain("CANARY");
    assertThat(init.exit()).isEqualTo(3);
    assertThat(init.out()).contains("run `skillopt run`");
    assertThat(box.run("run").exit()).isEqualTo(3);
    assertThat(box.run("settings").out()).containsPattern("read_steps.*true");
    assertThat(box.project.resolve(".skillopt-sleep/config.json")).doesNotExist();
  }

  @Test
  void itSaysHowToReachSessionsThatAreTooOld() throws IOException {
    Path file = box.home.resolve(".claude/projects/p/s.jsonl");
    Files.writeString(
        file, Files.readString(file).replaceAll("\"\\d{4}-\\d\\d-\\d\\dT", "\"2020-01-01T"));

    assertThat(box.run("init", "--yes").err())
        .contains("leaves out 1 session", "--lookback-hours 0");
    assertThat(box.run("init", "--yes", "--lookback-hours", "0").out()).contains("pnpm");
  }

  @Test
  void aPreviewEndsInTheReview() {
    assertThat(box.pipe("0na", "init").out()).contains("Adopted 1");
    assertThat(box.project.resolve("CLAUDE.md")).content().contains("pnpm");
  }

  @Test
  void yesSendsNothingAndNeverSwitchesOnSteps() {
    box.environment.put("OPENAI_API_KEY", "unused");
    Sandbox.Outcome init = box.run("init", "--yes");
    assertThat(init.err()).contains("nothing is sent");
    assertThat(init.out()).contains("tokens in 0 calls");
    assertThat(box.run("settings").out()).containsPattern("read_steps.*false");
    assertThat(box.project.resolve("CLAUDE.md")).doesNotExist();
  }

  @Test
  void withNoAnswerNothingIsKept() {
    assertThat(box.pipe("1", "init").err()).contains("nothing was changed");
    assertThat(box.home.resolve(".skillopt-sleep")).doesNotExist();
  }

  @Test
  void theOperatorChoosesAmongTheToolsWhichAreCheapTogether() throws IOException {
    assertThat(box.run("tools", "--tools", "Memory").out())
        .contains("memory_read")
        .doesNotContain("skillopt_run", "skill_new");
    assertThat(box.pipe("{}", "call", "skillopt_status", "--tools", "memory,skills").err())
        .contains("unknown tool");
    String shown =
        Json.compact(Json.parse(box.run("tools").out())).replaceAll("\"effect\":\"\\w+\",", "");
    assertThat(shown.length() / 4).isLessThan(2500);
  }
}
