package io.skillopt.spring;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;

/** Keeps what it is asked and answers by a script, at 15 tokens a call. */
final class ScriptedModel implements ChatModel {
  final List<Prompt> prompts = new CopyOnWriteArrayList<>();
  Function<Prompt, ChatResponse> script = prompt -> saying("Ten euros.");

  /** What to stream instead of the script's answer, if anything. */
  List<ChatResponse> parts = List.of();

  static ChatResponse saying(String text) {
    return new ChatResponse(
        List.of(new Generation(new AssistantMessage(text))),
        ChatResponseMetadata.builder().usage(new DefaultUsage(10, 5)).build());
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    prompts.add(prompt);
    return script.apply(prompt);
  }

  @Override
  public Flux<ChatResponse> stream(Prompt prompt) {
    if (!parts.isEmpty()) {
      return Flux.fromIterable(parts);
    }
    String text = call(prompt).getResult().getOutput().getText();
    return Flux.just(text.substring(0, 3), text.substring(3)).map(ScriptedModel::saying);
  }
}
