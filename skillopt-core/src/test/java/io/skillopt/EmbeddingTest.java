package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.source.Feedback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  private static final List<String> PACKAGES =
      List.of(
          "zod for validation",
          "pino to log requests",
          "dayjs so that dates parse",
          "nanoid for short order numbers",
          "ioredis as the cache client",
          "sharp to resize product photos",
          "stripe for card payments",
          "vitest as a test runner",
          "helmet to set security headers",
          "undici for outgoing calls");

  @TempDir Path folder;

  private static void recordHistory(Skillopt skillopt) throws IOException {
    for (String wanted : PACKAGES) {
      skillopt.record(
          wanted,
          "Install the package " + wanted,
          "I ran npm install " + wanted.substring(0, wanted.indexOf(' ')));
    }
    skillopt.record(PACKAGES.get(0), "No, we use pnpm here, never npm.", "Switched to pnpm.");
  }

  private static Reply optimizer(Request request) {
    return Reply.of(
        request.purpose().equals(Request.REFLECT)
            ? "[{\"op\": \"add\", \"content\": \"Use pnpm.\"}]"
            : "[]");
  }

  private Skillopt.Builder builder(String project) throws IOException {
    return Skillopt.builder(Files.createDirectories(folder.resolve(project)))
        .home(folder.resolve("home"))
        .environment(Map.of())
        .backend(EmbeddingTest::optimizer)
        .setting("llm_mine", false)
        .agent(attempt -> attempt.instructions().contains("Use pnpm.") ? "pnpm add" : "npm install")
        .judge(
            submission ->
                Mark.of(
                    submission.criterion().isEmpty() || submission.answer().startsWith("pnpm")
                        ? 1
                        : 0,
                    "checked the command"));
  }

  @Test
  void recordedTurnsTeachTheEmbeddersOwnAgentInSeveralProjectsAtOnce() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    List<Callable<String>> nights =
        Stream.of("a", "b", "c")
            .<Callable<String>>map(
                project ->
                    () -> {
                      try (Skillopt skillopt = builder(project).executor(pool).build()) {
                        recordHistory(skillopt);
                        assertThat(skillopt.run().isAccepted()).isTrue();
                        skillopt.adopt();
                        return skillopt.instructions();
                      }
                    })
            .toList();
    try {
      for (Future<String> night : pool.invokeAll(nights)) {
        assertThat(night.get()).contains("- Use pnpm.");
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aDeadBackendLeavesTheSessionsForNextTime() throws Exception {
    Backend dead =
        request -> {
          throw BackendException.fatal("the key was revoked");
        };
    try (Skillopt skillopt = builder("a").backend(dead).build()) {
      recordHistory(skillopt);
      assertThatThrownBy(skillopt::run)
          .isInstanceOf(SkilloptException.class)
          .hasMessageContaining("the key was revoked");
    }
    try (Skillopt skillopt = builder("a").build()) {
      assertThat(skillopt.dryRun().data()).containsEntry("n_sessions", PACKAGES.size());
      assertThat(skillopt.run().data()).containsEntry("n_sessions", PACKAGES.size());
      assertThat(skillopt.run().data()).containsEntry("n_sessions", 0);
    }
  }

  @Test
  void aJudgeThatPassesAnythingIsNamed() throws Exception {
    try (Skillopt skillopt = builder("a").judge(submission -> Mark.of(1, "fine")).build()) {
      recordHistory(skillopt);
      assertThat(skillopt.run().toString())
          .contains("the judge passes the very answer that you corrected");
    }
  }

  @Test
  void aNightWithNothingNewDoesNoWorkAndStillShowsWhatIsPending() throws Exception {
    try (Skillopt skillopt = builder("a").build()) {
      recordHistory(skillopt);
      skillopt.run();
      NightResult idle = skillopt.run();
      assertThat(idle.acceptedRules()).containsValue("Use pnpm.");
      assertThat(idle.data()).containsEntry("n_tasks", 0).containsEntry("spend", List.of());
    }
  }

  @Test
  void feedbackIsRecordedAndModelsGetNoOperatorsPowers() throws Exception {
    try (Skillopt skillopt = builder("a").build()) {
      skillopt.record("s", "Install the package zod", "I ran npm install zod");
      skillopt.record("s", Feedback.negative("We always use pnpm, never npm."));
      assertThat(skillopt.run().undecidedRules()).containsValue("Use pnpm.");

      Operation run =
          skillopt.operations().stream()
              .filter(operation -> operation.name().equals("skillopt_run"))
              .findFirst()
              .orElseThrow();
      assertThatThrownBy(() -> run.call(Map.of("tasksFile", "x")))
          .isInstanceOf(SkilloptException.class);
      assertThat(skillopt.operations()).noneMatch(Operation::isOperatorOnly);
    }
  }
}
