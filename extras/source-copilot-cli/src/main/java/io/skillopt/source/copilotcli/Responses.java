package io.skillopt.source.copilotcli;

import io.skillopt.api.source.JsonValue;
import java.util.Map;

/** Finds the typed words in a response to a request for permission, to a plan or to a question. */
final class Responses {
  private static final String HUMAN = "human_response";

  private Responses() {}

  /** Older logs do not say who decided. */
  static void addPermission(Exchange exchange, JsonValue data) {
    JsonValue result = data.get("result");
    JsonValue decider = data.get("decisionSource");
    if (result.get("kind").is("denied-interactively-by-user")
        && (!decider.isPresent() || decider.is(HUMAN))) {
      exchange.remark(result.get("feedback").text(), true);
    }
  }

  static void addAnswer(Exchange exchange, JsonValue data) {
    if (data.get("actor").is("host_automation")) {
      return;
    }
    JsonValue response = data.get("response");
    exchange.remark(response.get("feedback").text(), !response.get("approved").isTrue());
    if (response.get("wasFreeform").isTrue()) {
      exchange.remark(response.get("answer").text(), false);
    }
    if (response.get("content").plain() instanceof Map<?, ?> form) {
      for (Object key : form.keySet()) {
        String answer = response.get("content").get(key.toString()).text();
        if (!isOffered(
            answer, response.get("requestedSchema").get("properties").get(key.toString()))) {
          exchange.remark(answer, false);
        }
      }
    }
  }

  /** An option that was only selected is the agent's wording. */
  private static boolean isOffered(String answer, JsonValue field) {
    return field.get("default").is(answer)
        || field.get("enum").items().stream().anyMatch(option -> option.is(answer))
        || field.get("oneOf").items().stream().anyMatch(option -> option.get("const").is(answer));
  }
}
