package com.example.springai;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.Mark;
import io.skillopt.NightResult;
import io.skillopt.Skillopt;
import io.skillopt.testkit.LoopbackModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.retry.support.RetryTemplate;

/** Spring AI's real client talks to a scripted model, so this shows the wiring and no more. */
class AssistantTest {
  private static final String RULE = "Run Gradle through ./gradlew.";
  private static final List<String> TASKS =
      List.of(
          "compiles the checkout module",
          "checks formatting everywhere",
          "publishes a snapshot locally",
          "lists outdated dependencies",
          "starts integration suites",
          "cleans generated sources",
          "measures branch coverage",
          "packages the storefront jar",
          "applies database migrations",
          "generates API documentation");

  @TempDir Path project;
  @TempDir Path home;

  private static ChatModel chatModel(LoopbackModel server) {
    return OpenAiChatModel.builder()
        .openAiApi(OpenAiApi.builder().baseUrl(server.url()).apiKey("unused").build())
        .defaultOptions(OpenAiChatOptions.builder().model("scripted").build())
        .retryTemplate(RetryTemplate.builder().maxAttempts(1).build())
        .build();
  }

  private static String script(String prompt) {
    if (prompt.contains("<failures>")) {
      return "[{\"op\": \"add\", \"content\": \"" + RULE + "\"}]";
    }
    if (prompt.contains("Reply with") && prompt.contains("JSON")) {
      return "[]";
    }
    return prompt.contains(RULE) ? "Run `./gradlew build`." : "Run `gradle build`.";
  }

  @Test
  void aThumbsDownComesBackAsASkillInThePrompt() throws Exception {
    try (LoopbackModel server = LoopbackModel.answering(AssistantTest::script);
        Skillopt skillopt =
            Skillopt.builder(project)
                .home(home)
                .backend(new ChatModelBackend(chatModel(server)))
                .judge(
                    submission ->
                        Mark.of(submission.answer().contains("./gradlew") ? 1 : 0, "the wrapper"))
                .setting("evolve_memory", false)
                .build()) {
      Assistant assistant = new Assistant(chatModel(server), skillopt);
      for (String task : TASKS) {
        assertThat(assistant.chat(task, "Run the Gradle task that " + task)).contains("`gradle");
      }
      assistant.thumbsDown(TASKS.get(0), "Always use ./gradlew, never gradle.");

      NightResult night = skillopt.run();
      assertThat(night.isAccepted()).as(night.toString()).isTrue();
      skillopt.adopt();

      assertThat(skillopt.skills().values()).anyMatch(skill -> skill.contains(RULE));
      assertThat(assistant.chat("next day", "Build the project")).contains("./gradlew");
      assertThat(assistant.tools())
          .filteredOn(tool -> tool.getToolDefinition().name().equals("skillopt_status"))
          .singleElement()
          .satisfies(status -> assertThat(status.call("{}")).containsIgnoringCase("night"));
    }
  }
}
