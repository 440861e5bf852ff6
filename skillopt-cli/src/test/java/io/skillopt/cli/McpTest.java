package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class McpTest {
  @TempDir Path folder;
  private Sandbox sandbox;
  private OutputStream requests;
  private FutureTask<Integer> server;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();

  @BeforeEach
  void connect() throws IOException {
    sandbox = new Sandbox(folder);
    Path plugins = ProbePlugin.install(folder.resolve("plugins"), ProbePlugin.class.getName());
    Pipe in = Pipe.open();
    requests = Channels.newOutputStream(in.sink());
    Terminal terminal =
        sandbox.terminal(
            Channels.newInputStream(in.source()), written, OutputStream.nullOutputStream());
    server =
        new FutureTask<>(
            () ->
                new Cli(terminal)
                    .run(
                        List.of(
                            "mcp", "--plugin-dir", plugins.toString(), "--probe-colour", "green")));
    new Thread(server).start();
  }

  private void shakeHands() throws IOException {
    send("id", "probe", "method", "server/discover", "params", Map.of());
    send(
        "id",
        0,
        "method",
        "initialize",
        "params",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "test", "version", "1")));
    send("method", "notifications/initialized");
  }

  @AfterEach
  void disconnect() throws Exception {
    requests.close();
    assertThat(server.get()).isZero();
  }

  @Test
  void answersDiscoveryAndNonsenseAndCarriesOn() throws Exception {
    shakeHands();
    requests.write("not json\n\n[]\n".getBytes(UTF_8));
    send("id", 1, "method", "ping");

    assertThat(reply("probe").get("error").get("code").number()).isEqualTo(-32601);
    assertThat(reply(0).get("result").get("protocolVersion").text()).isEqualTo("2025-06-18");
    assertThat(reply(1).get("result").isPresent()).isTrue();
    assertThat(reply(null).get("error").get("code").number()).isEqualTo(-32700);
  }

  @Test
  void answersEveryRequestWithoutAHandshake() throws Exception {
    send("id", 1, "method", "ping");
    send("id", 2, "method", "tools/list");
    call(3, "probe_echo", Map.of("first", "early"));
    send("id", 4, "method", "tools/call");
    send("id", 5, "method", "initialize", "params", List.of());
    send("id", 6, "method", "resources/list");

    assertThat(reply(1).get("result").isPresent()).isTrue();
    assertThat(reply(2).get("result").get("tools").items()).isNotEmpty();
    assertThat(text(3)).contains("early");
    for (int id : List.of(4, 5, 6)) {
      assertThat(reply(id).get("error").isPresent()).as("request %d", id).isTrue();
    }
  }

  @Test
  void listsToolsWithHintsAProjectAndNothingOfTheOperators() throws Exception {
    shakeHands();
    send("id", 1, "method", "tools/list");
    Map<String, Node> tools = new HashMap<>();
    reply(1)
        .get("result")
        .get("tools")
        .items()
        .forEach(tool -> tools.put(tool.get("name").text(), tool));

    assertThat(tools).doesNotContainKeys("skillopt_mcp", "skillopt_redact", "skillopt_call");
    assertThat(tools.values())
        .allSatisfy(
            tool ->
                assertThat(tool.get("inputSchema").get("properties").fields())
                    .containsKey("project")
                    .doesNotContainKeys("force", "autoAdopt", "all", "baseUrl"));
    assertThat(tools.get("probe_echo").get("annotations").value())
        .isEqualTo(Map.of("readOnlyHint", true, "destructiveHint", false));
    assertThat(tools.get("probe_wait").get("annotations").value())
        .isEqualTo(Map.of("readOnlyHint", false, "destructiveHint", false));
    assertThat(tools.get("probe_fail").get("annotations").get("destructiveHint").flag()).isTrue();
  }

  @Test
  void callsWithTheOperatorsSettingsInTheModelsProject() throws Exception {
    shakeHands();
    Path other = Files.createDirectory(sandbox.project.resolve("项目"));
    call(1, "probe_echo", Map.of("project", other.toString(), "rest", "a, b"));
    call(2, "probe_echo", Map.of("force", true));

    Node echoed = Json.parse(text(1));
    assertThat(echoed.get("project").text()).isEqualTo(other.toString());
    assertThat(echoed.get("colour").text()).isEqualTo("green");
    assertThat(echoed.get("rest").value()).isEqualTo(List.of("a, b"));
    assertThat(reply(2).get("result").get("isError").flag()).isTrue();
    assertThat(text(2)).contains("force");
  }

  @Test
  void aNightReportsProgressBeforeItsAnswer() throws Exception {
    shakeHands();
    call(1, "skillopt_dry_run", Map.of());
    assertThat(reply(1).get("result").get("isError").flag()).isFalse();

    List<Node> progress =
        messages().stream()
            .filter(each -> each.get("method").text().equals("notifications/progress"))
            .map(each -> each.get("params"))
            .toList();
    assertThat(progress)
        .isNotEmpty()
        .allMatch(
            each ->
                each.get("progressToken").text().equals("p1")
                    && !each.get("message").text().isEmpty());
    assertThat(progress.stream().map(each -> each.get("progress").number().intValue()))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aCancelledCallIsInterruptedAndNotAnswered() throws Exception {
    shakeHands();
    call(1, "probe_wait", Map.of());
    awaitFile("started");
    send(
        "method",
        "notifications/cancelled",
        "params",
        Map.of("requestId", 1, "reason", "the user pressed Esc"));
    awaitFile("interrupted");
    disconnect();

    assertThat(messages()).noneMatch(message -> Objects.equals(message.get("id").value(), 1));
  }

  @Test
  void workOutlastsTheClientsTimeoutAndTheClient() throws Exception {
    shakeHands();
    call(1, "probe_wait", Map.of());
    awaitFile("started");
    send(
        "method",
        "notifications/cancelled",
        "params",
        Map.of("requestId", 1, "reason", "MCP error -32001: Request timed out"));
    call(2, "probe_echo", Map.of("first", "meanwhile"));
    assertThat(text(2)).contains("meanwhile");
    requests.close();
    Files.createFile(sandbox.project.resolve("go"));
    disconnect();

    assertThat(sandbox.project.resolve("finished")).exists();
  }

  private void call(int id, String tool, Map<String, ?> arguments) throws IOException {
    send(
        "id",
        id,
        "method",
        "tools/call",
        "params",
        Map.of("name", tool, "arguments", arguments, "_meta", Map.of("progressToken", "p" + id)));
  }

  private void send(Object... fields) throws IOException {
    Map<String, Object> message = Json.object(fields);
    message.put("jsonrpc", "2.0");
    requests.write((Json.compact(message) + "\n").getBytes(UTF_8));
  }

  private List<Node> messages() throws IOException {
    String text = written.toString(UTF_8);
    List<Node> messages = new ArrayList<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      messages.add(Json.parse(line));
    }
    return messages;
  }

  private Node reply(Object id) throws Exception {
    while (true) {
      boolean ended = server.isDone();
      for (Node message : messages()) {
        if (!message.get("method").isPresent() && Objects.equals(message.get("id").value(), id)) {
          return message;
        }
      }
      assertThat(ended).as("the server ended without answering %s", id).isFalse();
      Thread.sleep(10);
    }
  }

  private String text(int id) throws Exception {
    return reply(id).get("result").get("content").items().get(0).get("text").text();
  }

  private void awaitFile(String name) throws InterruptedException {
    while (!Files.exists(sandbox.project.resolve(name))) {
      Thread.sleep(5);
    }
  }
}
