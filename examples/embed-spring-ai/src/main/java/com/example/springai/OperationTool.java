package com.example.springai;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import java.io.IOException;
import org.springframework.ai.model.ModelOptionsUtils;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** One of skillopt's operations as a tool that the model may call. */
public record OperationTool(Operation operation) implements ToolCallback {
  @Override
  public ToolDefinition getToolDefinition() {
    return ToolDefinition.builder()
        .name(operation.name())
        .description(operation.description())
        .inputSchema(ModelOptionsUtils.toJsonString(operation.inputSchema()))
        .build();
  }

  @Override
  public String call(String arguments) {
    try {
      return operation.call(ModelOptionsUtils.jsonToMap(arguments)).text();
    } catch (SkilloptException | IOException e) {
      throw new ToolExecutionException(getToolDefinition(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolExecutionException(getToolDefinition(), e);
    }
  }
}
