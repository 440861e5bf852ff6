package io.skillopt.backend.agents;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.io.IOException;
import java.util.Optional;

/** How one CLI is asked a question with nothing but its model switched on, and how it answers. */
interface Agent {
  /**
   * Replaces the CLI's own system prompt. It is fixed because CLIs expand files and variables
   * there; a request's system message goes on stdin, ahead of its prompt.
   */
  String SYSTEM_PROMPT =
      "Reply in text to the message that follows. You cannot run anything or read any file.";

  /** Sets up a launch, runs it, and reads the answer. Called from several threads at once. */
  Reply ask(Launch launch, Question question)
      throws BackendException, IOException, InterruptedException;

  /** The text for stdin, and what a CLI may be able to honour of the request. */
  record Question(String text, Optional<String> model, int maxOutputTokens) {}
}
