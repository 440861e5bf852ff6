package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A scripted Chat Completions server on the loopback address, to test a real client against. */
public final class LoopbackModel implements AutoCloseable {
  private static final String COMPLETION =
      """
      {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted",
       "choices": [{"index": 0, "finish_reason": "stop",
                    "message": {"role": "assistant", "content": "%s"}}],
       "usage": {"prompt_tokens": %s, "completion_tokens": %s, "total_tokens": %s}}""";

  private final HttpServer server;
  private final UnaryOperator<String> script;
  private final List<String> prompts = new CopyOnWriteArrayList<>();

  private LoopbackModel(HttpServer server, UnaryOperator<String> script) {
    this.server = server;
    this.script = script;
  }

  /**
   * Starts a server on a free port.
   *
   * @param script gives the answer to a request's messages, joined by line ends; if it throws, the
   *     server answers with status 500
   */
  public static LoopbackModel answering(UnaryOperator<String> script) throws IOException {
    LoopbackModel model =
        new LoopbackModel(
            HttpServer.create(
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0),
            script);
    model.server.createContext("/", model::answer);
    model.server.start();
    return model;
  }

  /** Returns its address, without a path. It answers on every path. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Returns what it has been asked, oldest first. */
  public List<String> prompts() {
    return List.copyOf(prompts);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String prompt =
          JsonValue.parse(request, JsonFields.all()).stream()
              .flatMap(body -> body.get("messages").items().stream())
              .map(message -> message.get("content").text())
              .collect(Collectors.joining("\n"));
      prompts.add(prompt);
      String answer;
      try {
        answer = script.apply(prompt);
      } catch (RuntimeException e) {
        send(exchange, 500, "{\"error\": {\"message\": \"" + escape(e.toString()) + "\"}}");
        return;
      }
      int in = prompt.length() / 4 + 1;
      int out = answer.length() / 4 + 1;
      send(exchange, 200, COMPLETION.formatted(escape(answer), in, out, in + out));
    }
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  private static String escape(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c < ' ' || c == '"' || c == '\\'
                    ? "\\u%04x".formatted(c)
                    : String.valueOf((char) c))
        .collect(Collectors.joining());
  }
}
