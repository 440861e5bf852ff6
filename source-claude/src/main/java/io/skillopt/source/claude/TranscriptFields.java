package io.skillopt.source.claude;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import java.util.List;
import java.util.stream.Stream;

/** All that a {@link Transcript} reads of a record. Nothing else is decoded. */
final class TranscriptFields {
  /** The only tool results that are read: those that hold the person's words. */
  private static final List<String> TYPED_RESULTS =
      Stream.concat(Refusal.OPENINGS.stream(), QuestionDialog.OPENINGS.stream()).toList();

  static final JsonFields FIELDS =
      JsonFields.of(
              "type",
              "subtype",
              "uuid",
              "parentUuid",
              "timestamp",
              "sessionId",
              "session_id",
              "forkedFrom.sessionId",
              "gitBranch",
              "entrypoint",
              "origin.kind",
              "isSidechain",
              "isMeta",
              "isCompactSummary",
              "isVisibleInTranscriptOnly",
              "isApiErrorMessage",
              "planContent",
              "userFeedback",
              "feedbackTyped",
              "permissionDecision.decision",
              "operation",
              "reason",
              "content.type",
              "content.text",
              "message.model",
              "message.stop_reason",
              "message.content.type",
              "message.content.text",
              "message.content.name",
              "message.content.id",
              "message.content.input.skill",
              "message.content.input.questions.question",
              "message.content.input.questions.options.label",
              "message.content.tool_use_id",
              "message.content.is_error",
              "message.content.content.type",
              "message.content.content.text",
              "attachment.type",
              "attachment.commandMode",
              "attachment.isMeta",
              "attachment.origin.kind",
              "attachment.prompt.type",
              "attachment.prompt.text")
          .onlyStarting("message.content.content", TYPED_RESULTS)
          .onlyStarting("message.content.content.text", TYPED_RESULTS)
          .unless("message", TranscriptFields::isRoutineResult)
          .unless("type", "api-request", "api-request-blob", "file-history-snapshot", "progress");

  private TranscriptFields() {}

  /** The rest of such a record repeats the result, so leaving it early halves the reading. */
  private static boolean isRoutineResult(JsonValue message) {
    List<JsonValue> blocks = message.get("content").items();
    for (JsonValue block : blocks) {
      if (!block.get("type").is("tool_result")
          || block.get("is_error").isTrue()
          || !Typed.textOf(block.get("content")).isEmpty()) {
        return false;
      }
    }
    return !blocks.isEmpty();
  }
}
