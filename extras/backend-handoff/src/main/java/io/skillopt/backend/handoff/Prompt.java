package io.skillopt.backend.handoff;

import io.skillopt.api.backend.Request;
import io.skillopt.support.Hashes;

/** A request as its answerer sees it. */
record Prompt(String id, String text, int maxTokens) {
  private static final int ID_LENGTH = 16;

  /** A first sample has the peer's id, the hash of its text. A repeat also hashes its number. */
  static Prompt of(Request request) {
    String text = request.system().map(system -> system + "\n\n").orElse("") + request.prompt();
    String hashed = request.sample() == 0 ? text : text + '\0' + request.sample();
    return new Prompt(
        Hashes.sha256(hashed).substring(0, ID_LENGTH), text, request.maxOutputTokens());
  }
}
