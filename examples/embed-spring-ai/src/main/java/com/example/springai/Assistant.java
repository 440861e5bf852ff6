package com.example.springai;

import io.skillopt.Skillopt;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.source.Feedback;
import java.io.IOException;
import java.util.List;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;

/** An assistant that follows what skillopt has learned, and may ask skillopt about it. */
public record Assistant(ChatModel model, Skillopt skillopt) {
  public String chat(String sessionId, String message) throws IOException, InterruptedException {
    String system =
        String.join(
            "\n",
            "You help with a web shop's code.",
            skillopt.instructions(),
            String.join("\n", skillopt.skills().values()),
            skillopt.memoryIndex());
    Prompt prompt =
        new Prompt(
            List.of(new SystemMessage(system), new UserMessage(message)),
            ToolCallingChatOptions.builder().toolCallbacks(tools()).build());
    String answer = model.call(prompt).getResult().getOutput().getText();
    skillopt.record(sessionId, message, answer);
    return answer;
  }

  public void thumbsDown(String sessionId, String note) throws IOException {
    skillopt.record(sessionId, Feedback.negative(note));
  }

  /** Returns the operations that change nothing. Nights and adoption stay with the application. */
  List<ToolCallback> tools() {
    return skillopt.operations().stream()
        .filter(operation -> operation.effect().equals(Operation.READS))
        .<ToolCallback>map(OperationTool::new)
        .toList();
  }
}
