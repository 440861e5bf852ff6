package io.skillopt.backend.openai;

import static io.skillopt.backend.openai.FakeServer.saying;
import static io.skillopt.backend.openai.FakeServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuirksTest extends Calling {
  private List<String> formats() {
    return server.seen.stream()
        .map(seen -> seen.body().get("response_format").get("type").text())
        .toList();
  }

  @Test
  void usesJsonModeOnlyWhenAnObjectIsWanted() throws Exception {
    call(request().jsonObject());
    call();
    call(request().jsonObject().tool(Redactor.standard().redact("search")));
    settings.put("chat_extra_body", "{\"response_format\": {\"type\": \"text\"}}");
    call(request().jsonObject());

    assertThat(formats()).containsExactly("json_object", "", "", "text");
  }

  @ParameterizedTest
  @CsvSource({"400,Bad request", "422,Extra inputs", "500,response_format is not implemented"})
  void dropsJsonModeForTheModelThatRefusesIt(int status, String error) throws Exception {
    server.answers(status(status, error), saying("a"));
    try (Backend backend = provider.create(context())) {
      assertThat(backend.complete(request().jsonObject().build()).text()).isEqualTo("a");
      backend.complete(request().jsonObject().build());
      backend.complete(request().jsonObject().model("other").build());
    }
    assertThat(formats()).containsExactly("json_object", "", "", "json_object");
  }

  @Test
  void keepsJsonModeWhenItWasNotTheCause() throws Exception {
    server.answers(
        status(400, "Bad"), status(400, "Bad"), status(400, "content_filter"), saying("a"));
    Request request = request().jsonObject().build();
    try (Backend backend = provider.create(context())) {
      assertThatThrownBy(() -> backend.complete(request)).hasMessageContaining("Bad");
      assertThatThrownBy(() -> backend.complete(request)).hasMessageContaining("filter");
      backend.complete(request);
    }
    assertThat(formats()).containsExactly("json_object", "", "json_object", "json_object");
  }

  @Test
  void dropsJsonModeAfterAnEmptyReply() throws Exception {
    server.answers(saying(" "), saying("a"));
    try (Backend backend = provider.create(context())) {
      backend.complete(request().jsonObject().build());
      backend.complete(request().jsonObject().build());
    }
    assertThat(formats()).containsExactly("json_object", "");
  }

  @Test
  void switchesReasoningOffForToolsAlone() throws Exception {
    settings.put("chat_extra_body", "{\"reasoning_effort\": \"high\"}");
    server.answers(
        status(400, "{'error':{'message':'No tools while reasoning','param':'reasoning_effort'}}"),
        status(400, "{'error':{'message':'Unsupported parameter: max_tokens'}}"),
        saying("a"));
    Request withTool = request().tool(Redactor.standard().redact("search")).build();
    try (Backend backend = provider.create(context())) {
      backend.complete(withTool);
      backend.complete(withTool);
      backend.complete(request().build());
    }
    assertThat(server.seen)
        .extracting(seen -> seen.body().get("reasoning_effort").text())
        .containsExactly("high", "none", "none", "none", "high");
  }
}
