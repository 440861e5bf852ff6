package io.skillopt.source.copilot;

import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Wrappers;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Translates the state of one chat. Requests to other extensions' agents are left out. */
final class Chat {
  static final List<String> PATHS =
      List.of(
          "sessionId",
          "creationDate",
          "requests.agent.extensionId",
          "requests.isSystemInitiated",
          "requests.confirmation",
          "requests.shouldBeRemovedOnSend.afterUndoStop",
          "requests.message.text",
          "requests.timestamp",
          "requests.modelState.value",
          "requests.modelState.completedAt",
          "requests.isCanceled",
          "requests.result.errorDetails.code",
          "requests.response.kind",
          "requests.response.value",
          "requests.response.content.value",
          "requests.response.toolId");

  private static final String COPILOT = "github.copilot-chat";
  private static final int CANCELLED = 2;
  private static final int FAILED = 3;

  private Chat() {}

  static SessionDigest digest(JsonValue state, String fileId, String project, Instant fileTime) {
    String id = state.get("sessionId").text();
    SessionDigest.Builder session = SessionDigest.builder(id.isEmpty() ? fileId : id, project);
    Instant time = state.get("creationDate").time().orElse(fileTime);
    for (JsonValue request : state.get("requests").items()) {
      String message = request.get("message").get("text").text();
      if (isCopilot(request.get("agent").get("extensionId"))
          && !request.get("isSystemInitiated").isTrue()
          && !isUndone(request)
          && !message.isBlank()) {
        time = request.get("timestamp").time().orElse(time);
        Turn.Builder turn = Turn.builder(time);
        // A confirmation is the label of a button that was pressed.
        String typed = request.get("confirmation").isText() ? "" : Wrappers.strip(message);
        session.turn(withResponse(typed.isEmpty() ? turn : turn.prompt(typed), request));
        request.get("modelState").get("completedAt").time().ifPresent(session::activeAt);
      }
    }
    return session.build();
  }

  /**
   * A request that was undone stays until the next is sent. With a stop, only its end was undone.
   */
  private static boolean isUndone(JsonValue request) {
    JsonValue undone = request.get("shouldBeRemovedOnSend");
    return undone.isPresent() && !undone.get("afterUndoStop").isPresent();
  }

  private static boolean isCopilot(JsonValue id) {
    return Stream.of(id, id.get("value"), id.get("_lower"))
        .anyMatch(each -> each.text().equalsIgnoreCase(COPILOT));
  }

  /** The answer is the last run of text; a tool call ends a run. */
  private static Turn withResponse(Turn.Builder turn, JsonValue request) {
    StringBuilder run = new StringBuilder();
    String answer = "";
    for (JsonValue part : request.get("response").items()) {
      JsonValue kind = part.get("kind");
      if (!kind.isPresent() || kind.is("markdownContent")) {
        run.append(part.get("value").text()).append(part.get("content").get("value").text());
      } else if (kind.is("toolInvocationSerialized") && part.get("toolId").isText()) {
        turn.tool(part.get("toolId").text());
        answer = run.toString().isBlank() ? answer : run.toString();
        run.setLength(0);
      }
    }
    answer = run.toString().isBlank() ? answer : run.toString();
    return turn.answer(answer.strip()).ending(ending(request, !answer.isEmpty())).build();
  }

  private static String ending(JsonValue request, boolean answered) {
    JsonValue state = request.get("modelState");
    if (request.get("isCanceled").isTrue() || state.get("value").number() == CANCELLED) {
      return Turn.INTERRUPTED;
    }
    if (request.get("result").get("errorDetails").isPresent()
        || state.get("value").number() == FAILED) {
      return Turn.FAILED;
    }
    return state.get("completedAt").isPresent() || (answered && !state.isPresent())
        ? Turn.COMPLETED
        : Turn.UNKNOWN;
  }
}
