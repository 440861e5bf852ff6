package io.skillopt.internal.model;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trials and edits as they are stored and reported. */
public final class TrialJson {
  private TrialJson() {}

  public static Map<String, @Nullable Object> editJson(Edit edit) {
    return Json.object(
        "id",
        edit.id(),
        "target",
        edit.target().kind() == Target.Kind.MEMORY ? "memory" : "skill",
        "op",
        edit.op(),
        "content",
        edit.content(),
        "anchor",
        edit.anchor(),
        "rationale",
        edit.rationale(),
        "triggers",
        edit.triggers(),
        "target_kind",
        edit.target().kind(),
        "target_name",
        edit.target().name(),
        "path",
        edit.target().path());
  }

  public static Edit readEdit(Node node) {
    Target target =
        new Target(
            node.get("target_kind").word(Target.Kind.class),
            node.get("target_name").text(),
            Path.of(node.get("path").text()));
    return new Edit(
        target,
        node.get("op").word(Edit.Op.class),
        node.get("content").text(),
        node.get("anchor").text(),
        node.get("rationale").text(),
        node.get("triggers").text());
  }

  public static Map<String, @Nullable Object> write(Trial trial) {
    Trial.Example example = trial.example();
    return Json.object(
        "study",
        trial.studyId(),
        "night",
        trial.night(),
        "outcome",
        trial.outcome(),
        "reason",
        trial.reason(),
        "edits",
        trial.edits().stream().map(TrialJson::editJson).toList(),
        "quotes",
        trial.quotes().stream().map(TrialJson::quoteJson).toList(),
        "task_deltas",
        trial.scores().stream().map(TrialJson::scoreJson).toList(),
        "gain",
        gainJson(trial.gain()),
        "test",
        trial.test() == null ? null : gainJson(trial.test()),
        "tasks_needed",
        trial.tasksNeeded(),
        "blocked_by_regression",
        trial.blockedByRegression(),
        "example",
        example == null
            ? null
            : Json.object(
                "intent", example.intent(), "before", example.before(), "after", example.after()),
        "warnings",
        trial.warnings());
  }

  public static Trial read(Node node) {
    Node example = node.get("example");
    return new Trial(
        node.get("study").text(),
        node.get("night").number().intValue(),
        node.get("edits").items(TrialJson::readEdit),
        node.get("outcome").word(Trial.Outcome.class),
        node.get("reason").text(),
        node.get("quotes").items(TrialJson::readQuote),
        node.get("task_deltas").items(TrialJson::readScore),
        readGain(node.get("gain")),
        node.get("test").isPresent() ? readGain(node.get("test")) : null,
        node.get("tasks_needed").number().intValue(),
        node.get("blocked_by_regression").flag(),
        example.isPresent()
            ? new Trial.Example(
                example.get("intent").text(),
                example.get("before").text(),
                example.get("after").text())
            : null,
        node.get("warnings").items(Node::text));
  }

  public static Map<String, @Nullable Object> scoreJson(Trial.Score score) {
    double change = score.candidate() - score.baseline();
    return Json.object(
        "task_id",
        score.taskId(),
        "tags",
        score.tags(),
        "baseline_score",
        score.baseline(),
        "candidate_score",
        score.candidate(),
        "status",
        Math.abs(change) < 1e-9 ? "unchanged" : change > 0 ? "improved" : "regressed",
        "scores_are_finite",
        true,
        "intent",
        score.intent(),
        "evidence",
        score.role(),
        "repeats",
        score.repeats());
  }

  private static Trial.Score readScore(Node node) {
    return new Trial.Score(
        node.get("task_id").text(),
        node.get("intent").text(),
        node.get("tags").items(Node::text),
        node.get("evidence").word(Study.Role.class),
        node.get("baseline_score").number().doubleValue(),
        node.get("candidate_score").number().doubleValue(),
        node.get("repeats").number().intValue());
  }

  public static Map<String, @Nullable Object> gainJson(Trial.Gain gain) {
    return Json.object(
        "tasks",
        gain.tasks(),
        "baseline",
        gain.baseline(),
        "candidate",
        gain.candidate(),
        "low",
        gain.low(),
        "high",
        gain.high());
  }

  private static Trial.Gain readGain(Node node) {
    return new Trial.Gain(
        node.get("tasks").number().intValue(),
        node.get("baseline").number().doubleValue(),
        node.get("candidate").number().doubleValue(),
        node.get("low").number().doubleValue(),
        node.get("high").number().doubleValue());
  }

  private static Map<String, @Nullable Object> quoteJson(Quote quote) {
    return Json.object(
        "session_id",
        quote.sessionId(),
        "time",
        quote.time(),
        "request",
        quote.request(),
        "words",
        quote.words());
  }

  private static Quote readQuote(Node node) {
    return new Quote(
        node.get("session_id").text(),
        Instant.parse(node.get("time").text()),
        node.get("request").text(),
        node.get("words").text());
  }
}
