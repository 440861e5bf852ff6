package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the reason that the person typed when refusing a tool call. */
final class Refusal {
  /** How the result of a refused call starts. */
  static final List<String> OPENINGS =
      List.of("The user doesn", "Permission for this tool use was denied");

  private static final Pattern LEAD_IN =
      Pattern.compile("[^\\n]{0,400}?(?:[Tt]he user said|reason for the rejection):");

  /** What the program adds after the reason, for the agent. */
  private static final String HINT = "\nNote: The user's next message may contain";

  /** What the program gives as the reason when the person only chose a button. */
  private static final List<String> STOCK_REASONS =
      List.of(
          "The user wants to clarify these questions",
          "The user has indicated they have provided enough answers",
          "User chose to stay in plan mode");

  private Refusal() {}

  /** Returns the reason in a record of tool results. Older versions have it only in the result. */
  static Optional<Typed> reason(JsonValue record) {
    if (Boolean.FALSE.equals(record.get("feedbackTyped").plain())) {
      return Optional.empty();
    }
    if (record.get("userFeedback").isText()) {
      return typed(record.get("userFeedback").text());
    }
    // A tool that was allowed to run may print anything, these sentences included.
    if (record.get("permissionDecision").get("decision").is("accept")) {
      return Optional.empty();
    }
    for (JsonValue block : record.get("message").get("content").items()) {
      if (block.get("is_error").isTrue()) {
        String result = Typed.textOf(block.get("content"));
        Matcher leadIn = LEAD_IN.matcher(result);
        if (leadIn.lookingAt()) {
          return typed(result.substring(leadIn.end()));
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Typed> typed(String reason) {
    int hint = reason.lastIndexOf(HINT);
    return Typed.of(hint < 0 ? reason : reason.substring(0, hint), true)
        .filter(typed -> STOCK_REASONS.stream().noneMatch(typed.text()::startsWith));
  }
}
