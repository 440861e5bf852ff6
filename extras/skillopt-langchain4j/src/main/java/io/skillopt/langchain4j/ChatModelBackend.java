package io.skillopt.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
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
import java.util.regex.Pattern;

/** Any LangChain4j chat model as a backend. Build it with no retries: skillopt makes those. */
public final class ChatModelBackend implements Backend {
  private static final Pattern REASONING_MODEL = Pattern.compile("o\\d|gpt-[5-9]");

  private final ChatModel model;

  /** Wraps a model, which stays the caller's. */
  public ChatModelBackend(ChatModel model) {
    this.model = model;
  }

  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    List<ChatMessage> messages = new ArrayList<>();
    request.system().ifPresent(system -> messages.add(SystemMessage.from(system)));
    messages.add(UserMessage.from(request.prompt()));
    ChatRequest.Builder chat = ChatRequest.builder().messages(messages);
    request.model().ifPresent(chat::modelName);
    if (!isReasoning(request)) {
      chat.maxOutputTokens(request.maxOutputTokens());
    }
    ChatResponse response;
    try {
      response = model.chat(chat.build());
    } catch (RuntimeException e) {
      if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
        throw (InterruptedException) new InterruptedException().initCause(e);
      }
      throw ModelFailures.of(e).causedBy(e);
    }
    return reply(response);
  }

  /** Returns the provider and the model's name, or nothing if the model does not say it. */
  @Override
  public String identity() {
    String name = model.defaultRequestParameters().modelName();
    return name == null ? "" : model.provider() + " " + name;
  }

  /**
   * OpenAI's reasoning models refuse the usual limit, and keep the one that they were built with.
   */
  private boolean isReasoning(Request request) {
    ChatRequestParameters defaults = model.defaultRequestParameters();
    String name = request.model().orElse(String.valueOf(defaults.modelName()));
    if (REASONING_MODEL.matcher(name).lookingAt()) {
      return true;
    }
    try {
      return defaults.getClass().getMethod("maxCompletionTokens").invoke(defaults) != null;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private static Reply reply(ChatResponse response) throws BackendException {
    Reply reply = Reply.of(Objects.requireNonNullElse(response.aiMessage().text(), ""));
    TokenUsage usage = response.tokenUsage();
    if (usage != null && usage.inputTokenCount() != null && usage.outputTokenCount() != null) {
      reply = reply.withUsage(usage.inputTokenCount(), usage.outputTokenCount());
    }
    if (response.finishReason() == FinishReason.CONTENT_FILTER) {
      throw BackendException.refused("the provider's content filter stopped the answer")
          .paidFor(reply);
    }
    return response.finishReason() == FinishReason.LENGTH ? reply.asCutOff() : reply;
  }
}
