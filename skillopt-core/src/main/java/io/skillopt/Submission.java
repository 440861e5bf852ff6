package io.skillopt;

import io.skillopt.internal.domain.Answer;

/** An answer for an embedder's own {@link Judge} to score. All of it is redacted. */
public final class Submission {
  private final Answer answer;

  Submission(Answer answer) {
    this.answer = answer;
  }

  /** Returns the task's id. */
  public String taskId() {
    return answer.task().id();
  }

  /** Returns what the user asked. */
  public String request() {
    return answer.task().intent();
  }

  /** Returns the user's correction, the rubric or the expected answer, or else empty text. */
  public String criterion() {
    return answer.task().criterion().reference();
  }

  /** Returns the answer. */
  public String answer() {
    return answer.text();
  }
}
