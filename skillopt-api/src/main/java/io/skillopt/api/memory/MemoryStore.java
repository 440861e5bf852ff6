package io.skillopt.api.memory;

import java.io.IOException;

/** An agent's long-term memory. Thread-safe. */
public interface MemoryStore extends AutoCloseable {
  /** Returns the short index that is shown to the model on every turn. */
  String index() throws IOException;

  @Override
  default void close() {}
}
