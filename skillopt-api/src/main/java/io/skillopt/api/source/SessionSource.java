package io.skillopt.api.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Translates an agent's history. The host filters, limits and redacts what it is given. */
@FunctionalInterface
public interface SessionSource {
  /**
   * Pushes sessions to the harvest, newest first where that is cheap to know. It never writes to
   * the history, and reports a session it cannot read as a warning.
   *
   * @throws IOException only if the store as a whole cannot be read
   */
  void harvest(Harvest harvest) throws IOException;

  /** Returns how this agent can be held to a rule, if it can. */
  default Optional<CallHook> hook() {
    return Optional.empty();
  }

  /** Returns where this agent reads instructions and skills for a project. */
  default AgentLayout layout(Path project) {
    return AgentLayout.of(project.resolve("AGENTS.md"), project.resolve(".agents/skills"));
  }
}
