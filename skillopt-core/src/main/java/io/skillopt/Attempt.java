package io.skillopt;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A task for an embedder's own {@link Agent}, with the documents to follow. All of it is redacted.
 */
public final class Attempt {
  private final Request request;

  private final AtomicLong input = new AtomicLong();
  private final AtomicLong output = new AtomicLong();

  Attempt(Request request) {
    this.request = request;
  }

  /**
   * Adds the tokens of one of the agent's model calls, to count against the night's cap. Without
   * any, they are estimated from the texts.
   */
  public void reportUsage(long inputTokens, long outputTokens) {
    input.addAndGet(Math.max(0, inputTokens));
    output.addAndGet(Math.max(0, outputTokens));
  }

  Reply reply(String answer) {
    return Reply.of(answer).withUsage(input.get(), output.get());
  }

  /** What was reported before a failure counts against the cap too. */
  BackendException charged(BackendException failure) {
    return input.get() + output.get() > 0 ? failure.paidFor(reply("")) : failure;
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
