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
import java.util.stream.Stream;

/** {@code memory_history}, {@code memory_archive} and {@code memory_rollback}. */
final class VersionOperations {
  private static final Parameter TOPIC =
      Parameter.text("topic", "A fact's topic or an SOP's name.").required().positional();

  /** An entry's versions, oldest first. There is no current one if it was deleted by hand. */
  private record Versions(List<MemoryEntry> earlier, Optional<MemoryEntry> current) {
    List<MemoryEntry> all() {
      return Stream.concat(earlier.stream(), current.stream()).toList();
    }
  }

  private VersionOperations() {}

  static Operation history(Context context) {
    return Call.bind(
        context,
        Operation.builder(
                "memory_history",
                Operation.READS,
                "Show every version of a memory entry, oldest first.")
            .parameter(TOPIC)
            .parameter(Call.TYPE)
            .example("skillopt memory history \"Staging port\""),
        VersionOperations::history);
  }

  private static Result history(Call call) throws IOException {
    Versions versions = find(call);
    List<Map<String, Object>> rows = new ArrayList<>();
    List<String> paragraphs = new ArrayList<>();
    for (MemoryEntry version : versions.all()) {
      boolean current = rows.size() == versions.earlier().size();
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("version", rows.size() + 1);
      row.put("current", current);
      row.put("archived", current && version.isArchived());
      version.updated().ifPresent(time -> row.put("time", time.toString()));
      row.put("source", version.location());
      row.put("content", version.content());
      row.put("evidence", version.evidence());
      rows.add(row);
      String state = !current ? "replaced" : version.isArchived() ? "archived" : "current";
      String time = version.updated().map(each -> ", " + each).orElse("");
      paragraphs.add(
          "Version " + rows.size() + " (" + state + time + ")\n" + Body.of(version).text());
    }
    Map<String, Object> data = call.data(versions.all().get(0));
    data.put("versions", rows);
    return Result.of(data, String.join("\n\n", paragraphs));
  }

  static Operation archive(Context context) {
    return Call.bind(
        context,
        Operation.builder(
                "memory_archive",
                Operation.CHANGES,
                "Hide a memory entry that no longer holds. Its text is kept, and memory_rollback"
                    + " brings it back.")
            .parameter(TOPIC)
            .parameter(Call.TYPE)
            .example("skillopt memory archive \"Old VPN gateway\""),
        Call.retrying(VersionOperations::archive));
  }

  private static Result archive(Call call) throws IOException {
    MemoryEntry entry = find(call).current().orElseThrow(() -> notFound(call));
    call.store().write(entry.toBuilder().archived(true).build(), entry.revision());
    Map<String, Object> data = call.data(entry);
    data.put("archived", true);
    return Result.of(data, "Archived the " + entry.type() + " \"" + entry.name() + "\".");
  }

  static Operation rollback(Context context) {
    return Call.bind(
        context,
        Operation.builder(
                "memory_rollback",
                Operation.CHANGES,
                "Restore an archived memory entry, or an entry's previous text. The text it replaces"
                    + " is kept as a version too.")
            .parameter(TOPIC)
            .parameter(Call.TYPE)
            .parameter(Parameter.integer("version", "The version to restore, from memory_history."))
            .example("skillopt memory rollback \"Staging port\" --version 1"),
        Call.retrying(VersionOperations::rollback));
  }

  private static Result rollback(Call call) throws IOException {
    Versions versions = find(call);
    List<MemoryEntry> all = versions.all();
    boolean live = versions.current().filter(entry -> !entry.isArchived()).isPresent();
    int number = call.arguments().integer("version", live ? all.size() - 1 : all.size());
    if (number < 1 || number > all.size()) {
      throw SkilloptException.refused(
          "memory_no_version",
          all.size() == 1
              ? "the entry has only one version; to hide it, archive it"
              : "version must be from 1 to " + all.size());
    }
    MemoryEntry chosen = all.get(number - 1);
    call.store()
        .write(
            chosen.toBuilder().archived(false).build(),
            versions.current().map(MemoryEntry::revision).orElse(MemoryStore.ABSENT));
    Map<String, Object> data = call.data(chosen);
    data.put("restored", true);
    data.put("version", number);
    data.put("source", chosen.location());
    return Result.of(
        data,
        "Restored version " + number + " of the " + chosen.type() + " \"" + chosen.name() + "\".");
  }

  private static Versions find(Call call) throws IOException {
    String topic = call.text("topic");
    String asked = call.text("entry_type");
    List<String> types =
        asked.isEmpty() ? List.of(MemoryEntry.FACT, MemoryEntry.SOP) : List.of(asked);
    List<MemoryEntry> entries = call.entries();
    List<Versions> found = new ArrayList<>();
    for (String type : types) {
      Optional<MemoryEntry> current = Lookup.toWrite(entries, type, topic);
      String exact = current.map(MemoryEntry::topic).orElse(topic);
      Versions versions =
          new Versions(call.store().history(call.namespace(), type, exact), current);
      if (!versions.all().isEmpty()) {
        found.add(versions);
      }
    }
    if (found.size() > 1) {
      throw SkilloptException.refused(
          "invalid_argument", "a fact and an SOP have that name; give entry_type (--type)");
    }
    return found.stream().findFirst().orElseThrow(() -> notFound(call));
  }

  private static SkilloptException notFound(Call call) {
    return SkilloptException.failed(
        "memory_not_found",
        "nothing has that name in namespace " + call.namespace() + "; memory list shows the names");
  }
}
