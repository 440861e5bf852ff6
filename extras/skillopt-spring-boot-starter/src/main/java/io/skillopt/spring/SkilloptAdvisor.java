package io.skillopt.spring;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.Feedback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.ai.chat.client.ChatClientMessageAggregator;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Adds a tenant's instructions, skills and memory index to the system message, and records the
 * turn. They are added after any template has been filled in, so braces in them stay text.
 *
 * <p>It stands outside the advisors for chat memory, retrieval and tools, and so records what the
 * user typed, once. A call fails if the rules cannot be read. If its turn cannot be recorded, that
 * is logged and the user still gets the answer.
 */
public final class SkilloptAdvisor implements CallAdvisor, StreamAdvisor {
  /** The advisor parameter that names the tenant, as text. Every call needs it. */
  public static final String TENANT = "skillopt.tenant";

  /**
   * The advisor parameter that names the session. Without it that is the chat memory's conversation
   * id, or else the call is a session of its own. The response's context holds the one used.
   */
  public static final String SESSION = "skillopt.session";

  /**
   * The key of the turn's id in the response's context, for {@link Skillopt#record(String, String,
   * Feedback)}. A stream ends with an empty part that has it.
   */
  public static final String TURN = "skillopt.turn";

  private final SkilloptFactory factory;

  /** Advises for a factory's tenants. */
  public SkilloptAdvisor(SkilloptFactory factory) {
    this.factory = factory;
  }

  @Override
  public String getName() {
    return "skillopt";
  }

  @Override
  public int getOrder() {
    return Ordered.HIGHEST_PRECEDENCE + 100;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    ChatClientResponse response = chain.nextCall(withRules(request));
    return recorded(request, response, Answer.in(response.chatResponse()));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    return blocking(() -> withRules(request))
        .flatMapMany(
            advised -> {
              AtomicReference<ChatClientResponse> whole = new AtomicReference<>();
              StringBuilder answer = new StringBuilder();
              return new ChatClientMessageAggregator()
                  .aggregateChatClientResponse(chain.nextStream(advised), whole::set)
                  .doOnNext(part -> answer.append(Answer.in(part.chatResponse())))
                  .concatWith(
                      blocking(
                          () ->
                              lastPart(
                                  recorded(
                                      request,
                                      Objects.requireNonNull(whole.get()),
                                      answer.toString()))));
            });
  }

  /** A store is a database or a disk, which must not hold up an event loop. */
  private static <T> Mono<T> blocking(Callable<T> work) {
    return Mono.fromCallable(work).subscribeOn(Schedulers.boundedElastic());
  }

  private static ChatClientResponse lastPart(ChatClientResponse whole) {
    return new ChatClientResponse(
        new ChatResponse(List.of(new Generation(new AssistantMessage("")))), whole.context());
  }

  private ChatClientRequest withRules(ChatClientRequest request) {
    List<String> parts = new ArrayList<>();
    try (Skillopt skillopt = factory.open(tenant(request))) {
      parts.add(skillopt.instructions());
      parts.addAll(skillopt.skills().values());
      parts.add(skillopt.memoryIndex());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while reading the memory", e);
    }
    parts.removeIf(String::isBlank);
    if (parts.isEmpty()) {
      return request;
    }
    String learned = "\n\n" + String.join("\n\n", parts);
    Prompt prompt =
        request
            .prompt()
            .augmentSystemMessage(
                own -> own.mutate().text((own.getText() + learned).strip()).build());
    return request.mutate().prompt(prompt).build();
  }

  private ChatClientResponse recorded(
      ChatClientRequest request, ChatClientResponse response, String answer) {
    ChatResponse chat = response.chatResponse();
    if (chat == null || chat.getResults().isEmpty() || chat.hasToolCalls()) {
      return response; // The caller runs the tools, and the turn ends with a later call.
    }
    String session = session(request);
    try (Skillopt skillopt = factory.open(tenant(request))) {
      String turn =
          skillopt.record(
              session, Objects.toString(request.prompt().getUserMessage().getText(), ""), answer);
      return response.mutate().context(SESSION, session).context(TURN, turn).build();
    } catch (IOException | RuntimeException e) {
      System.getLogger("io.skillopt")
          .log(System.Logger.Level.WARNING, "a turn was not recorded", e);
      return response;
    }
  }

  private static String tenant(ChatClientRequest request) {
    if (request.context().get(TENANT) instanceof String tenant) {
      return tenant;
    }
    throw SkilloptException.refused(
        "invalid_tenant",
        "name the tenant, as text: .advisors(a -> a.param(SkilloptAdvisor.TENANT, tenant))");
  }

  private static String session(ChatClientRequest request) {
    Object named =
        request.context().getOrDefault(SESSION, request.context().get(ChatMemory.CONVERSATION_ID));
    return (named == null ? UUID.randomUUID() : named).toString();
  }
}
