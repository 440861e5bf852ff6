package io.skillopt.internal.commands;

import io.skillopt.api.Context;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Shows an intake, as JSON with the keys of the peer's digests or as text. */
final class SessionsView {
  private static final int LINE_LENGTH = 100;

  private SessionsView() {}

  static Map<String, @Nullable Object> json(Intake intake) {
    return Json.object(
        "sessions", intake.sessions().stream().map(SessionsView::json).toList(),
        "skipped", intake.skipped().stream().map(SessionsView::json).toList());
  }

  private static Map<String, @Nullable Object> json(Warning warning) {
    return Json.object(
        "file", warning.file().toString(), "code", warning.code(), "reason", warning.reason());
  }

  private static Map<String, @Nullable Object> json(NewSession fresh) {
    SessionDigest session = fresh.session();
    List<Turn> turns = session.turns();
    List<String> prompts = turns.stream().flatMap(turn -> turn.prompts().stream()).toList();
    List<String> finals =
        turns.stream().map(Turn::answer).filter(answer -> !answer.isEmpty()).toList();
    List<Feedback> feedback = turns.stream().flatMap(turn -> turn.feedback().stream()).toList();
    return Json.object(
        "session_id", session.id(),
        "source", fresh.source(),
        "project", session.project(),
        "git_branch", session.branch(),
        "started_at", turns.get(0).time().toString(),
        "ended_at", session.updated().toString(),
        "headless", session.isHeadless(),
        "user_prompts", prompts,
        "assistant_finals", finals,
        "tools_used", turns.stream().flatMap(turn -> turn.tools().stream()).distinct().toList(),
        "skills_used", session.skills(),
        "feedback",
            feedback.stream().filter(item -> rating(item) == null).map(Feedback::text).toList(),
        "ratings", feedback.stream().map(SessionsView::rating).filter(Objects::nonNull).toList(),
        "n_user_turns", prompts.size(),
        "n_assistant_turns", finals.size(),
        "turns", turns.stream().map(SessionsView::json).toList());
  }

  private static Map<String, @Nullable Object> json(Turn turn) {
    return Json.object(
        "time",
        turn.time().toString(),
        "prompts",
        turn.prompts(),
        "final",
        turn.answer().isEmpty() ? null : turn.answer(),
        "ending",
        turn.ending(),
        "end",
        turn.endReason(),
        "tools",
        turn.tools(),
        "feedback",
        turn.feedback().stream()
            .map(item -> Json.object("rating", rating(item), "text", item.text()))
            .toList());
  }

  private static @Nullable String rating(Feedback feedback) {
    if (feedback.isPositive()) {
      return "positive";
    }
    return feedback.isNegative() ? "negative" : null;
  }

  static String text(Intake intake, Context context) {
    StringBuilder out = new StringBuilder();
    for (NewSession fresh : intake.sessions()) {
      SessionDigest session = fresh.session();
      out.append(
          session.updated().truncatedTo(ChronoUnit.SECONDS)
              + "  "
              + fresh.source()
              + "  "
              + line(session.id()));
      out.append("  " + line(session.project()) + (session.isHeadless() ? "  (headless)\n" : "\n"));
      session.turns().forEach(turn -> appendTurn(out, turn));
      out.append('\n');
    }
    int count = intake.sessions().size();
    out.append(
        count
            + (count == 1 ? " session" : " sessions")
            + (intake.isCapped() ? ", the newest.\n" : ".\n"));
    if (count == 0 && !context.get(Keys.PROJECTS).contains("all")) {
      out.append(
          "The project is "
              + context.project()
              + ". Try --scope all for every project, or --source for another agent.\n");
    }
    Map<String, Integer> costs = new TreeMap<>();
    for (Warning warning : intake.skipped()) {
      out.append("Warning: " + warning + "\n");
      costs.merge(warning.code(), 1, Integer::sum);
    }
    if (intake.skipped().size() > 1) {
      costs.forEach((code, files) -> out.append("  " + files + " with " + code + "\n"));
    }
    return out.toString();
  }

  private static void appendTurn(StringBuilder out, Turn turn) {
    turn.prompts().forEach(prompt -> out.append("  you:   " + line(prompt) + "\n"));
    out.append(
        "  agent: "
            + (turn.answer().isEmpty()
                ? "(no answer; " + line(turn.endReason()) + ")"
                : line(turn.answer()))
            + "\n");
    for (Feedback feedback : turn.feedback()) {
      String kind = Objects.requireNonNullElse(rating(feedback), "remark");
      out.append(("  " + kind + " feedback: " + line(feedback.text())).stripTrailing() + "\n");
    }
  }

  /** Returns the start of a text on one line, with nothing in it that a terminal would obey. */
  private static String line(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints()
        .limit(LINE_LENGTH)
        .forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    return line.length() < text.length() ? line + "…" : line.toString();
  }
}
