package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code memory-meta.json}: when each entry changed, where it came from, and if it is archived. */
final class MetaFile {
  private static final String NAME = "memory-meta.json";
  private static final Set<String> OURS =
      Set.of("evidence", "namespace", "archived", "createdAt", "updatedAt", "archivedAt");

  private final Folder folder;
  private final Map<String, @Nullable Object> json;

  MetaFile(Folder folder) throws IOException {
    this.folder = folder;
    json = JsonFiles.read(folder, NAME);
  }

  /** Adds what is recorded of an entry to its builder, and returns it as text for its revision. */
  String describe(String type, String name, MemoryEntry.Builder entry) {
    Map<String, @Nullable Object> fields = JsonFiles.object(layer(type).get(name));
    Map<String, Object> attributes = new LinkedHashMap<>();
    fields.forEach(
        (key, value) -> {
          if (value != null && !value.equals(List.of()) && !OURS.contains(key)) {
            attributes.put(key, value);
          }
        });
    boolean archived = Boolean.TRUE.equals(fields.get("archived"));
    entry.attributes(attributes).archived(archived);
    time(fields.get("updatedAt")).ifPresent(entry::updated);
    return archived + (attributes.isEmpty() ? "" : attributes.toString());
  }

  void save(MemoryEntry entry, Instant now) throws IOException {
    Map<String, @Nullable Object> layer = layer(entry.type());
    Map<String, @Nullable Object> fields = JsonFiles.object(layer.get(entry.name()));
    fields.put("sourceSession", null);
    fields.put("sourceSeqs", List.of());
    fields.putAll(entry.attributes());
    fields.put("evidence", entry.evidence());
    fields.put("namespace", entry.namespace());
    fields.put("archived", entry.isArchived());
    fields.putIfAbsent("createdAt", now.toString());
    fields.put("updatedAt", now.toString());
    if (entry.isArchived()) {
      fields.putIfAbsent("archivedAt", now.toString());
    } else {
      fields.remove("archivedAt");
    }
    layer.put(entry.name(), fields);
    json.putIfAbsent("facts", Map.of());
    json.putIfAbsent("sops", Map.of());
    json.put(entry.type() + "s", layer);
    JsonFiles.write(folder, NAME, json);
  }

  void remove(MemoryEntry entry) throws IOException {
    Map<String, @Nullable Object> layer = layer(entry.type());
    layer.remove(entry.name());
    json.put(entry.type() + "s", layer);
    JsonFiles.write(folder, NAME, json);
  }

  private Map<String, @Nullable Object> layer(String type) {
    return JsonFiles.object(json.get(type + "s"));
  }

  private static Optional<Instant> time(@Nullable Object value) {
    try {
      return value instanceof String text ? Optional.of(Instant.parse(text)) : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
