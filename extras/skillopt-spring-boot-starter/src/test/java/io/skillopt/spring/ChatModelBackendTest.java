package io.skillopt.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.testkit.BackendContract;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;

class ChatModelBackendTest extends BackendContract {
  private final ScriptedModel model = new ScriptedModel();

  @Override
  protected Backend backend() {
    return new ChatModelBackend(model);
  }

  @Override
  protected Optional<Backend> failingBackend() {
    return Optional.of(throwing(new IllegalStateException("overloaded")));
  }

  @Override
  protected Optional<Backend> silentBackend() {
    model.script =
        prompt -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          throw new IllegalStateException("I/O error");
        };
    return Optional.of(backend());
  }

  @Test
  void sendsTheTextTheModelAndTheLimitAndReadsTheUsage() throws Exception {
    Reply reply =
        backend()
            .complete(request("{x} {{y}}").toBuilder().model("big").maxOutputTokens(77).build());

    Prompt sent = model.prompts.get(0);
    ChatOptions options = sent.getOptions();
    assertThat(sent.getContents()).isEqualTo("{x} {{y}}");
    assertThat(options.getModel()).isEqualTo("big");
    assertThat(options.getMaxTokens()).isEqualTo(77);
    assertThat(reply.inputTokens()).hasValue(10);
    assertThat(reply.outputTokens()).hasValue(5);
  }

  @Test
  void aReasoningModelIsNotSentTheLimitThatItRefuses() throws Exception {
    backend().complete(request("Hello").toBuilder().model("gpt-5-mini").build());

    assertThat(model.prompts.get(0).getOptions().getMaxTokens()).isNull();
  }

  @Test
  void anAnswerThatWasCutOffSaysSo() throws Exception {
    Generation cut =
        new Generation(
            new AssistantMessage("Ha"),
            ChatGenerationMetadata.builder().finishReason("LENGTH").build());
    model.script = prompt -> new ChatResponse(List.of(cut));

    Reply reply = backend().complete(request("Hello"));

    assertThat(reply.isCutOff()).isTrue();
    assertThat(reply.inputTokens()).isEmpty();
  }

  @Test
  void aFailureSaysWhatToDoAndKeepsItsCause() {
    assertThat(failure("HTTP 401 - bad key", null).isFatal()).isTrue();
    assertThat(failure("429: insufficient_quota", null).isFatal()).isTrue();
    assertThat(failure("failed", new IOException("429 - slow down")).isRateLimited()).isTrue();
    assertThat(failure("400 - context_length_exceeded", null).isRefused()).isTrue();
    assertThat(failure("400 - odd", null).isRetryable()).isFalse();
    assertThat(failure("503: back in 401 seconds", null).isRetryable()).isTrue();
    assertThat(failure("I/O error", new SocketTimeoutException()).isTimedOut()).isTrue();
  }

  private BackendException failure(String message, Throwable cause) {
    RuntimeException thrown = new IllegalStateException(message, cause);
    BackendException failure =
        Assertions.catchThrowableOfType(
            BackendException.class, () -> throwing(thrown).complete(request("Hello")));
    assertThat(failure.getCause()).isSameAs(thrown);
    return failure;
  }

  private Backend throwing(RuntimeException thrown) {
    model.script =
        prompt -> {
          throw thrown;
        };
    return backend();
  }

  @Test
  void aStatusAndBodyMeanWhatTheyDoToTheOpenAiBackend() {
    assertThat(failure("HTTP 403 - Your input was flagged", null))
        .matches(BackendException::isRefused);
    assertThat(failure("HTTP 403 - Against the guidelines", null))
        .matches(BackendException::isDenied);
    assertThat(failure("HTTP 402 - in_flight_budget exhausted", null))
        .matches(BackendException::isRateLimited);
    assertThat(failure("HTTP 504 - late", null)).matches(BackendException::isTimedOut);
    assertThat(failure("HTTP 408 - late", null)).matches(BackendException::isTimedOut);
    assertThat(failure("HTTP 400 - prompt is too long", null)).matches(BackendException::isRefused);
  }

  @Test
  void aFilteredAnswerIsPaidFor() {
    Generation filtered =
        new Generation(
            new AssistantMessage("Ha"),
            ChatGenerationMetadata.builder().finishReason("CONTENT_FILTER").build());
    model.script =
        prompt -> new ChatResponse(List.of(filtered), ScriptedModel.saying("").getMetadata());
    BackendException failure =
        Assertions.catchThrowableOfType(
            BackendException.class, () -> backend().complete(request("Hello")));

    assertThat(failure.paid().orElseThrow().outputTokens()).hasValue(5);
  }
}
