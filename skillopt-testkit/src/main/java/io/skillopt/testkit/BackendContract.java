package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redacted;
import io.skillopt.api.redact.Redactor;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the host expects of every {@link Backend}. Extend it in a test class. */
@Timeout(120)
public abstract class BackendContract {
  /** For subclasses. */
  protected BackendContract() {}

  /** Returns a backend whose model answers every request. The suite closes it. */
  protected abstract Backend backend() throws Exception;

  /** Returns a backend whose model fails every call, if it can fail. The suite closes it. */
  protected Optional<Backend> failingBackend() throws Exception {
    return Optional.empty();
  }

  /** Returns a backend whose model never answers, if it can wait. The suite closes it. */
  protected Optional<Backend> silentBackend() throws Exception {
    return Optional.empty();
  }

  /** Returns the request to make for a prompt: an attempt at a task, with the host's parts. */
  protected Request request(String prompt) {
    Redacted text = Redactor.standard().redact(prompt);
    return Request.builder(Request.ATTEMPT, text)
        .part("INTENT", text)
        .part("TASK", Redactor.standard().redact("task-1"))
        .build();
  }

  @Test
  void answersAPromptOfAnyCharacters() throws Exception {
    try (Backend backend = backend()) {
      backend.check();
      Reply reply = backend.complete(request("--help \"a\" 'b' `c` $(d) %s {e} \\\n请总结 🙂"));

      assertThat(reply.text()).isNotBlank();
      assertThat(reply.toolCalls()).as("tools called when none were offered").isEmpty();
    }
  }

  @Test
  void answersSeveralThreadsAtOnce() throws Exception {
    try (Backend backend = backend()) {
      assertThat(backend.concurrency()).isPositive();
      List<Reply> replies = Together.run(4, n -> () -> backend.complete(request("Task " + n)));

      assertThat(replies).extracting(Reply::text).noneMatch(String::isBlank);
    }
  }

  @Test
  void keepsOneIdentityThatHoldsNoSecret() throws Exception {
    try (Backend backend = backend()) {
      String identity = backend.identity();
      backend.complete(request("Say hello."));

      assertThat(backend.identity()).isEqualTo(identity);
      assertThat(Redactor.standard().find(identity)).isEmpty();
    }
  }

  @Test
  void aFailureIsAnExceptionAndNeverAReply() throws Exception {
    Optional<Backend> failing = failingBackend();
    assumeTrue(failing.isPresent(), "it cannot fail");
    try (Backend backend = failing.orElseThrow()) {
      assertThatThrownBy(() -> backend.complete(request("Say hello.")))
          .isInstanceOf(BackendException.class)
          .message()
          .isNotBlank();
    }
  }

  @Test
  void stopsWaitingWhenInterrupted() throws Exception {
    Optional<Backend> silent = silentBackend();
    assumeTrue(silent.isPresent(), "it never waits");
    try (Backend backend = silent.orElseThrow()) {
      FutureTask<Reply> call = new FutureTask<>(() -> backend.complete(request("Say hello.")));
      Thread caller = new Thread(call, "silent-backend");
      caller.setDaemon(true);
      caller.start();
      caller.join(200);
      caller.interrupt();

      assertThatThrownBy(() -> call.get(30, TimeUnit.SECONDS))
          .cause()
          .isInstanceOf(InterruptedException.class);
    }
  }
}
