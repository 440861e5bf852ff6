package io.skillopt.api.source;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * An agent's way to have a script decide before each tool call. The script is given a JSON object
 * on stdin, with {@code session_id}, {@code cwd}, {@code tool_name} and then {@code tool_input}. A
 * sub-agent whose calls are not among that session's steps is named by {@code agent_id}. The script
 * exits 2 to refuse, with the reason on stderr; any other ending must let the call through.
 */
public interface CallHook {
  /**
   * Has the agent run the script in this project, and changes nothing else. Doing it twice is doing
   * it once.
   */
  void install(Path project, Path script) throws IOException;

  /** Takes back what {@link #install} did, if it is still there. */
  void remove(Path project, Path script) throws IOException;

  /** Returns whether the agent, as it is set up now, runs the script in this project. */
  boolean isActive(Path project, Path script);

  /** Returns the step that a call would be. */
  Step step(Instant time, String tool, JsonValue input);
}
