package com.example.springai;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.retry.NonTransientAiException;

/** Any Spring AI chat model as a backend. Build it with no retries: skillopt makes those. */
public record ChatModelBackend(ChatModel model) implements Backend {
  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    List<Message> messages = new ArrayList<>();
    request.system().map(SystemMessage::new).ifPresent(messages::add);
    messages.add(new UserMessage(request.prompt()));
    ChatOptions options = ChatOptions.builder().maxTokens(request.maxOutputTokens()).build();
    try {
      return reply(model.call(new Prompt(messages, options)));
    } catch (NonTransientAiException e) {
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
    return model.getClass().getName() + " " + model.getDefaultOptions().getModel();
  }

  private static Reply reply(ChatResponse response) {
    Generation result = response.getResult();
    Reply reply = Reply.of(Objects.requireNonNullElse(result.getOutput().getText(), ""));
    Usage usage = response.getMetadata().getUsage();
    if (usage.getTotalTokens() > 0) {
      reply = reply.withUsage(usage.getPromptTokens(), usage.getCompletionTokens());
    }
    return "length".equalsIgnoreCase(result.getMetadata().getFinishReason())
        ? reply.asCutOff()
        : reply;
  }
}
