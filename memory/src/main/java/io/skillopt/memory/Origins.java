package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Which session each version of an entry came from, so that a version which is restored is still
 * forgotten with its session. As with {@link Signatures}, the current version keeps the notes.
 */
final class Origins {
  static final String SESSION = "sourceSession";

  private static final String PLACES = "sourceSeqs";
  private static final String FORMER = "formerSourceSessions";

  private Origins() {}

  /** Makes the attributes of an entry's latest version fit for its next. */
  static void retire(MemoryStore store, MemoryEntry latest, Map<String, Object> attributes)
      throws IOException {
    attributes.remove(PLACES);
    if (attributes.remove(SESSION) instanceof String session) {
      Map<Object, Object> former = new LinkedHashMap<>(former(attributes));
      int number = store.history(latest.namespace(), latest.type(), latest.topic()).size() + 1;
      former.put(String.valueOf(number), session);
      attributes.put(FORMER, former);
    }
  }

  /** Gives the attributes the session of an earlier version. */
  static void restore(int number, Map<String, Object> attributes) {
    if (former(attributes).get(String.valueOf(number)) instanceof String session) {
      attributes.put(SESSION, session);
    }
  }

  private static Map<?, ?> former(Map<String, Object> attributes) {
    return attributes.get(FORMER) instanceof Map<?, ?> stored ? stored : Map.of();
  }
}
