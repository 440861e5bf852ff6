package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Result;
import io.skillopt.support.SessionIds;
import io.skillopt.support.memory.Origins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code memory_write}. */
final class WriteOperation {
  private static final int MAX_NOTES = 2_000;

  private WriteOperation() {}

  static Result write(Call call) throws IOException {
    String type = call.text("entry_type");
    List<MemoryEntry> entries = call.layers().visible();
    Optional<MemoryEntry> found = call.layers().find(type, call.text("topic"));
    String namespace = found.map(old -> destination(call, old)).orElse(call.layers().top());
    Optional<MemoryEntry> current = found.filter(old -> old.namespace().equals(namespace));
    String topic = found.map(MemoryEntry::topic).orElse(call.text("topic"));
    MemoryEntry entry =
        MemoryEntry.builder(namespace, type, topic)
            .content(call.text("content"))
            .evidence(call.text("evidence"))
            .attributes(attributes(call, current))
            .build();
    Principles.enforce(entry, call.context().redactor());
    Optional<MemoryEntry> covered =
        Lookup.exact(entries, type, topic)
            .filter(below -> !below.isArchived() && !below.namespace().equals(namespace));
    String expected = call.text("expected_revision");
    // The revision that the caller read may be that of the entry which this one will cover.
    if (expected.isEmpty() || covered.map(MemoryEntry::revision).equals(Optional.of(expected))) {
      expected = current.map(MemoryEntry::revision).orElse(MemoryStore.ABSENT);
    }
    MemoryEntry noted =
        current.isEmpty()
            ? entry
            : new Origins(call.store().history(namespace, type, topic), current.get())
                .rewritten(entry);
    MemoryEntry stored = call.store().write(noted, expected);

    String index = call.layers().including(namespace).index(IndexLimits.of(call.context()));
    String action = current.isPresent() ? "updated" : "created";
    Optional<MemoryEntry> twin = Advice.twin(entry, entries);
    Map<String, Object> data = call.data(stored);
    data.put("path", stored.location());
    data.put("action", action);
    data.put("revision", stored.revision());
    data.put("index", call.sizeOf(index));
    twin.ifPresent(other -> data.put("duplicate_of", other.name()));
    List<String> warnings = new ArrayList<>(Advice.on(entry, current, twin));
    current
        .filter(old -> !old.content().equals(entry.content()))
        .ifPresent(old -> warnings.addAll(call.warningsAboutChanging(old)));
    covered.ifPresent(
        below ->
            warnings.add(
                "namespace "
                    + below.namespace()
                    + " keeps its entry of this topic, which this project no longer reads; to"
                    + " change that one, give its namespace"));
    if (!call.layers().names().contains(namespace)) {
      warnings.add(
          "another project has this topic, so this one now has a namespace of its own; its later writes go there too");
    }
    warnings.addAll(call.warningsAbout(index));
    String text =
        "The %s \"%s\" was %s in namespace %s.".formatted(type, stored.name(), action, namespace);
    return Call.withWarnings(data, text, warnings);
  }

  /**
   * Returns where a topic that is already stored is written. A project's entry is replaced where it
   * is. A shared one is covered instead, if the project has a namespace or another project wrote
   * it.
   */
  private static String destination(Call call, MemoryEntry old) {
    if (call.namesANamespace() || !old.namespace().equals(MemoryStore.ROOT)) {
      return old.namespace();
    }
    String top = call.layers().top();
    return top.equals(MemoryStore.ROOT) && call.scope().authorOf(old) == Scope.Author.OTHER
        ? call.scope().own()
        : top;
  }

  /** Keeps the notes on the entry, but for where the old text came from. */
  private static Map<String, Object> attributes(Call call, Optional<MemoryEntry> current) {
    Map<String, Object> given = new LinkedHashMap<>();
    for (String key : List.of(Origins.SESSION, "related")) {
      call.arguments().find(key).ifPresent(value -> given.put(key, value));
    }
    given.computeIfPresent(
        Origins.SESSION,
        (key, id) ->
            SessionIds.shown(
                id.toString(), call.context().redactor().redact(id.toString()).text()));
    if (given.toString().length() > MAX_NOTES) {
      throw SkilloptException.refused(
          "memory_too_long",
          "sourceSession and related may have " + MAX_NOTES + " characters in all");
    }
    Map<String, Object> attributes =
        new LinkedHashMap<>(current.map(MemoryEntry::attributes).orElse(Map.of()));
    attributes.keySet().removeAll(List.of(Origins.SESSION, Origins.PLACES));
    call.scope().sign(attributes);
    attributes.putAll(given);
    return attributes;
  }
}
