package io.skillopt.backend.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilentCutTest extends Calling {
  /** Asks with a prompt of so many one-token words, and gets this usage back. */
  private Reply ask(int words, int counted, int cached, String fingerprint) throws Exception {
    server.answers(
        FakeServer.status(
            200,
            "{'system_fingerprint':'%s','choices':[{'message':{'content':'a'}}],'usage':{'prompt_tokens':%s,'prompt_tokens_details':{'cached_tokens':%s}}}"
                .formatted(fingerprint, counted, cached)));
    return call(
        Request.builder(Request.MINE, Redactor.standard().redact("something ".repeat(words))));
  }

  @ParameterizedTest
  @CsvSource({
    "9000,4096,''",
    "9000,2050,''",
    "9000,4095,''",
    "12000,5002,fp_ollama",
    "4000,4096,fp_ollama"
  })
  void aCutPromptIsAFailedCallThatNamesTheSettings(int words, int counted, String fingerprint) {
    assertThatThrownBy(() -> ask(words, counted, 0, fingerprint))
        .hasMessageContainingAll("OLLAMA_CONTEXT_LENGTH", "context_tokens", counted + " tokens")
        .isInstanceOfSatisfying(
            BackendException.class,
            failure ->
                assertThat(failure.isFatal() || failure.isRetryable() || failure.isRefused())
                    .isFalse());
  }

  @ParameterizedTest
  @CsvSource({
    "zero,9000,0,0,''",
    "a constant,9000,1024,0,''",
    "a round constant,9000,3000,0,''",
    "a prefix left out,9000,2731,0,fp_ollama",
    "a prefix reported apart,9000,4096,4920,''",
    "a whole prompt of a round size,4090,4096,0,''"
  })
  void anotherLowCountIsNoCut(String cause, int words, int counted, int cached, String fingerprint)
      throws Exception {
    assertThat(ask(words, counted, cached, fingerprint).text()).as(cause).isEqualTo("a");
  }
}
