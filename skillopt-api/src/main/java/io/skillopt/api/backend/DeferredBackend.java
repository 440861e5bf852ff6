package io.skillopt.api.backend;

import java.io.IOException;
import java.util.Map;

/**
 * A backend whose answers arrive between runs. It notes each unanswered request and throws {@link
 * BackendException#pending()}; the host asks all it can, publishes, and repeats the night later.
 */
public interface DeferredBackend extends Backend {
  /** Writes out the unanswered requests, and returns JSON values that say where they are. */
  Map<String, Object> publish() throws IOException;

  /** Puts away the answers of a night that has finished. */
  void finish(int night) throws IOException;
}
