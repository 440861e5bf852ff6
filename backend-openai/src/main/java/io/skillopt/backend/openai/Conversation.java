package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one call. Without tools that is one request. With them, each tool call gets a
 * fixed result and the model goes on, for a few rounds.
 *
 * <p>The host reserves tokens for one prompt and one output limit, so every later round pays for
 * its input out of that limit, and is not made when too little would be left.
 */
final class Conversation {
  private static final int ROUNDS = 4;
  private static final int LEAST_OUTPUT = 256;
  private static final int TOKENS_PER_RESULT = 60;
  private static final int LONGEST_TOOL_NAME = 60;

  private final List<@Nullable Object> messages = new ArrayList<>();
  private final Map<String, String> toolsByWireName = new LinkedHashMap<>();
  private final List<String> called = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private final boolean json;
  private long allowance;
  private long input;
  private long output;
  private int rounds;
  private boolean usageReported = true;
  private boolean hasCost;
  private boolean cutOff;

  Conversation(Request request) {
    request.system().ifPresent(system -> messages.add(message("system", system)));
    messages.add(message("user", request.prompt()));
    allowance = request.maxOutputTokens();
    json = request.wantsJsonObject() && request.tools().isEmpty();
    for (String tool : new LinkedHashSet<>(request.tools())) {
      String name = tool.replaceAll("[^A-Za-z0-9_-]", "_");
      name = name.substring(0, Math.min(name.length(), LONGEST_TOOL_NAME));
      toolsByWireName.put(
          toolsByWireName.containsKey(name) ? name + toolsByWireName.size() : name, tool);
    }
  }

  /** Returns the messages and tools of the next request. */
  Map<String, Object> fields() {
    List<Object> tools = new ArrayList<>();
    toolsByWireName.forEach((name, tool) -> tools.add(stub(name, tool)));
    return tools.isEmpty()
        ? Map.of("messages", messages)
        : Map.of("messages", messages, "tools", tools);
  }

  /** JSON mode would keep a model from calling a tool, so it is for calls without any. */
  boolean wantsJsonObject() {
    return json;
  }

  long allowance() {
    return allowance;
  }

  /** Adds a response's usage, whether or not it holds an answer. */
  void count(Completion completion) {
    hasCost = true;
    usageReported &= completion.inputTokens() >= 0 && completion.outputTokens() >= 0;
    input += completion.inputTokens();
    output += completion.outputTokens();
  }

  boolean hasCost() {
    return hasCost;
  }

  /** Takes the model's turn, once it is counted, and returns whether it should get another. */
  boolean goesOnAfter(Completion completion) throws BackendException {
    cutOff = completion.isCutOff();
    texts.add(completion.text());
    if (toolsByWireName.isEmpty() || completion.toolCalls().isEmpty()) {
      // Scored as a miss, this would reject the very rule that made the model call the tool.
      if (called.isEmpty() && toolsByWireName.containsKey(completion.unparsedToolCall())) {
        throw BackendException.fatal(
            "the server returns this model's tool calls as text; turn on its tool-call parser, or give it a chat template that has tool calls");
      }
      return false;
    }
    // The message goes back whole: DeepSeek refuses a tool round without its reasoning.
    messages.add(completion.message().plain());
    for (JsonValue call : completion.toolCalls()) {
      String name = call.get("function").get("name").text();
      called.add(toolsByWireName.getOrDefault(name, name));
      messages.add(
          Map.of(
              "role",
              "tool",
              "tool_call_id",
              call.get("id").text(),
              "content",
              "The call was recorded. It returns no data here, so answer now from what you know."));
    }
    long spent = usageReported ? completion.outputTokens() : bytes(completion.message().plain());
    long nextInput = usageReported ? completion.inputTokens() + spent : bytes(fields());
    allowance -= spent + nextInput + (long) TOKENS_PER_RESULT * completion.toolCalls().size();
    rounds++;
    return !cutOff && rounds < ROUNDS && allowance >= LEAST_OUTPUT;
  }

  Reply reply() {
    Reply reply = Reply.of(String.join("\n\n", texts).strip()).withToolCalls(called);
    reply = usageReported ? reply.withUsage(input, output) : reply;
    return cutOff ? reply.asCutOff() : reply;
  }

  private static Object message(String role, String content) {
    return Json.object("role", role, "content", content);
  }

  /**
   * Servers write a tool into the prompt as it comes, so its keys keep one order for their caches.
   */
  private static Object stub(String name, String tool) {
    Object parameters =
        Json.object("type", "object", "properties", Map.of("input", Map.of("type", "string")));
    Object function =
        Json.object(
            "name", name, "description", "The " + tool + " tool.", "parameters", parameters);
    return Json.object("type", "function", "function", function);
  }

  private static int bytes(@Nullable Object json) {
    return Json.compact(json).getBytes(UTF_8).length;
  }
}
