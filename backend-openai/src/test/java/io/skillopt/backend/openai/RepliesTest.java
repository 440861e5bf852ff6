package io.skillopt.backend.openai;

import static io.skillopt.backend.openai.FakeServer.choice;
import static io.skillopt.backend.openai.FakeServer.saying;
import static io.skillopt.backend.openai.FakeServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest extends Calling {
  private static final FakeServer.Answer SEARCH =
      choice(
          "{'role':'assistant','content':null,'reasoning_content':'hm','tool_calls':[{'id':'c1','function':{'name':'web_search','arguments':'{}'}}]}",
          "tool_calls");

  @Test
  void sendsThePromptAndTheLimitAndReportsUsage() throws Exception {
    environment.put(
        "SKILLOPT_SLEEP_CHAT_EXTRA_BODY",
        "{\"thinking\":{\"type\":\"disabled\"},\"max_tokens\":99999,\"stream\":true}");
    Reply reply =
        call(request().system(Redactor.standard().redact("Be brief.")).maxOutputTokens(77));

    assertThat(server.last().uri()).isEqualTo("/v1/chat/completions");
    assertThat(Json.compact(server.last().body().plain()).replace('"', '\''))
        .isEqualTo(
            "{'thinking':{'type':'disabled'},'model':'m 1','messages':[{'role':'system','content':'Be brief.'},{'role':'user','content':'请总结'}],'max_tokens':77}");
    assertThat(reply.text()).isEqualTo("Fine.");
    assertThat(reply.inputTokens()).hasValue(100);
    assertThat(reply.outputTokens()).hasValue(20);
  }

  @Test
  void leavesUsageOutWhenNoneIsReported() throws Exception {
    server.answers(status(200, "\n\n{'choices':[{'message':{'content':'a'}}]}"));
    assertThat(call().inputTokens()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<think>41?</think>\\n42|42", "41?\\n</think>\\n\\n42|42",
            "<think>a</think>4<think>b</think>2|42",
        "<think>41? Or|''", "Strip the <think> tag|Strip the <think> tag",
            "Split at `</think>` first|Split at `</think>` first"
      })
  void dropsThinking(String content, String answer) throws Exception {
    server.answers(saying(content));
    assertThat(call().text()).isEqualTo(answer);
  }

  @Test
  void readsOnlyTextPartsAndNoReasoningField() throws Exception {
    server.answers(
        choice(
            "{'reasoning':'a','reasoning_content':'b','content':[{'type':'thinking','text':'c'},{'type':'text','text':'42'}]}",
            "stop"));
    assertThat(call().text()).isEqualTo("42");
  }

  @Test
  void marksAReplyThatWasCutOff() throws Exception {
    server.answers(choice("{'content':null,'reasoning_content':'so'}", "length"));
    Reply reply = call();
    assertThat(reply.isCutOff()).isTrue();
    assertThat(reply.text()).isEmpty();
    assertThat(reply.outputTokens()).hasValue(20);
  }

  @Test
  void learnsThatAReasoningModelTakesMaxCompletionTokens() throws Exception {
    server.answers(
        status(
            400,
            "{'error':{'message':'Unsupported parameter: max_tokens. Use max_completion_tokens instead.'}}"),
        saying("a"));
    try (Backend backend = provider.create(context())) {
      backend.complete(request().build());
      backend.complete(request().build());
    }
    assertThat(server.seen)
        .extracting(seen -> seen.body().get("max_completion_tokens").number())
        .containsExactly(0L, 4096L, 4096L);
    assertThat(server.last().body().get("max_tokens").plain()).isNull();
  }

  @Test
  void offersStubToolsAndReportsTheRealCalls() throws Exception {
    server.answers(SEARCH, saying("Found."));
    Reply reply = call(request().tool(Redactor.standard().redact("web.search")));

    assertThat(reply.toolCalls()).containsExactly("web.search");
    assertThat(reply.text()).isEqualTo("Found.");
    assertThat(reply.inputTokens()).hasValue(200);
    JsonValue second = server.last().body();
    assertThat(second.get("tools").items().get(0).get("function").get("name").text())
        .isEqualTo("web_search");
    assertThat(second.get("messages").items().get(1).get("reasoning_content").text())
        .isEqualTo("hm");
    assertThat(second.get("messages").items().get(2).get("tool_call_id").text()).isEqualTo("c1");
    assertThat(second.get("max_tokens").number()).isLessThan(4096 - 20 - 120);
  }

  @Test
  void aToolCallThatTheServerLeftAsTextIsNoMiss() throws Exception {
    server.answers(saying("<tool_call>{\\'name\\': \\'search\\'}</tool_call>"));

    assertThatThrownBy(() -> call(request().tool(Redactor.standard().redact("search"))))
        .hasMessageContaining("tool-call parser");
    assertThat(call().text()).startsWith("<tool_call>");
  }

  @ParameterizedTest
  @CsvSource({"4096,4", "300,1"})
  void toolRoundsStopAtFourOrWhenTheLimitIsSpent(int limit, int requests) throws Exception {
    server.answers(SEARCH);
    Reply reply =
        call(request().tool(Redactor.standard().redact("web_search")).maxOutputTokens(limit));
    assertThat(server.seen).hasSize(requests);
    assertThat(reply.toolCalls()).hasSize(requests);
  }
}
