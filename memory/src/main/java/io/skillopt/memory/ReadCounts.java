package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code file_access_stats.json}: a number for each entry, or an object with a count. */
final class ReadCounts {
  static final String NAME = "file_access_stats.json";

  private final Folder folder;
  private final Map<String, @Nullable Object> json = new LinkedHashMap<>();

  ReadCounts(Folder folder) throws IOException {
    this.folder = folder;
    // The counts only order the index, so a damaged file starts them again.
    json.putAll(Folder.unlessDamaged(() -> JsonFiles.read(folder, NAME), Map.of()));
  }

  long of(MemoryEntry entry) {
    Object value = json.get(key(entry));
    Object count = value instanceof Map<?, ?> fields ? fields.get("count") : value;
    return count instanceof Number number ? number.longValue() : 0;
  }

  /** Counts a read, in the shape that the file already uses. */
  void add(MemoryEntry entry, Instant now) throws IOException {
    long count = of(entry) + 1;
    if (json.values().stream().anyMatch(Map.class::isInstance)) {
      Map<String, @Nullable Object> fields = JsonFiles.object(json.get(key(entry)));
      fields.put("count", count);
      fields.put("lastAt", now.toString());
      json.put(key(entry), fields);
    } else {
      json.put(key(entry), count);
    }
    JsonFiles.write(folder, NAME, json);
  }

  void remove(MemoryEntry entry) throws IOException {
    if (json.remove(key(entry)) != null) {
      JsonFiles.write(folder, NAME, json);
    }
  }

  private static String key(MemoryEntry entry) {
    return entry.type() + ":" + entry.name();
  }
}
