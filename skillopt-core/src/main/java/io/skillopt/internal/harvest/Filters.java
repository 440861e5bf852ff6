package io.skillopt.internal.harvest;

import io.skillopt.api.Context;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.config.Keys;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Decides which sessions are of interest, and redacts those. Thread-safe. */
final class Filters {
  /** Texts are cut to this after redaction. Nobody typed more, and no prompt of ours holds it. */
  static final int LONGEST_TEXT = 1_000_000;

  /** How our own prompts start, and the peer's. */
  private static final List<String> REPLAY_PREFIXES =
      List.of(
          "[skillopt]",
          "<skillopt_sleep_internal_replay_v1>",
          "You are SkillOpt",
          "You are completing a task. Apply the skill and memory",
          "Complete the following task for the user. Follow the skill",
          "You are mining a user's past AI-assistant sessions",
          "Score how well the response satisfies the rubric");

  private final Instant since;
  private final Scope scope;
  private final List<String> markers;
  private final Redactor redactor;

  Filters(Context context, Instant since) {
    this.since = since;
    scope = new Scope(context);
    markers = context.get(Keys.AGENT_MARKERS);
    redactor = context.redactor();
  }

  Instant since() {
    return since;
  }

  boolean wantsProject(String folder) {
    return scope.includes(folder);
  }

  /** Returns a mark that changes whenever a session left out might now be wanted. */
  String mark() {
    return Marks.of(scope.toString(), markers.toString());
  }

  /** Returns the redacted session if it is wanted. Nothing of the original is kept. */
  Optional<SessionDigest> admit(SessionDigest session) {
    if (session.updated().isBefore(since)
        || !wantsProject(session.project())
        || !isAPersons(session)) {
      return Optional.empty();
    }
    return Optional.of(shortened(session.redactedBy(redactor)));
  }

  Warning redacted(Warning warning) {
    return Warning.of(warning.code(), warning.file(), redactor.redact(warning.reason()).text());
  }

  private boolean isAPersons(SessionDigest session) {
    for (Turn turn : session.turns()) {
      for (String prompt : turn.prompts()) {
        if (!prompt.isBlank()) {
          return !isAMachines(prompt.stripLeading());
        }
      }
    }
    return false;
  }

  private boolean isAMachines(String firstPrompt) {
    for (String prefix : REPLAY_PREFIXES) {
      if (firstPrompt.startsWith(prefix)) {
        return true;
      }
    }
    for (String marker : markers) {
      if (!marker.isBlank() && firstPrompt.contains(marker)) {
        return true;
      }
    }
    return false;
  }

  private static SessionDigest shortened(SessionDigest session) {
    SessionDigest.Builder copy = SessionDigest.builder(session.id(), session.project());
    for (Turn turn : session.turns()) {
      Turn.Builder shorter =
          Turn.builder(turn.time())
              .answer(cut(turn.answer()))
              .ending(turn.ending(), turn.endReason());
      for (String prompt : turn.prompts()) {
        shorter.prompt(cut(prompt));
      }
      turn.tools().forEach(shorter::tool);
      turn.feedback().forEach(shorter::feedback);
      copy.turn(shorter.build());
    }
    session.skills().forEach(copy::skill);
    return copy.branch(session.branch())
        .headless(session.isHeadless())
        .activeAt(session.updated())
        .build();
  }

  private static String cut(String text) {
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    int end = LONGEST_TEXT - 1;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
  }
}
