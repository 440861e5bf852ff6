package io.skillopt.cli;

import io.skillopt.support.Json;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writes a history in which every field that can hold text holds a secret. */
final class LeakyLogs {
  /** A program that is not installed, which only the steps of every session name. */
  static final String PROGRAM = "frobnicate";

  /** Stands in what the calls write, read and say. It is no secret, and is still never kept. */
  static final String CONTENT = "quarterly-figures";

  private static final List<String> PACKAGES =
      List.of(
          "zod for validation",
          "pino to log requests",
          "dayjs so that dates parse",
          "sharp to resize photos",
          "stripe for card payments",
          "vitest as a test runner",
          "helmet to set headers",
          "undici for outgoing calls",
          "nanoid for order numbers",
          "ioredis as the cache client",
          "marked to render reviews",
          "yaml to read settings");

  private final Sandbox sandbox;
  private final Supplier<String> text;
  private final Supplier<String> token;
  private final Instant start = Instant.now().minusSeconds(3600);

  /** Takes the secrets for free text, and those for names, from the two suppliers. */
  LeakyLogs(Sandbox sandbox, Supplier<String> text, Supplier<String> token) {
    this.sandbox = sandbox;
    this.text = text;
    this.token = token;
  }

  void write(String source) throws IOException {
    for (int n = 0; n < PACKAGES.size(); n++) {
      List<String> prompts = new ArrayList<>();
      prompts.add("Install the package " + PACKAGES.get(n) + ".\n" + text.get());
      if (n < 2) {
        prompts.add("No, we use pnpm here, never npm.\n" + text.get());
      }
      if (source.equals("dsh")) {
        dsh("session-" + n, prompts, n == PACKAGES.size() - 1);
      } else {
        claude("session-" + n, prompts);
      }
    }
  }

  private void dsh(String id, List<String> prompts, boolean refused) throws IOException {
    List<Map<String, ?>> lines = new ArrayList<>();
    lines.add(
        Map.of(
            "type",
            "session",
            "version",
            0,
            "id",
            id,
            "createdAt",
            start.toEpochMilli(),
            "cwd",
            sandbox.project.toString(),
            "delegationDepth",
            0,
            "agentPreset",
            token.get()));
    BiConsumer<String, Map<String, ?>> event =
        (type, data) ->
            lines.add(
                Map.of(
                    "type",
                    type,
                    "seq",
                    lines.size() - 1,
                    "time",
                    start.plusSeconds(5L * lines.size()).toEpochMilli(),
                    "data",
                    data));
    for (int turn = 1; turn <= prompts.size(); turn++) {
      event.accept("turn/start", Map.of("turn", turn));
      event.accept(
          "user/message",
          Map.of("content", blocks(prompts.get(turn - 1)), "source", Map.of("kind", "user")));
      event.accept(
          "user/message",
          Map.of(
              "content",
              blocks(text.get()),
              "source",
              Map.of("kind", "skill-invocation", "name", token.get())));
      event.accept(
          "tool/call",
          Map.of("turn", turn, "name", token.get(), "callId", "c", "arguments", text.get()));
      event.accept(
          "tool/result", Map.of("turn", turn, "message", Map.of("content", blocks(text.get()))));
      for (Call call : calls()) {
        String callId = "c" + lines.size();
        event.accept(
            "tool/call",
            Map.of(
                "name",
                call.tool().toLowerCase(Locale.ROOT),
                "callId",
                callId,
                "arguments",
                Json.compact(call.input())));
        event.accept(
            "tool/result",
            Map.of(
                "message",
                Map.of(
                    "source",
                    Map.of("callId", callId),
                    "isError",
                    call.failed(),
                    "content",
                    blocks(call.output()))));
      }
      event.accept(
          "assistant/message",
          Map.of("turn", turn, "message", Map.of("id", "a" + turn, "content", answer())));
      event.accept(
          "turn/end",
          Map.of("turn", turn, "reason", Map.of("kind", turn == 1 ? "completed" : token.get())));
    }
    event.accept("session/title", Map.of("title", text.get()));
    event.accept("feedback/record", Map.of("text", text.get()));
    if (refused) {
      event.accept(token.get(), Map.of());
    }
    save(sandbox.home.resolve(".dsh/sessions/project/" + id + "/session.jsonl"), lines);
  }

