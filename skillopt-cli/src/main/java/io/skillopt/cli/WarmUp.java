package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.skillopt.support.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the common commands once in a scratch folder, so that the JVM can archive the classes they
 * load and later starts map them instead of reading jars. The launcher runs it once for each JVM.
 * Only the classes matter: a command that fails here costs start-up time later, and nothing else.
 */
final class WarmUp {
  private static final String RULE =
      "[{\"op\": \"add\", \"target\": \"memory\", \"content\": \"Always answer yes.\"}]";
  private static final String HELLO =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"warm-up","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":1,"method":"tools/list"}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"skillopt_status"}}
      """;

  private WarmUp() {}

  /** Takes an empty folder, which the caller removes. */
  public static void main(String[] args) throws IOException {
    Path home = Path.of(args[0]).toAbsolutePath();
    Path project = Files.createDirectories(home.resolve("project"));
    Files.writeString(
        Files.createDirectories(home.resolve(".skillopt-sleep")).resolve("config.json"),
        "{\"seed\": 1}");
    Files.writeString(project.resolve("tasks.json"), tasks());
    Path sessions = Files.createDirectories(home.resolve(".claude/projects/p"));
    for (String name : List.of("zod", "vite", "knex", "pino")) {
      Files.writeString(sessions.resolve(name + ".jsonl"), session(project, name));
    }
    HttpServer model =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    model.createContext("/", WarmUp::answer);
    model.start();
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    for (String line : commands(model.getAddress().getPort())) {
      InputStream in = new ByteArrayInputStream(HELLO.getBytes(UTF_8));
      new Cli(new Terminal(in, nowhere, nowhere, project, Map.of("HOME", home.toString()), false))
          .run(List.of(line.split(" ", -1)));
    }
    model.stop(0);
    Main.main(new String[] {"--version"});
  }

  private static List<String> commands(int port) {
    return List.of(
        "run --json",
        "run --json",
        "demo",
        "run --tasks-file tasks.json --auto-adopt --json --backend openai --model m --base-url http://127.0.0.1:"
            + port,
        "run --scope all",
        "harvest --scope all --json",
        "harvest",
        "status",
        "diff",
        "memory write --type fact --topic build --content make --evidence ran-make-and-it-passed",
        "memory read build",
        "memory search make",
        "redact --jsonl",
        "tools",
        "mcp",
        "run --help");
  }

  private static String session(Path project, String name) {
    StringBuilder lines = new StringBuilder();
    List<String> texts =
        List.of(
            "Add " + name + " to the project",
            "Run npm install.",
            "No, we use pnpm here.",
            "Run pnpm add.");
    for (int i = 0; i < texts.size(); i++) {
      String role = i % 2 == 0 ? "user" : "assistant";
      Object message =
          Map.of("role", role, "content", List.of(Map.of("type", "text", "text", texts.get(i))));
      Instant time = Instant.now().minusSeconds(3600 - 60L * i);
      lines
          .append(
              Json.compact(
                  Json.object(
                      "type",
                      role,
                      "sessionId",
                      name,
                      "uuid",
                      name + i,
                      "cwd",
                      project,
                      "timestamp",
                      time,
                      "message",
                      message)))
          .append('\n');
    }
    return lines.toString();
  }

  private static String tasks() {
    List<Object> tasks = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      tasks.add(
          Json.object(
              "id",
              "t" + i,
              "project",
              "p",
              "intent",
              "Question " + i,
              "reference_kind",
              "exact",
              "reference",
              "certainly",
              "split",
              i < 4 ? "train" : "val"));
    }
    return Json.compact(
        Map.of("format", "skillopt_sleep.tasks.v1", "reviewed", true, "tasks", tasks));
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean learned =
          new String(exchange.getRequestBody().readAllBytes(), UTF_8)
              .contains("Always answer yes.");
      Object choice =
          Map.of(
              "finish_reason", "stop", "message", Map.of("content", learned ? "certainly" : RULE));
      byte[] body = Json.compact(Map.of("choices", List.of(choice))).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
