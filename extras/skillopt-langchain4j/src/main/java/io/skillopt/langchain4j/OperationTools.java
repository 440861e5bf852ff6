package io.skillopt.langchain4j;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * skillopt's operations as tools, for {@code AiServices.tools} or a {@code ToolProviderResult}.
 * They run with a model's rights, and a refusal goes back to the model as the tool's result.
 */
public final class OperationTools {
  /** What a model writes in a session is forgotten with it. */
  private static final String SOURCE_SESSION = "sourceSession";

  private static final ObjectMapper JSON = new ObjectMapper();

  private OperationTools() {}

  /** Returns the operations that change nothing. Nights and adoption stay with the application. */
  public static Map<ToolSpecification, ToolExecutor> reading(Skillopt skillopt) {
    return of(skillopt, operation -> operation.effect().equals(Operation.READS));
  }

  /** Returns the chosen ones of {@link Skillopt#operations()}. */
  public static Map<ToolSpecification, ToolExecutor> of(
      Skillopt skillopt, Predicate<Operation> chosen) {
    Map<ToolSpecification, ToolExecutor> tools = new LinkedHashMap<>();
    for (Operation operation : skillopt.operations()) {
      if (chosen.test(operation)) {
        tools.put(
            specification(operation),
            (request, memoryId) -> call(operation, request.arguments(), memoryId));
      }
    }
    return Collections.unmodifiableMap(tools);
  }

  private static ToolSpecification specification(Operation operation) {
    Map<String, Object> tool =
        Map.of(
            "name", operation.name(),
            "description", operation.description(),
            "parameters", operation.inputSchema());
    return ToolSpecification.fromJson(JSON.valueToTree(tool).toString());
  }

  private static String call(
      Operation operation, @Nullable String json, @Nullable Object memoryId) {
    try {
      Map<String, Object> arguments =
          json == null || json.isBlank() ? null : JSON.readValue(json, new TypeReference<>() {});
      Map<String, Object> all = new HashMap<>(arguments == null ? Map.of() : arguments);
      if (Learning.namesASession(memoryId)
          && operation.parameters().stream().anyMatch(it -> it.name().equals(SOURCE_SESSION))) {
        all.put(SOURCE_SESSION, String.valueOf(memoryId));
      }
      return operation.call(all).text();
    } catch (JsonProcessingException e) {
      return "error: the arguments must be one JSON object";
    } catch (SkilloptException e) {
      if (e.getCause() != null) {
        throw e; // Such as a database's error, which is for the operator.
      }
      return "error: " + e.getMessage();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted in " + operation.name(), e);
    }
  }
}
