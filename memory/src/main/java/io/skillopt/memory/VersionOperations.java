package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Result;
import io.skillopt.support.memory.Origins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code memory_history}, {@code memory_archive} and {@code memory_rollback}. */
final class VersionOperations {
  /** An entry's versions, oldest first. There is no current one if it was deleted by hand. */
  private record Versions(List<MemoryEntry> earlier, Optional<MemoryEntry> current) {
    List<MemoryEntry> all() {
      return Stream.concat(earlier.stream(), current.stream()).toList();
    }
  }

  private VersionOperations() {}

  static Result history(Call call) throws IOException {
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
      String text = Body.inEnglish(Body.of(version).text());
      paragraphs.add("Version %s (%s%s)\n%s".formatted(rows.size(), state, time, text));
    }
    Map<String, Object> data = call.data(versions.all().get(0));
    data.put("versions", rows);
    return Result.of(data, String.join("\n\n", paragraphs));
  }

  static Result archive(Call call) throws IOException {
    MemoryEntry entry = find(call).current().orElseThrow(() -> notFound(call));
    List<String> warnings = new ArrayList<>(permitChange(call, entry));
    call.store().write(entry.toBuilder().archived(true).build(), entry.revision());
    Lookup.exact(call.layers().visible(), entry.type(), entry.topic())
        .filter(below -> !below.isArchived())
        .map(MemoryEntry::namespace)
        .ifPresent(
            below ->
                warnings.add("the entry of that name in namespace " + below + " is read instead"));
    Map<String, Object> data = call.data(entry);
    data.put("archived", true);
    return Call.withWarnings(
        data, "Archived the " + entry.type() + " \"" + entry.name() + "\".", warnings);
  }

  /** What is untrue in one project may hold in the one that wrote it, so a model must mean it. */
  private static List<String> permitChange(Call call, MemoryEntry entry) {
    if (entry.namespace().equals(MemoryStore.ROOT)
        && call.scope().authorOf(entry) == Scope.Author.OTHER
        && !call.namesANamespace()
        && !call.arguments().isFromOperator()) {
      throw SkilloptException.refused(
          "memory_shared_entry",
          "another project wrote that entry; write the topic to give this project its own, or give"
              + " namespace default to change it for all");
    }
    return call.warningsAboutChanging(entry);
  }

  static Result rollback(Call call) throws IOException {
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
    MemoryEntry latest = all.get(all.size() - 1);
    List<String> warnings = permitChange(call, latest);
    MemoryEntry restored = chosen.toBuilder().archived(false).build();
    if (number < all.size()) {
      restored =
          new Origins(all.subList(0, all.size() - 1), latest)
              .restored(restored.toBuilder().attributes(latest.attributes()).build());
    }
    call.store()
        .write(restored, versions.current().map(MemoryEntry::revision).orElse(MemoryStore.ABSENT));
    Map<String, Object> data = call.data(chosen);
    data.put("restored", true);
    data.put("version", number);
    data.put("source", chosen.location());
    return Call.withWarnings(
        data,
        "Restored version " + number + " of the " + chosen.type() + " \"" + chosen.name() + "\".",
        warnings);
  }

  private static Versions find(Call call) throws IOException {
    String topic = call.text("topic");
    String asked = call.text("entry_type");
    List<String> types =
        asked.isEmpty() ? List.of(MemoryEntry.FACT, MemoryEntry.SOP) : List.of(asked);
    List<Versions> found = new ArrayList<>();
    for (String type : types) {
      versions(call, type, topic).ifPresent(found::add);
    }
    if (found.isEmpty()) {
      for (MemoryEntry alike : Lookup.toRead(call.layers().visible(), asked, topic)) {
        versions(call, alike.type(), alike.topic()).ifPresent(found::add);
      }
    }
    if (found.size() > 1) {
      throw SkilloptException.refused(
          "invalid_argument", "a fact and an SOP have that name; give entry_type (--type)");
    }
    return found.stream().findFirst().orElseThrow(() -> notFound(call));
  }

  private static Optional<Versions> versions(Call call, String type, String topic)
      throws IOException {
    Optional<MemoryEntry> current = call.layers().find(type, topic);
    if (current.isPresent()) {
      MemoryEntry entry = current.get();
      return Optional.of(
          new Versions(call.store().history(entry.namespace(), type, entry.topic()), current));
    }
    for (String namespace : call.layers().names()) {
      List<MemoryEntry> earlier = call.store().history(namespace, type, topic);
      if (!earlier.isEmpty()) {
        return Optional.of(new Versions(earlier, current));
      }
    }
    return Optional.empty();
  }

  private static SkilloptException notFound(Call call) {
    return SkilloptException.failed(
        "memory_not_found",
        "nothing has that name in namespace " + call.layers() + "; memory list shows the names");
  }
}
