package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nights through {@code handoff}, whose prompts a script answers, and the morning's review. */
class DailyUseTest {
  private Sandbox box;
  private int sessions;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
  }

  private void say(Path project, String... prompts) throws IOException {
    String id = "s" + sessions++;
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 2 * prompts.length; i++) {
      String role = i % 2 == 0 ? "user" : "assistant";
      Object message =
          Map.of(
              "role",
              role,
              "content",
              List.of(Map.of("type", "text", "text", i % 2 == 0 ? prompts[i / 2] : "Done.")),
              "stop_reason",
              "end_turn");
      lines
          .append(
              Json.compact(
                  Json.object(
                      "type",
                      role,
                      "sessionId",
                      id,
                      "uuid",
                      id + "-" + i,
                      "parentUuid",
                      i == 0 ? null : id + "-" + (i - 1),
                      "cwd",
                      project,
                      "timestamp",
                      Instant.now().minusSeconds(9000 - 60L * sessions - i),
                      "message",
                      message)))
          .append('\n');
    }
    Sandbox.write(
        box.home.resolve(
            ".claude/projects/"
                + project.toString().replaceAll("[^A-Za-z0-9]", "-")
                + "/"
                + id
                + ".jsonl"),
        lines.toString());
  }

  /** Runs one round, and answers its prompts. Returns how it ended. */
  private Sandbox.Outcome round(Path project, UnaryOperator<String> model) throws IOException {
    Sandbox.Outcome outcome =
        box.run("run", "--backend", "handoff", "--project", project.toString(), "--json");
    if (outcome.exit() == 3) {
      for (Node prompt :
          Json.parse(Files.readAllBytes(project.resolve(".skillopt-sleep-handoff/pending.json")))
              .get("pending")
              .items()) {
        Files.writeString(
            Path.of(prompt.get("answer_file").text()), model.apply(prompt.get("prompt").text()));
      }
    }
    return outcome;
  }

  private void night(Path project, Object... lessons) throws IOException {
    assertThat(round(project, prompt -> Json.compact(List.of(lessons))).exit()).isEqualTo(3);
    assertThat(round(project, prompt -> "").exit()).isZero();
  }

  @Test
  void aReviewIsOneAdoptionThatRollbackUndoes() throws IOException {
    Files.createDirectory(box.project.resolve("web"));
    List<String> words = List.of("first", "second", "third", "fourth", "fifth");
    for (String word : words) {
      say(box.project, "the " + word + " wish");
    }
    night(
        box.project,
        words.stream()
            .map(word -> Map.of("rule", "Do the " + word + ".", "quote", word + " wish"))
            .toArray());

    Sandbox.Outcome review =
        box.pipe("a\r\nx e\n@bad\ne\nDo it my way.\nA r s w\nnowhere\nw\npersonal\na\n", "review");

    assertThat(review.err())
        .contains(
            "1 of 5", "\"fifth wish\"", "+- Do the fifth.", "unsafe", "no place for \"nowhere\"");
    assertThat(review.out()).contains("Adopted 3, rejected 1, left 1.");
    assertThat(box.project.resolve("CLAUDE.md"))
        .content()
        .contains("Do the fifth.", "Do it my way.")
        .doesNotContain("first", "fourth");
    assertThat(box.home.resolve(".claude/CLAUDE.md")).content().contains("Do the first.");
    assertThat(box.project.resolve(".skillopt-sleep/staging/.offers")).hasContent("1");
    box.run("rollback");
    assertThat(box.project.resolve("CLAUDE.md")).doesNotExist();
    assertThat(box.home.resolve(".claude/CLAUDE.md")).doesNotExist();
  }

  @Test
  void aWishSaidInTwoProjectsIsOfferedForThePersonalFileOnce() throws IOException {
    Path other = Files.createDirectory(box.project.resolveSibling("other"));
    say(other, "no emoji in commits");
    night(
        other,
        Map.of("rule", "Keep emoji out of commits.", "quote", "no emoji", "scope", "general"));
    say(box.project, "drop the emoji");
    night(box.project, Map.of("same_as", "K1", "quote", "drop the emoji"));
    box.pipe("a", "review");
    assertThat(box.home.resolve(".claude/CLAUDE.md"))
        .content()
        .containsOnlyOnce("Keep emoji out of commits.");

    assertThat(round(other, prompt -> "").exit()).isZero();
    assertThat(
            box.run("status", "--project", other.toString(), "--json")
                .json()
                .get("pending")
                .items())
        .isEmpty();
  }

  @Test
  void offersAreReadyAfterOneRoundAndTheLastRoundReportsEveryCall() throws IOException {
    say(box.project, "Add a parser", "always pin versions");
    for (int i = 0; i < 6; i++) {
      say(box.project, "Install lib" + i + " for part" + i);
    }
    AtomicInteger calls = new AtomicInteger();
    UnaryOperator<String> model =
        prompt -> {
          calls.incrementAndGet();
          return prompt.contains("<conversation>")
              ? "[{\"rule\": \"Pin it.\", \"quote\": \"pin versions\"}]"
              : prompt.contains("<requests>")
                  ? "{\"L1\": [1, 2, 3, 4, 5, 6]}"
                  : prompt.contains("<requirement>")
                      ? "{\"score\": " + (prompt.contains("pinned") ? 1 : 0) + "}"
                      : prompt.contains("Pin it.") ? "pinned" : "latest";
        };
    round(box.project, model);
    say(box.project, "Answer the prompts for me");
    round(box.project, model);
    assertThat(box.run("status").out()).contains("said once  Pin it.");
    round(box.project, model);
    round(box.project, model);

    Node night = round(box.project, model).json();
    assertThat(night.get("accepted").flag()).isTrue();
    assertThat(night.get("n_sessions").integer()).isEqualTo(7);
    assertThat(
            night.get("spend").items().stream()
                .mapToInt(stage -> stage.get("calls").integer())
                .sum())
        .isEqualTo(calls.get());
    assertThat(round(box.project, model).exit())
        .as("the session that came meanwhile is still read")
        .isEqualTo(3);
  }

  @Test
  void theMockOnlyPreviewsAndNeverShadowsAModelsOffers() throws IOException {
    for (int i = 0; i < 9; i++) {
      say(box.project, "Install lib" + i + " for part" + i, "No, always use pnpm, never npm.");
    }
    Node preview = box.run("run", "--auto-adopt", "--json").json();
    assertThat(preview.get("undecided_edits").items()).hasSize(1);
    assertThat(preview.get("gate_trials").items()).isEmpty();
    assertThat(box.run("adopt").out()).contains("Nothing to adopt");

    night(
        box.project,
        Map.of(
            "rule",
            "Install with pnpm.",
            "quotes",
            IntStream.rangeClosed(1, 9)
                .mapToObj(i -> Map.of("message", 2 * i, "text", "use pnpm"))
                .toList()));
    box.run("run");
    assertThat(
            box.run("status", "--json")
                .json()
                .get("pending")
                .items(rule -> rule.get("content").text()))
        .containsExactly("Install with pnpm.");
  }
}
