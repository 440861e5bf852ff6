package io.skillopt;

import io.skillopt.api.backend.Request;

/**
 * A task for an embedder's own {@link Agent}, with the documents to follow. All of it is redacted.
 */
public final class Attempt {
  private final Request request;

  Attempt(Request request) {
    this.request = request;
  }

  /** Returns the task's id. */
  public String taskId() {
    return request.part("TASK");
  }

  /** Returns what the user asked. */
  public String request() {
    return request.part("INTENT");
  }

  /** Returns the turns before the request, or empty text. */
  public String context() {
    return request.part("CONTEXT");
  }

  /** Returns the standing instructions under trial. Use them in place of the live ones. */
  public String instructions() {
    return request.part("MEMORY");
  }

  /** Returns the skill under trial, or empty text. Use it in place of the live one. */
  public String skill() {
    return request.part("SKILL");
  }
}
