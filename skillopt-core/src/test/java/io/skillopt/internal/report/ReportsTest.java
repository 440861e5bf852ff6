package io.skillopt.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.adopt.InProject;
import io.skillopt.internal.adopt.Project;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportsTest extends InProject {
  private Trial trial(String text) {
    List<Trial.Score> scores =
        Stream.of(Study.Role.values())
            .map(role -> new Trial.Score("t" + role, text, List.of(), role, 0.25, 1, 2))
            .toList();
    return new Trial(
        "study",
        1,
        List.of(project.rule("用 pnpm，不要用 npm。")),
        Trial.Outcome.UNDECIDED,
        "needs about 4 more",
        List.of(new Quote("s1", Project.NOW, text, text)),
        scores,
        new Trial.Gain(2, 0.25, 1, -0.1, 1),
        null,
        4,
        false,
        false,
        new Trial.Example(text, text, "pnpm add zod"),
        List.of());
  }

  @Test
  void tellsTheStoryInOrder() throws Exception {
    Path night = Project.stage(project.host, project.night(true, trial("不对，我们用 pnpm")));

    for (String file : List.of("report.md", "report.html")) {
      assertThat(night.resolve(file))
          .content(UTF_8)
          .containsSubsequence(
              "1 rule offered on your words",
              "simulated",
              "用 pnpm，不要用 npm。",
              "不对，我们用 pnpm",
              "+- 用 pnpm",
              "Corrected by you",
              "correction applies",
              "check for harm",
              "pnpm add zod",
              "skillopt adopt --rule",
              "replay",
              "1,200",
              "Trend")
          .contains("-10 to +100");
    }
    Node json = Json.parse(Files.readAllBytes(night.resolve("report.json")));
    assertThat(json.get("verdict").text()).isEqualTo("undecided");
    assertThat(json.get("diffs").items()).hasSize(1);
    assertThat(project.run("report").data())
        .containsEntry("report", night.resolve("report.html").toString())
        .containsEntry("opened", false);
  }

  @Test
  void transcriptTextStaysText() throws IOException {
    Trial trial =
        trial("\"><script>alert(1)</script> ![x](http://example.com) | \u001b[2J\n```\n# heading");
    Path night = project.stage(trial);

    assertThat(night.resolve("report.html"))
        .content(UTF_8)
        .contains("&quot;&gt;&lt;script&gt;")
        .doesNotContain("<script", "\u001b", "src=", "href=\"http");
    String outsideFences =
        Files.readString(night.resolve("report.md")).replaceAll("(?s)````text.*?````", "");
    assertThat(outsideFences).doesNotContain("<script", "![x]", "\n# heading", "\u001b");
    assertThat(Summary.text(project.night(false, trial)))
        .contains("You said", "needs about 4 more")
        .doesNotContain("\u001b");
  }

  @Test
  void aSecretInTheUsersOwnFileIsKeptThereAndShownNowhere() throws Exception {
    String token = "ghp" + "_" + "a1B2c3D4e5F6".repeat(3);
    Project.write(project.memory.path(), "Deploy with " + token + "\n");
    Path night = project.stage(Project.accepted(project.rule("Use pnpm.")));

    for (String file : List.of("report.md", "report.html", "report.json", "manifest.json")) {
      assertThat(night.resolve(file)).content(UTF_8).doesNotContain(token);
    }
    assertThat(project.run("diff").text()).contains("Deploy with [REDACTED]");
    project.run("adopt");
    assertThat(project.memory.path()).content().contains(token, "- Use pnpm.");
  }
}
