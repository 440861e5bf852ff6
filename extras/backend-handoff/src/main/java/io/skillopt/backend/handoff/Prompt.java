package io.skillopt.backend.handoff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.Request;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A request as its answerer sees it. */
record Prompt(String id, String text, int maxTokens) {
  private static final int ID_LENGTH = 16;

  /** A first sample has the peer's id, the hash of its text. A repeat also hashes its number. */
  static Prompt of(Request request) {
    String text = request.system().map(system -> system + "\n\n").orElse("") + request.prompt();
    String hashed = request.sample() == 0 ? text : text + '\0' + request.sample();
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(hashed.getBytes(UTF_8));
      return new Prompt(
          HexFormat.of().formatHex(hash).substring(0, ID_LENGTH), text, request.maxOutputTokens());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
