package io.skillopt.internal.harvest;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.settings.HarvestOptions;
import io.skillopt.support.SessionIds;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Decides which sessions are of interest, and redacts those. Thread-safe. */
final class Filters {
  /** Texts are cut to this after redaction. Nobody typed more, and no prompt of ours holds it. */
  static final int LONGEST_TEXT = 1_000_000;

  /** Changes when sources find more in the same files, which are then looked at again. */
  private static final String READING = "2";

  private final Instant since;
  private final Instant until;
  private final List<String> openings;
  private final Scope scope;
  private final List<String> markers;
  private final Redactor redactor;

  /**
   * Chooses by the options and by time.
   *
   * @param openings how the prompts of programs that replay tasks start
   * @param until no turn that began later is read
   */
  Filters(
      Workspace workspace,
      HarvestOptions options,
      List<String> openings,
      Instant since,
      Instant until) {
    this.since = since;
    this.until = until;
    this.openings = openings;
    scope = new Scope(workspace, options.projects());
    markers = options.agentMarkers();
    redactor = workspace.redactor();
  }

  Instant since() {
    return since;
  }

  boolean wantsProject(String folder) {
    return scope.mayInclude(folder);
  }

  /** Returns a mark that changes whenever a session left out might now be wanted. */
  String mark() {
    return Fingerprints.of(READING, scope.toString(), markers.toString());
  }

  /** Returns the redacted session if it is wanted. Nothing of the original is kept. */
  Optional<SessionDigest> admit(SessionDigest session, boolean given, boolean forSteps) {
    if (!wants(session, given, forSteps)) {
      return Optional.empty();
    }
    SessionDigest redacted = session.redactedBy(redactor);
    return Optional.of(shortened(redacted, SessionIds.shown(session.id(), redacted.id())));
  }

  /** A source that was given for this very project need not name it. */
  boolean wants(SessionDigest session, boolean given, boolean forSteps) {
    return !session.updated().isBefore(since)
        && ((given && session.project().isEmpty()) || scope.includes(session))
        && isAPersons(session, forSteps);
  }

  Warning redacted(Warning warning) {
    return Warning.of(warning.code(), warning.file(), redactor.redact(warning.reason()).text());
  }

  /** One that carries out an approved plan may have nothing typed, and still has steps. */
  private boolean isAPersons(SessionDigest session, boolean forSteps) {
    for (Turn turn : session.turns()) {
      for (String prompt : turn.prompts()) {
        if (!prompt.isBlank()) {
          return !isAMachines(prompt.stripLeading());
        }
      }
    }
    return forSteps
        && !session.isHeadless()
        && session.turns().stream().anyMatch(turn -> !turn.tools().isEmpty());
  }

  private boolean isAMachines(String firstPrompt) {
    for (String prefix : openings) {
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

  /** Returns whether a session has turns that are left for a later night. */
  boolean holdsBack(SessionDigest session) {
    return session.turns().stream().anyMatch(turn -> turn.time().isAfter(until));
  }

  private SessionDigest shortened(SessionDigest session, String id) {
    SessionDigest.Builder copy = SessionDigest.builder(id, session.project());
    for (Turn turn : session.turns()) {
      if (turn.time().isAfter(until)) {
        break;
      }
      Turn.Builder shorter =
          Turn.builder(turn.time())
              .answer(cut(turn.answer()))
              .ending(turn.ending(), turn.endReason());
      for (int i = 0; i < turn.prompts().size(); i++) {
        String prompt = cut(turn.prompts().get(i));
        if (turn.isRefusal(i)) {
          shorter.refusal(prompt);
        } else {
          shorter.prompt(prompt);
        }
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
