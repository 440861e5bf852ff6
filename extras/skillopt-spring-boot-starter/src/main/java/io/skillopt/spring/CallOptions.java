package io.skillopt.spring;

import io.skillopt.api.backend.Request;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Makes the options of a night's call. Spring AI 1 merges portable options into the model's own;
 * Spring AI 2 wants a changed copy of the model's own, made by a method that 1 lacks.
 */
final class CallOptions {
  private static final @Nullable Method MUTATE =
      ClassUtils.getMethodIfAvailable(ChatOptions.class, "mutate");
  private static final Pattern REASONING_MODEL = Pattern.compile("o\\d|gpt-[5-9]");

  private CallOptions() {}

  static ChatOptions of(ChatOptions defaults, Request request) {
    ChatOptions.Builder options =
        MUTATE == null
            // A night never runs the tools that the model may have by default. In 2, no model does.
            ? ToolCallingChatOptions.builder().internalToolExecutionEnabled(false)
            : (ChatOptions.Builder)
                Objects.requireNonNull(ReflectionUtils.invokeMethod(MUTATE, defaults));
    request.model().ifPresent(options::model);
    if (!isReasoning(defaults, request)) {
      options.maxTokens(request.maxOutputTokens());
    }
    return options.build();
  }

  /**
   * OpenAI's reasoning models refuse the usual limit, and keep the one that they were built with.
   */
  private static boolean isReasoning(ChatOptions defaults, Request request) {
    String name = request.model().orElse(String.valueOf(defaults.getModel()));
    BeanWrapper properties = PropertyAccessorFactory.forBeanPropertyAccess(defaults);
    return REASONING_MODEL.matcher(name).lookingAt()
        || (properties.isReadableProperty("maxCompletionTokens")
            && properties.getPropertyValue("maxCompletionTokens") != null);
  }
}
