package com.example.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.skillopt.NightResult;
import io.skillopt.testkit.LoopbackModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LangChain4j's real client talks to a scripted model, so this shows the wiring and no more. */
class AssistantTest {
  private static final String RULE = "Install packages with pnpm.";

  static ChatModel chatModel(LoopbackModel server) {
    return OpenAiChatModel.builder()
        .baseUrl(server.url())
        .apiKey("unused")
        .modelName("scripted")
        .maxRetries(0)
        .build();
  }

  private static String script(String prompt) {
    if (prompt.startsWith("You help with")) {
      return prompt.contains(RULE) ? "Run `pnpm add`." : "Run `npm install`.";
    }
    if (prompt.contains("<failures>")) {
      return "[{\"op\": \"add\", \"content\": \"" + RULE + "\"}]";
    }
    return prompt.contains("\"score\"")
        ? "{\"score\": " + (prompt.contains("`pnpm add`") ? 1 : 0) + "}"
        : "[]";
  }

  @Test
  void aCorrectionComesBackInThePrompt(@TempDir Path project, @TempDir Path home) throws Exception {
    try (LoopbackModel server = LoopbackModel.answering(AssistantTest::script);
        Assistant assistant = new Assistant(chatModel(server), project, home)) {
      for (String wanted :
          List.of(
              "zod for validation",
              "pino to log requests",
              "dayjs so that dates parse",
              "nanoid for order numbers",
              "ioredis as the cache client",
              "sharp to resize photos",
              "stripe for card payments",
              "vitest as a test runner",
              "helmet to set headers",
              "undici for outgoing calls")) {
        assertThat(assistant.chat(wanted, "Install the package " + wanted)).contains("`npm");
      }
      assistant.chat("zod for validation", "No, we use pnpm here, never npm.");

      NightResult night = assistant.sleep();

      assertThat(night.acceptedRules()).as(night.toString()).containsValue(RULE);
      assertThat(assistant.chat("next day", "Install the package marked")).contains("`pnpm");
      assertThat(server.prompts()).last().asString().contains(RULE);
    }
  }
}
