package com.example.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.skillopt.NightResult;
import io.skillopt.Skillopt;
import io.skillopt.langchain4j.ChatModelBackend;
import io.skillopt.testkit.LoopbackModel;
import io.skillopt.testkit.ScriptedAnswers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LangChain4j's real client talks to a scripted model, so this shows the wiring and no more. */
class AssistantTest {
  private static final String RULE = "Always install packages with pnpm.";

  private static ChatModel chatModel(LoopbackModel server) {
    return OpenAiChatModel.builder()
        .baseUrl(server.url())
        .apiKey("unused")
        .modelName("scripted")
        .maxRetries(0)
        .build();
  }

  @Test
  void aCorrectionComesBackInThePrompt(@TempDir Path project, @TempDir Path home) throws Exception {
    try (LoopbackModel server = LoopbackModel.answering(ScriptedAnswers::answer)) {
      ChatModel model = chatModel(server);
      try (Skillopt skillopt =
          Skillopt.builder(project).home(home).backend(new ChatModelBackend(model)).build()) {
        Assistant assistant = Assistant.of(model, skillopt);
        for (String wanted :
            List.of("zod", "pino", "dayjs", "nanoid", "ioredis", "sharp", "stripe", "vitest")) {
          assertThat(assistant.chat(wanted, "Install " + wanted)).doesNotContain(RULE);
        }
        assistant.chat("zod", "No. " + RULE);

        NightResult night = skillopt.run();
        assertThat(night.acceptedRules()).as(night.toString()).containsValue(RULE);
        skillopt.adopt();

        assertThat(assistant.chat("next day", "Install marked")).contains(RULE);
      }
    }
  }
}
