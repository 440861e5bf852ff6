package io.skillopt.backend.mock;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.testkit.BackendContract;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MockBackendTest extends BackendContract {
  @Override
  protected Backend backend() {
    return new MockBackend();
  }

  private static String ask(String purpose, String... parts) {
    Request.Builder request =
        Request.builder(purpose, Redactor.standard().redact("prose that it never reads"));
    for (int i = 0; i < parts.length; i += 2) {
      request.part(parts[i], Redactor.standard().redact(parts[i + 1]));
    }
    return new MockBackend().complete(request.build()).text();
  }

  @ParameterizedTest
  @ValueSource(strings = {"We use pnpm here, never npm.", "金额一律用整数分存储。"})
  void itMeetsACorrectionOnlyOnceItIsShownTheRule(String correction) {
    assertThat(ask(Request.REFLECT, "LESSON", correction))
        .contains("\"content\":\"" + correction + "\"");
    for (boolean shown : List.of(false, true)) {
      String answer =
          ask(
              Request.ATTEMPT,
              "INTENT",
              "Add zod",
              "MEMORY",
              shown ? "- " + correction : "- Keep functions small.");
      assertThat(
              ask(Request.JUDGE, "CRITERION", correction, "INTENT", "Add zod", "RESPONSE", answer))
          .contains("\"score\": " + (shown ? 1 : 0));
    }
  }

  @Test
  void itWritesRulesForUnmetChecksAndCarriesThemOut() {
    String failures =
        "[{\"kind\":\"rule\",\"reference\":\"\",\"unmet\":[{\"op\":\"max_chars\",\"arg\":\"20\"},{\"op\":\"regex\",\"arg\":\"x\"}]}]";
    assertThat(ask(Request.REFLECT, "FAILURES_JSON", failures))
        .containsOnlyOnce("\"op\"")
        .contains("Write at most 20 characters.");
    assertThat(
            ask(
                Request.ATTEMPT,
                "INTENT",
                "Use npm for all of it",
                "SKILL",
                "- Write at most 20 characters.\n- Never write \"NPM \".\n- Always include \"Done:\"."))
        .isEqualTo("Done:\nUse for all of");
  }
}
