package io.skillopt.support.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Which project wrote each version of an entry. A store need not keep the attributes of earlier
 * versions, so the current one also notes each change of hands.
 */
public final class Signatures {
  /** The attribute that holds the real path of the project that wrote the current version. */
  public static final String WRITTEN_BY = "writtenBy";

  /** By the number of each project's last version before another took over, its path. */
  public static final String FORMERLY_BY = "formerlyWrittenBy";

  /** A store may keep an attribute that a write leaves out, so nobody's signature is empty text. */
  private static final String NOBODY = "";

  private Signatures() {}

  public static Optional<String> of(MemoryEntry entry) {
    return entry.attributes().get(WRITTEN_BY) instanceof String path && !path.equals(NOBODY)
        ? Optional.of(path)
        : Optional.empty();
  }

  /** Returns who wrote an entry's version with this number. */
  public static Optional<String> ofVersion(MemoryEntry latest, int number) {
    Map.Entry<Integer, String> former = former(latest).ceilingEntry(number);
    return former == null
        ? of(latest)
        : Optional.of(former.getValue()).filter(path -> !path.equals(NOBODY));
  }

  /** Returns an entry's attributes as they are for its next version, which this project wrote. */
  public static Map<String, Object> next(
      MemoryStore store, MemoryEntry latest, Optional<String> writer) throws IOException {
    Map<String, Object> attributes = new LinkedHashMap<>(latest.attributes());
    if (!of(latest).equals(writer)) {
      NavigableMap<Integer, String> former = former(latest);
      former.putIfAbsent(
          store.history(latest.namespace(), latest.type(), latest.topic()).size() + 1,
          of(latest).orElse(NOBODY));
      Map<String, String> byNumber = new LinkedHashMap<>();
      former.forEach((number, path) -> byNumber.put(number.toString(), path));
      attributes.put(FORMERLY_BY, byNumber);
      attributes.put(WRITTEN_BY, writer.orElse(NOBODY));
    }
    return attributes;
  }

  /**
   * Returns the note on an entry of which only the earlier versions with these numbers are left.
   */
  public static Map<String, String> renumbered(MemoryEntry latest, List<Integer> numbers) {
    Map<String, String> byNumber = new LinkedHashMap<>();
    for (int number : numbers) {
      byNumber.put(String.valueOf(byNumber.size() + 1), ofVersion(latest, number).orElse(NOBODY));
    }
    return byNumber;
  }

  private static NavigableMap<Integer, String> former(MemoryEntry entry) {
    NavigableMap<Integer, String> former = new TreeMap<>();
    if (entry.attributes().get(FORMERLY_BY) instanceof Map<?, ?> stored) {
      stored.forEach(
          (number, path) -> {
            if (String.valueOf(number).matches("[0-9]{1,9}")) {
              former.put(Integer.valueOf(String.valueOf(number)), String.valueOf(path));
            }
          });
    }
    return former;
  }
}
