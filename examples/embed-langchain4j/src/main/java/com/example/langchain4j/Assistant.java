package com.example.langchain4j;

import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import io.skillopt.Attempt;
import io.skillopt.NightResult;
import io.skillopt.Skillopt;
import java.io.IOException;
import java.nio.file.Path;

/** An assistant with no transcript files, which records its turns and learns from them. */
public final class Assistant implements AutoCloseable {
  private final ChatModel model;
  private final Skillopt skillopt;

  public Assistant(ChatModel model, Path project, Path home) {
    this.model = model;
    skillopt =
        Skillopt.builder(project)
            .home(home)
            .backend(new ChatModelBackend(model))
            .agent(this::attempt)
            .setting("evolve_memory", false) // Keep what is learned in a skill, not in AGENTS.md.
            .build();
  }

  public String chat(String sessionId, String message) throws IOException {
    String skills = String.join("\n", skillopt.skills().values());
    String answer = answer(skillopt.instructions() + "\n" + skills, message);
    skillopt.record(sessionId, message, answer);
    return answer;
  }

  /** Runs a night, and adopts the rules that it proves. */
  public NightResult sleep() throws IOException, InterruptedException {
    NightResult night = skillopt.run();
    if (night.isAccepted()) {
      skillopt.adopt();
    }
    return night;
  }

  /**
   * The gate measures this same assistant, with the rules under trial in place of the live ones.
   */
  private String attempt(Attempt attempt) {
    return answer(attempt.instructions() + "\n" + attempt.skill(), attempt.request());
  }

  private String answer(String rules, String message) {
    SystemMessage system = SystemMessage.from("You help with a web shop's code.\n" + rules);
    return model.chat(system, UserMessage.from(message)).aiMessage().text();
  }

  @Override
  public void close() {
    skillopt.close();
  }
}
