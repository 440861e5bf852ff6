package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one CLI is asked a question with nothing but its model switched on, and how it answers. */
interface Agent {
  /**
   * Replaces the CLI's own system prompt. It is fixed because CLIs expand files and variables
   * there; a request's system message goes on stdin, ahead of its prompt.
   */
  String SYSTEM_PROMPT =
      "Reply in text to the message that follows. You cannot run anything or read any file.";

  /** Looks at the installed program, and refuses a version that cannot be isolated. */
  Caller probe(Program program) throws BackendException, IOException, InterruptedException;

  /** Returns where the program, started in this environment, finds its endpoint and credential. */
  Account account(Context context, Map<String, String> environment)
      throws BackendException, IOException;

  /** Returns the arguments with which the program exits 1 if it is logged out, or none. */
  default List<String> loginQuestion() {
    return List.of();
  }

  /** Sets up a launch, runs it, and reads the answer. Called from several threads at once. */
  interface Caller {
    Reply ask(Launch launch, Question question)
        throws BackendException, IOException, InterruptedException;
  }

  /** The text for stdin, and what a CLI may be able to honour of the request. */
  record Question(String text, Optional<String> model, int maxOutputTokens) {}
}
