package io.skillopt.internal.llm;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.DeferredBackend;

/**
 * A backend in one of a night's two roles.
 *
 * @param model the model to ask for, or empty text
 * @param instance tells an embedder's backend that states no identity from every other; else empty
 */
public record ChosenBackend(String name, String model, Backend backend, String instance) {
  /** Returns all that decides its answers. Replies and verdicts are reused only while it stays. */
  public String identity() {
    return name + "\n" + backend.identity() + instance + "\n" + model;
  }

  boolean isPaid() {
    return !backend.isSimulated() && !(backend instanceof DeferredBackend);
  }
}
