package io.skillopt.langchain4j;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import io.skillopt.Skillopt;
import io.skillopt.api.source.Feedback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes an AI service follow what skillopt has learned, and record its turns.
 *
 * <p>The instructions, the skills and the memory's index are added to the system message after its
 * template has been filled in, so braces in them stay text. A call's {@code @MemoryId} is its
 * session; a call without one is a session of its own.
 *
 * <p>A call fails if the rules cannot be read. If its turn cannot be recorded, that is logged and
 * the user still gets the answer.
 */
public final class Learning {
  /**
   * The key under which a finished call leaves its turn's id in its {@link InvocationParameters},
   * for {@link Skillopt#record(String, String, Feedback)}.
   */
  public static final String TURN = "skillopt.turn";

  /** The key of that turn's session id. */
  public static final String SESSION = "skillopt.session";

  /** What LangChain4j gives as the memory id of a method that takes none. */
  private static final String NO_MEMORY_ID = "default";

  /** Writes a structured answer by its fields, as LangChain4j read it, and a time as text. */
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .registerModule(
              new SimpleModule()
                  .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
                  .addSerializer(TemporalAmount.class, ToStringSerializer.instance));

  private final Function<InvocationContext, Skillopt> chooser;

  private Learning(Function<InvocationContext, Skillopt> chooser) {
    this.chooser = chooser;
  }

  /** Learns in one instance, which the caller closes. */
  public static Learning in(Skillopt skillopt) {
    return new Learning(call -> skillopt);
  }

  /** Learns in the instance chosen for each call, such as its tenant's. The caller closes them. */
  public static Learning in(Function<InvocationContext, Skillopt> chooser) {
    return new Learning(chooser);
  }

  /**
   * Sets the service's system message transformer and adds a listener. A service has one
   * transformer, so set your own afterwards and have it call {@link #systemMessage}.
   */
  public <T> AiServices<T> addTo(AiServices<T> service) {
    AiServiceCompletedListener recorder = this::record;
    return service.systemMessageTransformer(this::systemMessage).registerListener(recorder);
  }

  /** Returns a system message with what was learned after it, or null if there is neither. */
  public @Nullable String systemMessage(@Nullable String own, InvocationContext call) {
    Skillopt skillopt = chooser.apply(call);
    List<String> parts = new ArrayList<>();
    try {
      parts.add(Objects.requireNonNullElse(own, ""));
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
    return parts.isEmpty() ? null : String.join("\n\n", parts);
  }

  private void record(AiServiceCompletedEvent event) {
    InvocationContext call = event.invocationContext();
    Object memoryId = call.chatMemoryId();
    String session = String.valueOf(namesASession(memoryId) ? memoryId : call.invocationId());
    InvocationParameters parameters = call.invocationParameters();
    // Parameters may be used again, and an earlier turn must not be blamed for this one.
    parameters.asMap().remove(TURN);
    try {
      String answer = event.result().map(Learning::answer).orElse("");
      parameters.put(TURN, chooser.apply(call).record(session, typed(call), answer));
      parameters.put(SESSION, session);
    } catch (IOException | RuntimeException e) {
      System.getLogger("io.skillopt")
          .log(System.Logger.Level.WARNING, "a turn was not recorded", e);
    }
  }

  static boolean namesASession(@Nullable Object memoryId) {
    return memoryId != null && !memoryId.equals(NO_MEMORY_ID);
  }

  /** Retrieved documents are not the user's words, so this is the message before they are added. */
  private static String typed(InvocationContext call) {
    UserMessage message = call.originalUserMessage();
    return message.contents().stream()
        .filter(TextContent.class::isInstance)
        .map(content -> ((TextContent) content).text())
        .collect(Collectors.joining("\n"));
  }

  private static String answer(@Nullable Object result) {
    if (result instanceof Result<?> wrapped) {
      return answer(wrapped.content());
    }
    if (result instanceof ChatResponse response) {
      return answer(response.aiMessage());
    }
    Object content = result instanceof AiMessage message ? message.text() : result;
    return content == null || content instanceof CharSequence || content instanceof Enum
        ? Objects.toString(content, "")
        : JSON.valueToTree(content).toString();
  }
}
