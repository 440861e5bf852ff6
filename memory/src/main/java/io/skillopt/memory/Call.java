package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One call of a memory operation: its arguments, and the namespaces it works on. */
record Call(Context context, Arguments arguments, Scope scope, Layers layers) {
  private static final int ATTEMPTS = 100;

  interface Work {
    Result run(Call call) throws IOException;
  }

  static Call open(Context context, Arguments arguments) throws IOException {
    MemoryStore store =
        context
            .memoryStore()
            .orElseThrow(
                () -> SkilloptException.refused("invalid_config", "no memory store is installed"));
    Scope scope = Scope.of(context, store);
    String asked = arguments.text("namespace");
    if (asked.isBlank()) {
      return new Call(context, arguments, scope, new Layers(store, scope.layers()));
    }
    String namespace = scope.resolve(Namespaces.typed(asked, store.namespaces()));
    if (!scope.reaches(namespace, arguments.isFromOperator())) {
      throw SkilloptException.refused(
          "outside_project",
          "the namespace "
              + namespace
              + " is another project's; leave namespace out, or let the user run the command");
    }
    return new Call(context, arguments, scope, new Layers(store, List.of(namespace)));
  }

  /** Makes work that reads and then writes start again when another writer came between. */
  static Work retrying(Work work) {
    return call -> {
      for (int attempt = 1; ; attempt++) {
        try {
          return work.run(call);
        } catch (SkilloptException e) {
          if (!e.code().equals(MemoryStore.CONFLICT)
              || attempt == ATTEMPTS
              || !call.text("expected_revision").isEmpty()) {
            throw e;
          }
        }
      }
    };
  }

  MemoryStore store() {
    return layers.store();
  }

  boolean namesANamespace() {
    return !text("namespace").isEmpty();
  }

  /** Returns the namespaces that the caller may use. */
  List<String> namespaces() throws IOException {
    List<String> reached = new ArrayList<>();
    for (String name : store().namespaces()) {
      // A damaged one's owner cannot be told. A call that names it reports the damage.
      if (Folder.unlessDamaged(() -> scope.reaches(name, arguments.isFromOperator()), false)) {
        reached.add(name);
      }
    }
    return reached;
  }

  /** Returns what to tell a caller who changes an entry that other projects may rely on. */
  List<String> warningsAboutChanging(MemoryEntry entry) {
    Scope.Author author = scope.authorOf(entry);
    if (author == Scope.Author.SELF) {
      return List.of();
    }
    return List.of(
        "this changed an entry that another project "
            + (author == Scope.Author.OTHER ? "wrote" : "may have written")
            + ", for that project too; memory rollback in namespace "
            + entry.namespace()
            + " undoes it");
  }

  String text(String parameter) {
    return Body.withLineFeeds(arguments.text(parameter)).strip();
  }

  String index() throws IOException {
    return layers.index(IndexLimits.of(context));
  }

  /** Starts a result's data. */
  Map<String, Object> data() {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("namespace", layers.top());
    return data;
  }

  /** Starts the data of a result about one entry. */
  Map<String, Object> data(MemoryEntry entry) {
    Map<String, Object> data = data();
    data.put("namespace", entry.namespace());
    data.put("entry_type", entry.type());
    data.put("topic", entry.topic());
    data.put("name", entry.name());
    return data;
  }

  Map<String, Object> sizeOf(String index) {
    IndexLimits limits = IndexLimits.of(context);
    Map<String, Object> size = new LinkedHashMap<>();
    size.put("index_lines", (int) index.lines().count());
    size.put("max_index_lines", limits.lines());
    size.put("over_limit", limits.exceededBy(index));
    return size;
  }

  List<String> warningsAbout(String index) {
    return IndexLimits.of(context).exceededBy(index)
        ? List.of(
            "the index is over its limit because [RULES] is never cut; shorten the rules, or raise"
                + " memory_index_lines and memory_index_bytes")
        : List.of();
  }

  static List<String> liveNames(List<MemoryEntry> entries, String type) {
    return entries.stream()
        .filter(entry -> entry.type().equals(type) && !entry.isArchived())
        .map(MemoryEntry::name)
        .toList();
  }

  static Result withWarnings(Map<String, Object> data, String text, List<String> warnings) {
    data.put("warnings", warnings);
    return Result.of(
        data,
        text + warnings.stream().map(each -> "\nWarning: " + each).collect(Collectors.joining()));
  }
}
