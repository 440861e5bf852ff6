package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The memory operations on a store, called as a model calls them. */
final class Tools {
  final Path root;
  final MemoryStore store;
  private final List<Operation> operations;

  Tools(Path home) {
    this(home, home.resolve("orchard"));
  }

  Tools(Path home, Path project) {
    this(
        home,
        project,
        new FileMemoryStoreProvider().create(Context.builder(home, project).build()));
  }

  Tools(Path home, Path project, MemoryStore store) {
    this(home, store, Context.builder(home, project));
  }

  Tools(Path home, MemoryStore store, Context.Builder context) {
    this.store = store;
    root = home.resolve(".dsh/memory");
    operations =
        new MemoryOperationProvider().create(context.memoryStore(() -> Optional.of(store)).build());
  }

  Map<String, Object> call(String name, Object... keysAndValues) throws Exception {
    return operation(name).call(arguments(keysAndValues)).data();
  }

  /** Returns what a model is given over MCP. */
  String text(String name, Object... keysAndValues) throws Exception {
    return operation(name).call(arguments(keysAndValues)).text();
  }

  /** Calls it as the command line does. */
  Result command(String name, Object... keysAndValues) throws Exception {
    return operation(name).callAsOperator(arguments(keysAndValues));
  }

  private static Map<String, Object> arguments(Object... keysAndValues) {
    Map<String, Object> arguments = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      arguments.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return arguments;
  }

  private Operation operation(String name) {
    return operations.stream()
        .filter(operation -> operation.name().equals("memory_" + name))
        .findFirst()
        .orElseThrow();
  }

  Map<String, Object> write(String type, String topic, String content) throws Exception {
    return call(
        "write", "entry_type", type, "topic", topic, "content", content, "evidence", "ran it");
  }

  /** Writes a fact, with any further keys and values. */
  Map<String, Object> fact(String topic, String content, Object... more) throws Exception {
    Map<String, Object> arguments = arguments(more);
    arguments.putAll(
        Map.of("entry_type", "fact", "topic", topic, "content", content, "evidence", "ran it"));
    return operation("write").call(arguments).data();
  }

  String read(String name) throws Exception {
    return (String) call("read", "name", name).get("content");
  }

  List<String> listed(String layer) throws Exception {
    return texts(call("list").get(layer));
  }

  List<String> found(String query) throws Exception {
    return column(call("search", "query", query).get("results"), "name");
  }

  String file(String name) throws IOException {
    return Files.readString(root.resolve(name));
  }

  void save(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  /** Puts in many facts at once, as an editor would. */
  void fill(int count) throws IOException {
    save(
        "facts.md",
        IntStream.range(0, count)
            .mapToObj(i -> "## service " + i + " port\nlistens on " + i + "\n\n> 证据: curl\n")
            .collect(Collectors.joining()));
  }

  static List<String> texts(Object list) {
    return ((List<?>) list).stream().map(String::valueOf).toList();
  }

  static List<String> column(Object rows, String key) {
    return ((List<?>) rows)
        .stream().map(row -> String.valueOf(((Map<?, ?>) row).get(key))).toList();
  }
}
