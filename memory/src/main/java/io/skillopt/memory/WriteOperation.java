package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code memory_write}. */
final class WriteOperation {
  private static final int MAX_NOTES = 2_000;

  private WriteOperation() {}

  static Operation declare(Context context) {
    return Call.bind(
        context,
        Operation.builder(
                "memory_write",
                Operation.CHANGES,
                "Remember a fact about the environment or how a task is done (an SOP). Write only"
                    + " what you have verified, never a secret. Writing a topic again replaces its"
                    + " text and keeps the old one in its history.")
            .parameter(Parameter.text("topic", "A short title of one line.").required())
            .parameter(Call.TYPE.required())
            .parameter(
                Parameter.text("content", "The whole entry, as short as will do.").required())
            .parameter(Parameter.text("evidence", "What you ran, and what it showed.").required())
            .parameter(Parameter.text("sourceSession", "The session it was learned in."))
            .parameter(Parameter.list("related", "The topics of related entries."))
            .parameter(
                Parameter.text(
                    "expected_revision",
                    "Write only if it still has this revision, from memory_read."))
            .example(
                "skillopt memory write --type fact --topic \"Staging port\" --content \"Postgres"
                    + " listens on 5434\" --evidence \"psql -p 5434 connected\""),
        Call.retrying(WriteOperation::write));
  }

  private static Result write(Call call) throws IOException {
    String type = call.text("entry_type");
    List<MemoryEntry> entries = call.entries();
    Optional<MemoryEntry> current = Lookup.toWrite(entries, type, call.text("topic"));
    String topic = current.map(MemoryEntry::topic).orElse(call.text("topic"));
    MemoryEntry entry =
        MemoryEntry.builder(call.namespace(), type, topic)
            .content(call.text("content"))
            .evidence(call.text("evidence"))
            .attributes(attributes(call, current))
            .build();
    Principles.enforce(entry, call.context().redactor());
    String expected = call.text("expected_revision");
    if (expected.isEmpty()) {
      expected = current.map(MemoryEntry::revision).orElse(MemoryStore.ABSENT);
    }
    MemoryEntry stored = call.store().write(entry, expected);

    String index = call.store().index(call.namespace());
    String action = current.isPresent() ? "updated" : "created";
    Optional<MemoryEntry> twin = Advice.twin(entry, entries);
    Map<String, Object> data = call.data(stored);
    data.put("path", stored.location());
    data.put("action", action);
    data.put("revision", stored.revision());
    data.put("index", call.sizeOf(index));
    twin.ifPresent(other -> data.put("duplicate_of", other.name()));
    List<String> warnings = new ArrayList<>(Advice.on(entry, current, twin));
    warnings.addAll(call.warningsAbout(index));
    String text =
        "The "
            + type
            + " \""
            + stored.name()
            + "\" was "
            + action
            + " in namespace "
            + call.namespace()
            + ".";
    return Call.withWarnings(data, text, warnings);
  }

  /** Keeps the notes on the entry, but for where the old text came from. */
  private static Map<String, Object> attributes(Call call, Optional<MemoryEntry> current) {
    Map<String, Object> given = new LinkedHashMap<>();
    for (String key : List.of("sourceSession", "related")) {
      call.arguments().find(key).ifPresent(value -> given.put(key, value));
    }
    if (given.toString().length() > MAX_NOTES) {
      throw SkilloptException.refused(
          "memory_too_long",
          "sourceSession and related may have " + MAX_NOTES + " characters in all");
    }
    Map<String, Object> attributes = new LinkedHashMap<>();
    current.ifPresent(old -> attributes.putAll(old.attributes()));
    attributes.keySet().removeAll(Set.of("sourceSession", "sourceSeqs"));
    attributes.putAll(given);
    return attributes;
  }
}
