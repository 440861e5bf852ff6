package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server on loopback that gives its answers in order, and repeats the last. */
final class FakeServer implements AutoCloseable {
  interface Answer {
    void send(HttpExchange exchange) throws IOException, InterruptedException;
  }

  record Seen(String uri, Headers headers, JsonValue body) {}

  final List<Seen> seen = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile List<Answer> answers = List.of(saying("Fine."));

  FakeServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  FakeServer answers(Answer... inOrder) {
    answers = List.of(inOrder);
    return this;
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Seen last() {
    return seen.get(seen.size() - 1);
  }

  /** Answers with a body in which single quotes stand for double ones. */
  static Answer status(int status, String body, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
      }
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
    };
  }

  static Answer choice(String message, String finishReason) {
    return status(
        200,
        "{'choices':[{'message':"
            + message
            + ",'finish_reason':'"
            + finishReason
            + "'}],'usage':{'prompt_tokens':100,'completion_tokens':20}}");
  }

  static Answer saying(String text) {
    return choice("{'content':'" + text + "'}", "stop");
  }

  static Answer never() {
    return exchange -> new CountDownLatch(1).await();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonValue body = JsonValue.of(Json.parse(exchange.getRequestBody().readAllBytes()).value());
      seen.add(new Seen(exchange.getRequestURI().toString(), exchange.getRequestHeaders(), body));
      answers.get(Math.min(seen.size(), answers.size()) - 1).send(exchange);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
