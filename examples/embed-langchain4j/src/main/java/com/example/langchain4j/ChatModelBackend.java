package com.example.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Any LangChain4j chat model as a backend. Build it with no retries: skillopt makes those. */
public record ChatModelBackend(ChatModel model) implements Backend {
  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    List<ChatMessage> messages = new ArrayList<>();
    request.system().ifPresent(system -> messages.add(SystemMessage.from(system)));
    messages.add(UserMessage.from(request.prompt()));
    try {
      return reply(
          model.chat(
              ChatRequest.builder()
                  .messages(messages)
                  .maxOutputTokens(request.maxOutputTokens())
                  .build()));
    } catch (AuthenticationException e) {
      throw BackendException.fatal(e.toString());
    } catch (NonRetriableException e) {
      throw BackendException.failed(e.toString());
    } catch (RuntimeException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw BackendException.retryable(e.toString());
    }
  }

  @Override
  public String identity() {
    return model.provider() + " " + model.defaultRequestParameters().modelName();
  }

  private static Reply reply(ChatResponse response) {
    Reply reply = Reply.of(Objects.requireNonNullElse(response.aiMessage().text(), ""));
    TokenUsage usage = response.tokenUsage();
    if (usage != null && usage.inputTokenCount() != null && usage.outputTokenCount() != null) {
      reply = reply.withUsage(usage.inputTokenCount(), usage.outputTokenCount());
    }
    return response.finishReason() == FinishReason.LENGTH ? reply.asCutOff() : reply;
  }
}