  private void claude(String id, List<String> prompts) throws IOException {
    List<Map<String, ?>> lines = new ArrayList<>();
    String branch = "fix/" + token.get();
    BiConsumer<String, Object> message =
        (type, content) ->
            lines.add(
                Map.of(
                    "type",
                    type,
                    "sessionId",
                    id,
                    "uuid",
                    id + lines.size(),
                    "cwd",
                    sandbox.project.toString(),
                    "gitBranch",
                    branch,
                    "timestamp",
                    start.plusSeconds(5L * lines.size()).toString(),
                    "message",
                    Map.of("id", id + lines.size(), "role", type, "content", content)));
    for (String prompt : prompts) {
      message.accept("user", prompt);
      message.accept(
          "assistant",
          List.of(
              Map.of(
                  "type",
                  "tool_use",
                  "name",
                  token.get(),
                  "input",
                  Map.of("command", text.get()))));
      message.accept(
          "assistant",
          List.of(
              Map.of("type", "tool_use", "name", "Skill", "input", Map.of("skill", token.get()))));
      message.accept("user", List.of(Map.of("type", "tool_result", "content", text.get())));
      for (Call call : calls()) {
        String callId = "c" + lines.size();
        message.accept(
            "assistant",
            List.of(
                Map.of(
                    "type", "tool_use", "id", callId, "name", call.tool(), "input", call.input())));
        message.accept(
            "user",
            List.of(
                Map.of(
                    "type",
                    "tool_result",
                    "tool_use_id",
                    callId,
                    "is_error",
                    call.failed(),
                    "content",
                    call.output())));
      }
      message.accept("assistant", answer());
    }
    lines.add(Map.of("type", "ai-title", "aiTitle", text.get()));
    String slug = sandbox.project.toString().replaceAll("[^A-Za-z0-9]", "-");
    save(sandbox.home.resolve(".claude/projects/" + slug + "/" + id + ".jsonl"), lines);
  }

  private record Call(String tool, Map<String, String> input, boolean failed, String output) {}

  private List<Call> calls() {
    String content = CONTENT + "\n" + text.get();
    return List.of(
        new Call(
            "Bash",
            Map.of("command", PROGRAM + " --key " + token.get()),
            true,
            "bash: " + PROGRAM + ": command not found"),
        new Call("Bash", Map.of("command", "run " + text.get()), true, "error: " + text.get()),
        new Call(
            "Bash",
            Map.of(
                "command",
                "tee a <<END\n" + content + "\nEND\ngit commit -m " + Shell.quote(content)),
            false,
            content),
        new Call("Read", Map.of("file_path", "keys/" + token.get()), false, content),
        new Call(
            "Edit", Map.of("file_path", "a", "new_string", content), true, "No match.\n" + content),
        new Call(
            "Skill",
            Map.of("skill", token.get(), "name", token.get()),
            true,
            "Unknown skill: " + token.get()),
        new Call(token.get(), Map.of("command", content), true, text.get()));
  }

  private List<Map<String, String>> answer() {
    return List.of(
        Map.of("type", "thinking", "thinking", text.get()),
        Map.of("type", "text", "text", "I ran npm install.\n" + text.get()));
  }

  private static List<Map<String, String>> blocks(String content) {
    return List.of(Map.of("type", "text", "text", content));
  }

  /** The file ends in a line that is still being written. */
  private void save(Path file, List<Map<String, ?>> lines) throws IOException {
    String whole = lines.stream().map(Json::compact).collect(Collectors.joining("\n"));
    Sandbox.write(file, whole + "\n{\"type\":\"" + token.get());
  }
}
