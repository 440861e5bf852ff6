package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole nights through the real backends, with a scripted model that has one habit to learn. */
class BackendNightsTest {
  private static final String RULE = "Start every status line with ACK.";
  private static final String FLAGS =
      "--output-format --safe-mode --tools --disable-slash-commands --strict-mcp-config --no-session-persistence --system-prompt --trust --mode";

  private Sandbox box;

  @BeforeEach
  void enter(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
  }

  private static String answer(String prompt) {
    if (prompt.contains("<failures>")) {
      return Json.compact(List.of(Json.object("op", "add", "content", RULE)));
    }
    if (prompt.contains("<requirement>")) {
      return Json.compact(
          Json.object("reason", "read", "score", prompt.contains("ACK green") ? 1 : 0));
    }
    return prompt.contains(RULE) ? "ACK green" : "Done.";
  }

  private Sandbox.Outcome night(String backend, String kind, int tasks, int training)
      throws IOException {
    List<Object> list = new ArrayList<>();
    for (int i = 0; i < tasks; i++) {
      list.add(
          Json.object(
              "id",
              "t" + i,
              "intent",
              "Report on job " + UUID.nameUUIDFromBytes(new byte[] {(byte) i}),
              "reference_kind",
              kind,
              "reference",
              kind.equals("exact") ? "ACK" : "It acknowledges first.",
              "judge",
              Json.object(
                  "checks",
                  kind.equals("rule")
                      ? List.of(Json.object("op", "tool_called", "arg", "search"))
                      : List.of()),
              "split",
              i < training ? "train" : "val"));
    }
    Sandbox.write(
        box.project.resolve("tasks.json"),
        Json.compact(
            Json.object("format", "skillopt_sleep.tasks.v1", "reviewed", true, "tasks", list)));
    return box.run("run", "--backend", backend, "--tasks-file", "tasks.json", "--json");
  }

  @ParameterizedTest
  @CsvSource({"exact,7", "rubric,2"})
  void handoffTakesTenTasksInAtMostTenRounds(String kind, int training) throws IOException {
    Path folder = box.project.resolve(".skillopt-sleep-handoff");
    Sandbox.Outcome outcome = night("handoff", kind, 10, training);
    int rounds = 0;
    for (; outcome.exit() == 3 && rounds < 10; rounds++) {
      for (Node prompt :
          Json.parse(Files.readAllBytes(folder.resolve("pending.json"))).get("pending").items()) {
        Files.writeString(
            Path.of(prompt.get("answer_file").text()), answer(prompt.get("prompt").text()));
      }
      outcome = night("handoff", kind, 10, training);
    }

    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(outcome.out()).contains(RULE);
    assertThat(folder).doesNotExist();
    assertThat(Path.of(folder + ".night1.done")).isDirectory();
  }

  /** Serves one message for each request's body, after refusing the first for its rate. */
  private HttpServer serve(Function<String, Object> message) throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/chat/completions",
        exchange -> {
          try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Object choice = Json.object("message", message.apply(body));
            exchange.getResponseHeaders().add("Retry-After", "0.01");
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(requests.getAndIncrement() == 0 ? 429 : 200, 0);
            exchange
                .getResponseBody()
                .write(Json.compact(Json.object("choices", List.of(choice))).getBytes(UTF_8));
          }
        });
    server.start();
    box.environment.put(
        "OPENAI_BASE_URL", "http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    return server;
  }

  private void assertAccepted(HttpServer server, String kind) throws IOException {
    assertAccepted(server, "openai", kind);
  }

  private void assertAccepted(HttpServer server, String backend, String kind) throws IOException {
    try {
      Sandbox.Outcome outcome = night(backend, kind, 10, 2);

      assertThat(outcome.exit()).as(outcome.err()).isZero();
      assertThat(outcome.json().get("accepted").value()).isEqualTo(true);
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource({"azure-responses", "responses"})
  void thePeersNamesForAzureCallTheFirstOfItsEndpoints(String name) throws IOException {
    HttpServer server = serve(body -> Json.object("content", answer(body)));
    String first = box.environment.remove("OPENAI_BASE_URL");
    box.environment.put("AZURE_OPENAI_ENDPOINT", first + "," + first + "/second");
    box.environment.put("AZURE_OPENAI_API_KEY", "made-up");
    assertAccepted(server, name, "exact");
  }

  @Test
  void openAiLearnsARuleAfterARateLimit() throws IOException {
    assertAccepted(
        serve(body -> Json.object("content", "<think>Hm.</think>" + answer(body))), "exact");
  }

  @Test
  void openAiLearnsFromAModelThatWritesProseUntilItIsToldSo() throws IOException {
    assertAccepted(
        serve(
            body -> {
              boolean prose = body.contains("JSON") && !body.contains("could not be read");
              return Json.object("content", prose ? "Here is what I think." : answer(body));
            }),
        "rubric");
  }

  @Test
  void openAiLearnsToCallAToolWithAModelThatObeysItsPrompt() throws IOException {
    Object call = Json.object("id", "1", "function", Json.object("name", "search"));
    assertAccepted(
        serve(
            body -> {
              boolean calls =
                  body.contains(RULE)
                      && !body.contains("run anything")
                      && !body.contains("tool_call_id");
              return calls
                  ? Json.object("tool_calls", List.of(call))
                  : Json.object("content", answer(body));
            }),
        "rule");
  }

  /** Claude Code and Cursor print the same kind of result, so one stand-in plays both. */
  @ParameterizedTest
  @ValueSource(strings = {"claude", "cursor"})
  void anAgentCliLearnsARule(String backend) throws IOException {
    String script =
        """
        #!/bin/sh
        case "$* $(cat)" in
          --help*) echo '%s' ;;
          *'<failures>'*) printf '%%s' '%s' ;;
          *'%s'*) echo '{"type":"result","result":"ACK"}' ;;
          *) echo '{"type":"result","result":"Done."}' ;;
        esac
        """
            .formatted(
                FLAGS,
                Json.compact(Json.object("type", "result", "result", answer("<failures>"))),
                RULE);
    Path program = Sandbox.write(box.home.resolve("stand-in"), script);
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    box.environment.put(
        "SKILLOPT_SLEEP_" + backend.toUpperCase(Locale.ROOT) + "_PATH", program.toString());
    Sandbox.Outcome outcome = night(backend, "exact", 3, 1);

    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(outcome.out()).contains(RULE);
  }
}
