package io.skillopt.internal.commands;

import io.skillopt.api.Context;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Shows an intake, as JSON with the keys of the peer's digests or as text. */
final class SessionsView {
  private static final int LINE_LENGTH = 100;

  private SessionsView() {}

  static Map<String, @Nullable Object> json(Intake intake, boolean withSteps) {
    List<Map<String, @Nullable Object>> sessions =
        intake.sessions().stream().map(SessionsView::json).toList();
    List<SessionSteps> steps = withSteps ? intake.steps() : List.of();
    for (int i = 0; i < steps.size(); i++) {
      sessions.get(i).put("steps", steps.get(i).steps().stream().map(SessionsView::json).toList());
    }
    return Json.object(
        "sessions",
        sessions,
        "skipped",
        intake.skipped().stream().map(SessionsView::json).toList());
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

  private static Map<String, @Nullable Object> json(Step step) {
    return Json.object(
        "time",
        step.time().toString(),
        "tool",
        step.tool(),
        "kind",
        word(step.kind()),
        "subject",
        step.subject(),
        "outcome",
        word(step.outcome()),
        "error",
        step.output());
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static @Nullable String rating(Feedback feedback) {
    if (feedback.isPositive()) {
      return "positive";
    }
    return feedback.isNegative() ? "negative" : null;
  }

  static String text(Intake intake, Context context) {
    StringBuilder out = new StringBuilder();
    Iterator<SessionSteps> stepsOf = intake.steps().iterator();
    for (NewSession fresh : intake.sessions()) {
      SessionDigest session = fresh.session();
      out.append(
          session.updated().truncatedTo(ChronoUnit.SECONDS)
              + "  "
              + fresh.source()
              + "  "
              + line(session.id()));
      out.append("  " + line(session.project()) + (session.isHeadless() ? "  (headless)\n" : "\n"));
      Deque<Step> steps = new ArrayDeque<>(stepsOf.next().steps());
      List<Turn> turns = session.turns();
      for (int i = 0; i < turns.size(); i++) {
        turns.get(i).prompts().forEach(prompt -> out.append("  you:   " + line(prompt) + "\n"));
        Instant next = i + 1 < turns.size() ? turns.get(i + 1).time() : Instant.MAX;
        while (!steps.isEmpty() && steps.getFirst().time().isBefore(next)) {
          appendStep(out, steps.removeFirst());
        }
        appendEnd(out, turns.get(i));
      }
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

  private static void appendStep(StringBuilder out, Step step) {
    String ending =
        step.outcome() == Step.Outcome.OK
            ? ""
            : "  [" + (word(step.outcome()) + " " + step.output()).strip() + "]";
    out.append(
        "  step:  "
            + RuleText.visible((step.tool() + " " + step.subject()).strip() + ending)
            + "\n");
  }

  private static void appendEnd(StringBuilder out, Turn turn) {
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
