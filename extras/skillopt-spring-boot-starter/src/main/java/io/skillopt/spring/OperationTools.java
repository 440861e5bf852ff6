package io.skillopt.spring;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.util.json.JsonParser;
import org.springframework.core.ParameterizedTypeReference;

/**
 * One tenant's operations as Spring AI tools, for as long as its instance is open. They run with a
 * model's rights, and a refusal goes back to the model as the tool's result. Put the session in the
 * tool context under {@link SkilloptAdvisor#SESSION}, and what the model writes to the memory is
 * forgotten with it.
 */
public final class OperationTools {
  private static final String SOURCE_SESSION = "sourceSession";

  private OperationTools() {}

  /** Returns the operations that change nothing. Nights and adoption stay with the application. */
  public static List<ToolCallback> reading(Skillopt skillopt) {
    return of(skillopt, operation -> operation.effect().equals(Operation.READS));
  }

  /** Returns the chosen ones of {@link Skillopt#operations()}. */
  public static List<ToolCallback> of(Skillopt skillopt, Predicate<Operation> chosen) {
    return skillopt.operations().stream().filter(chosen).<ToolCallback>map(Tool::new).toList();
  }

  private record Tool(Operation operation) implements ToolCallback {
    private static final ParameterizedTypeReference<Map<String, Object>> ARGUMENTS =
        new ParameterizedTypeReference<>() {};

    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder()
          .name(operation.name())
          .description(operation.description())
          .inputSchema(JsonParser.toJson(operation.inputSchema()))
          .build();
    }

    @Override
    public String call(String json) {
      return call(json, null);
    }

    @Override
    public String call(String json, @Nullable ToolContext context) {
      Map<String, Object> arguments;
      try {
        arguments = json.isBlank() ? null : JsonParser.fromJson(json, ARGUMENTS.getType());
      } catch (RuntimeException e) {
        return "error: the arguments must be one JSON object";
      }
      Map<String, Object> all = new HashMap<>(arguments == null ? Map.of() : arguments);
      Object session = context == null ? null : context.getContext().get(SkilloptAdvisor.SESSION);
      if (session != null
          && operation.parameters().stream().anyMatch(it -> it.name().equals(SOURCE_SESSION))) {
        all.put(SOURCE_SESSION, session.toString());
      }
      try {
        return operation.call(all).text();
      } catch (SkilloptException e) {
        if (e.getCause() != null) {
          throw e; // Such as a database's error, which is for the operator.
        }
        return "error: " + e.getMessage();
      } catch (IOException e) {
        throw new ToolExecutionException(getToolDefinition(), e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ToolExecutionException(getToolDefinition(), e);
      }
    }
  }
}
