package io.skillopt.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.exception.TimeoutException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.testkit.BackendContract;
import io.skillopt.testkit.LoopbackModel;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChatModelBackendTest extends BackendContract {
  private final List<ChatRequest> sent = new CopyOnWriteArrayList<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private LoopbackModel server;

  @AfterEach
  void stopServer() {
    ended.countDown();
    if (server != null) {
      server.close();
    }
  }

  private OpenAiChatModel.OpenAiChatModelBuilder client(UnaryOperator<String> script)
      throws IOException {
    server = LoopbackModel.answering(script);
    return OpenAiChatModel.builder()
        .baseUrl(server.url())
        .apiKey("unused")
        .modelName("scripted")
        .maxRetries(0)
        .listeners(
            List.of(
                new ChatModelListener() {
                  @Override
                  public void onRequest(ChatModelRequestContext context) {
                    sent.add(context.chatRequest());
                  }
                }));
  }

  @Override
  protected Backend backend() throws IOException {
    return new ChatModelBackend(client(prompt -> prompt).build());
  }

  @Override
  protected Optional<Backend> failingBackend() throws IOException {
    UnaryOperator<String> failing =
        prompt -> {
          throw new IllegalStateException("overloaded");
        };
    return Optional.of(new ChatModelBackend(client(failing).build()));
  }

  @Override
  protected Optional<Backend> silentBackend() throws IOException {
    UnaryOperator<String> silent =
        prompt -> {
          Assertions.assertThatCode(ended::await).doesNotThrowAnyException();
          return "late";
        };
    return Optional.of(new ChatModelBackend(client(silent).build()));
  }

  @Test
  void sendsTheTextTheModelAndTheLimitAndReadsTheUsage() throws Exception {
    Reply reply =
        backend()
            .complete(request("{{it}} {x}").toBuilder().model("big").maxOutputTokens(77).build());

    assertThat(reply.text()).isEqualTo("{{it}} {x}");
    assertThat(reply.inputTokens()).hasValue(3);
    assertThat(sent)
        .extracting(ChatRequest::modelName, ChatRequest::maxOutputTokens)
        .containsExactly(tuple("big", 77));
  }

  @Test
  void aReasoningModelKeepsItsOwnLimit() throws Exception {
    OpenAiChatModel.OpenAiChatModelBuilder client = client(prompt -> "ok");
    new ChatModelBackend(client.build()).complete(request("Hello").toBuilder().model("o3").build());
    new ChatModelBackend(client.maxCompletionTokens(900).build()).complete(request("Hello"));

    assertThat(sent).extracting(ChatRequest::maxOutputTokens).containsExactly(null, null);
  }

  @Test
  void aFailureSaysWhatToDoAndKeepsItsCause() {
    assertThat(failure(new AuthenticationException("bad key")).isFatal()).isTrue();
    assertThat(failure(new RateLimitException("insufficient_quota")).isFatal()).isTrue();
    assertThat(failure(new RateLimitException("slow down")).isRateLimited()).isTrue();
    assertThat(failure(new TimeoutException("late")).isTimedOut()).isTrue();
    assertThat(failure(new ContentFilteredException("no")).isRefused()).isTrue();
    assertThat(failure(new InvalidRequestException("odd")).isRetryable()).isFalse();
    assertThat(failure(new IllegalStateException("reset")).isRetryable()).isTrue();
  }

  @Test
  void anAnswerThatWasCutOffSaysSo() throws Exception {
    Backend backend =
        answering(
            () ->
                ChatResponse.builder()
                    .aiMessage(AiMessage.from("Ha"))
                    .finishReason(FinishReason.LENGTH)
                    .build());

    assertThat(backend.complete(request("Hello")).isCutOff()).isTrue();
    assertThat(backend.identity()).as("a model without a name shares no cache").isEmpty();
  }

  private BackendException failure(RuntimeException thrown) {
    Backend backend =
        answering(
            () -> {
              throw thrown;
            });
    BackendException failure =
        Assertions.catchThrowableOfType(
            BackendException.class, () -> backend.complete(request("Hello")));
    assertThat(failure.getCause()).isSameAs(thrown);
    return failure;
  }

  private static Backend answering(Supplier<ChatResponse> response) {
    return new ChatModelBackend(
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return response.get();
          }
        });
  }

  @Test
  void aStatusAndBodyMeanWhatTheyDoToTheOpenAiBackend() {
    assertThat(failure(403, "Your input was flagged")).matches(BackendException::isRefused);
    assertThat(failure(403, "Against the guidelines")).matches(BackendException::isDenied);
    assertThat(failure(402, "in_flight_budget exhausted")).matches(BackendException::isRateLimited);
    assertThat(failure(504, "late")).matches(BackendException::isTimedOut);
    assertThat(failure(408, "late")).matches(BackendException::isTimedOut);
    assertThat(failure(400, "prompt is too long")).matches(BackendException::isRefused);
  }

  /** The client's type is a guess from the status alone, so the response overrules it. */
  private BackendException failure(int status, String body) {
    return failure(new AuthenticationException(new HttpException(status, body)));
  }

  @Test
  void aFilteredAnswerIsPaidFor() {
    Backend backend =
        answering(
            () ->
                ChatResponse.builder()
                    .aiMessage(AiMessage.from("Ha"))
                    .finishReason(FinishReason.CONTENT_FILTER)
                    .tokenUsage(new TokenUsage(3, 70))
                    .build());
    BackendException failure =
        Assertions.catchThrowableOfType(
            BackendException.class, () -> backend.complete(request("Hello")));

    assertThat(failure.paid().orElseThrow().outputTokens()).hasValue(70);
  }
}
