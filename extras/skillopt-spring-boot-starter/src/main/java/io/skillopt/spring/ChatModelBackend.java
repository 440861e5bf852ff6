package io.skillopt.spring;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

/**
 * Any chat model of Spring AI 1.1 or 2 as a backend. skillopt retries failed calls itself, so the
 * model needs few retries of its own.
 */
public final class ChatModelBackend implements Backend {
  private final ChatModel model;

  /** Wraps a model, which stays the caller's. */
  public ChatModelBackend(ChatModel model) {
    this.model = model;
  }

  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    List<Message> messages = new ArrayList<>();
    request.system().map(SystemMessage::new).ifPresent(messages::add);
    messages.add(new UserMessage(request.prompt()));
    Prompt prompt = new Prompt(messages, CallOptions.of(model.getDefaultOptions(), request));
    ChatResponse response;
    try {
      response = model.call(prompt);
    } catch (RuntimeException e) {
      if (Thread.interrupted()) {
        throw (InterruptedException) new InterruptedException().initCause(e);
      }
      throw ModelFailures.of(e).causedBy(e);
    }
    return reply(response);
  }

  /** Returns the provider and the model's name, or nothing if the model does not say it. */
  @Override
  public String identity() {
    ChatOptions defaults = model.getDefaultOptions();
    return defaults.getModel() == null
        ? ""
        : defaults.getClass().getSimpleName() + " " + defaults.getModel();
  }

  private static Reply reply(ChatResponse response) throws BackendException {
    Reply reply = Reply.of(Answer.in(response));
    Usage usage = response.getMetadata().getUsage();
    if (usage.getTotalTokens() > 0) {
      reply =
          reply.withUsage(
              Objects.requireNonNullElse(usage.getPromptTokens(), 0),
              Objects.requireNonNullElse(usage.getCompletionTokens(), 0));
    }
    List<Generation> results = response.getResults();
    if (results.isEmpty()) {
      throw BackendException.failed("the model gave no answer").paidFor(reply);
    }
    Generation last = results.get(results.size() - 1);
    String ending = String.valueOf(last.getMetadata().getFinishReason()).toLowerCase(Locale.ROOT);
    if (ending.equals("content_filter")) {
      throw BackendException.refused("the provider's content filter stopped the answer")
          .paidFor(reply);
    }
    return ending.equals("length") || ending.equals("max_tokens") ? reply.asCutOff() : reply;
  }
}
