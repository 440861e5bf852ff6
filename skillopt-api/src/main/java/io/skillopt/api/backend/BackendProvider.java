package io.skillopt.api.backend;

import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import java.io.IOException;

/** Register one with {@code @AutoService(BackendProvider.class)} to add a backend. */
public interface BackendProvider extends Provider<Backend> {
  /**
   * Deletes the prompts and replies that its backends have stored for a project, because a session
   * is being forgotten. It is called whether or not this backend is chosen, and may be repeated.
   */
  default void forget(Context context) throws IOException {}
}
