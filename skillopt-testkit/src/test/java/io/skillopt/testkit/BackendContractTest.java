package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class BackendContractTest {
  @Test
  void passesASoundBackend() {
    assertThat(Suites.failures(Sound.class)).isEmpty();
  }

  @Test
  void failsABackendThatAnswersWithItsErrors() {
    assertThat(Suites.failures(Swallowing.class))
        .containsExactlyInAnyOrder(
            "aFailureIsAnExceptionAndNeverAReply", "stopsWaitingWhenInterrupted");
  }

  @Test
  void sendsThePartsThatTheHostSends() {
    assertThat(Suites.failures(ReadingTheHostsParts.class)).isEmpty();
    assertThat(Suites.failures(ReadingAnotherPart.class)).contains("answersAPromptOfAnyCharacters");
  }

  static class ReadingTheHostsParts extends BackendContract {
    @Override
    protected Backend backend() {
      return request -> Reply.of(request.part("TASK").isEmpty() ? "" : request.part("INTENT"));
    }
  }

  static class ReadingAnotherPart extends BackendContract {
    @Override
    protected Backend backend() {
      return request -> Reply.of(request.part("task"));
    }
  }

  static class Sound extends BackendContract {
    @Override
    protected Backend backend() {
      return request -> Reply.of("Done.");
    }

    @Override
    protected Optional<Backend> failingBackend() {
      return Optional.of(
          request -> {
            throw BackendException.retryable("overloaded");
          });
    }

    @Override
    protected Optional<Backend> silentBackend() {
      return Optional.of(
          request -> {
            new CountDownLatch(1).await();
            return Reply.of("Too late.");
          });
    }
  }

  static class Swallowing extends Sound {
    @Override
    protected Optional<Backend> failingBackend() {
      return super.failingBackend().map(Swallowing::swallowing);
    }

    @Override
    protected Optional<Backend> silentBackend() {
      return super.silentBackend().map(Swallowing::swallowing);
    }

    private static Backend swallowing(Backend backend) {
      return request -> {
        try {
          return backend.complete(request);
        } catch (BackendException | InterruptedException e) {
          return Reply.of("Error: " + e);
        }
      };
    }
  }
}
