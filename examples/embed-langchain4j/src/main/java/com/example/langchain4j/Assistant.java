package com.example.langchain4j;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import io.skillopt.Skillopt;
import io.skillopt.langchain4j.Learning;
import io.skillopt.langchain4j.OperationTools;

/** An AI service that follows what skillopt has learned, and records its turns. */
public interface Assistant {
  @SystemMessage("You help with a web shop's code.")
  String chat(@MemoryId String sessionId, @UserMessage String message);

  static Assistant of(ChatModel model, Skillopt skillopt) {
    return Learning.in(skillopt)
        .addTo(AiServices.builder(Assistant.class))
        .chatModel(model)
        .chatMemoryProvider(session -> MessageWindowChatMemory.withMaxMessages(20))
        .tools(OperationTools.reading(skillopt))
        .build();
  }
}
