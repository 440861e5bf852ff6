package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.skillopt.support.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * MCP over stdio, one message a line. It stands in for the SDK's own transport, which does not act
 * on a cancellation, and here a line that does not parse is answered and passed over.
 *
 * <p>Clients also send a cancellation when they merely tire of waiting. That one is ignored, so a
 * night goes on; any other disposes of the request's subscription, which its handler sees.
 */
final class McpLines implements McpServerTransportProvider {
  private static final Pattern TIMEOUT = Pattern.compile("(?i)timed?[ _-]?out|deadline");

  private final McpJsonMapper mapper;
  private final PrintStream out;
  private final Map<String, Disposable> running = new ConcurrentHashMap<>();
  private @Nullable McpServerSession session;

  McpLines(McpJsonMapper mapper, PrintStream out) {
    this.mapper = mapper;
    this.out = out;
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Outgoing());
  }

  /** Hands messages to the session until the client closes the stream. */
  void readAll(InputStream in) throws IOException {
    // The SDK holds every request until this notice, which a client may send late or never. No
    // tool depends on what a client says in the handshake, so requests are served from the start.
    receive(
        new JSONRPCNotification(
            McpSchema.JSONRPC_VERSION, McpSchema.METHOD_NOTIFICATION_INITIALIZED, null));
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!line.isBlank()) {
        parse(line).ifPresent(this::receive);
      }
    }
  }

  private Optional<JSONRPCMessage> parse(String line) {
    try {
      return Optional.of(McpSchema.deserializeJsonRpcMessage(mapper, line));
    } catch (IOException | RuntimeException e) {
      Object error =
          Json.object(
              "code", McpSchema.ErrorCodes.PARSE_ERROR, "message", "not a JSON-RPC message");
      write(Json.compact(Json.object("jsonrpc", "2.0", "id", null, "error", error)));
      return Optional.empty();
    }
  }

  private void receive(JSONRPCMessage message) {
    if (message instanceof JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")) {
      if (notice.params() instanceof Map<?, ?> params
          && !TIMEOUT.matcher(String.valueOf(params.get("reason"))).find()) {
        running
            .getOrDefault(Json.compact(params.get("requestId")), Disposables.disposed())
            .dispose();
      }
      return;
    }
    running.values().removeIf(Disposable::isDisposed);
    Disposable handling = Mono.defer(() -> session().handle(message)).onErrorComplete().subscribe();
    if (message instanceof JSONRPCRequest request) {
      running.put(Json.compact(request.id()), handling);
    }
  }

  private McpServerSession session() {
    return Objects.requireNonNull(session, "the server has not been built");
  }

  private synchronized void write(String line) {
    out.print(line + "\n");
    out.flush();
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return session().sendNotification(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private final class Outgoing implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromCallable(() -> mapper.writeValueAsString(message))
          .doOnNext(McpLines.this::write)
          .then();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
