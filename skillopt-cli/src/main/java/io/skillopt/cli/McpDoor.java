package io.skillopt.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * {@code skillopt mcp}: offers every tool over MCP. Each call has a thread and a host of its own,
 * so a status is answered while a night runs. When the client leaves, running calls still finish.
 */
final class McpDoor {
  private static final String INSTRUCTIONS =
      "skillopt learns rules from the corrections in the user's past sessions. Start with"
          + " skillopt_status. A run only stages a proposal: show the user skillopt_diff, and call"
          + " skillopt_adopt only when they ask. If a run times out it goes on, and skillopt_status"
          + " shows it. The tools work in the project that the server was started for.";

  private final Terminal terminal;
  private final Hosts.Builder hosts;
  private final Host host;
  private final boolean jsonOutput;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  McpDoor(Terminal terminal, Hosts.Builder hosts, Host host, boolean jsonOutput) {
    this.terminal = terminal;
    this.hosts = hosts;
    this.host = host;
    this.jsonOutput = jsonOutput;
  }

  Result serve() throws IOException, InterruptedException {
    McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
    McpLines lines = new McpLines(mapper, terminal.out());
    McpServer.async(lines)
        .serverInfo("skillopt", Main.version())
        .instructions(INSTRUCTIONS)
        .capabilities(ServerCapabilities.builder().tools(false).build())
        .jsonMapper(mapper)
        // An operation checks its own arguments, with messages that name the fix.
        .validateToolInputs(false)
        .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(Json.compact(value)))
        .tools(Tools.of(host).stream().map(this::offer).toList())
        .build();
    // A read of stdin cannot be interrupted, so this thread only waits for it.
    FutureTask<Boolean> reading =
        new FutureTask<>(
            () -> {
              lines.readAll(terminal.in());
              return true;
            });
    Thread reader = new Thread(reading, "skillopt-mcp");
    reader.setDaemon(true);
    reader.start();
    try {
      reading.get();
      threads.shutdown();
      threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
      return Cli.PRINTED;
    } catch (ExecutionException e) {
      throw new IOException("lost the client: " + e.getCause(), e);
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(2, TimeUnit.SECONDS);
    }
  }

  private AsyncToolSpecification offer(Operation operation) {
    boolean adopts = operation.name().equals("skillopt_run") && host.context().get(Keys.AUTO_ADOPT);
    ToolAnnotations hints =
        ToolAnnotations.builder()
            .readOnlyHint(operation.effect().equals(Operation.READS))
            .destructiveHint(adopts || operation.effect().equals(Operation.CHANGES))
            .build();
    return AsyncToolSpecification.builder()
        .tool(
            Tool.builder(operation.name(), Tools.schema(operation))
                .description(operation.description())
                .annotations(hints)
                .build())
        .callHandler(this::start)
        .build();
  }

  private Mono<CallToolResult> start(McpAsyncServerExchange exchange, CallToolRequest request) {
    return Mono.create(
        sink -> {
          Future<?> work = threads.submit(() -> sink.success(call(exchange, request)));
          sink.onCancel(() -> work.cancel(true));
        });
  }

  private CallToolResult call(McpAsyncServerExchange exchange, CallToolRequest request) {
    List<String> warnings = new CopyOnWriteArrayList<>();
    Hosts.Builder settings =
        hosts.copy().warnings(warnings::add).progress(progress(exchange, request.progressToken()));
    Result result;
    try {
      result =
          Tools.call(
              settings, request.name(), Objects.requireNonNullElse(request.arguments(), Map.of()));
    } catch (Exception | LinkageError | VirtualMachineError e) {
      result = Failures.of(e, host.context().redactor());
    }
    CallToolResult.Builder answer =
        CallToolResult.builder().isError(result.exitCode() == 1 || result.exitCode() == 2);
    answer.addTextContent(jsonOutput ? Json.compact(result.data()) : result.text());
    warnings.stream().limit(10).forEach(warning -> answer.addTextContent("warning: " + warning));
    return answer.build();
  }

  private static Consumer<String> progress(
      McpAsyncServerExchange exchange, @Nullable Object token) {
    AtomicInteger steps = new AtomicInteger();
    return message -> {
      if (token != null) {
        // The protocol wants the numbers to arrive in rising order.
        synchronized (steps) {
          exchange
              .progressNotification(
                  ProgressNotification.builder(token, steps.incrementAndGet())
                      .message(message)
                      .build())
              .subscribe();
        }
      }
    };
  }
}
