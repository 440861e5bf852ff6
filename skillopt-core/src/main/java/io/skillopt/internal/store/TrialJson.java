package io.skillopt.internal.store;

import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trials and edits as they are stored and reported. */
public final class TrialJson {
  private TrialJson() {}

  public static Map<String, @Nullable Object> patchJson(Patch patch) {
    return Json.object(
        "id",
        patch.id(),
        "target",
        patch.target().isSkill() ? "skill" : "memory",
        "op",
        patch.op(),
        "content",
        patch.content(),
        "anchor",
        patch.anchor(),
        "rationale",
        patch.rationale(),
        "triggers",
        patch.triggers(),
        "target_kind",
        patch.target().kind(),
        "target_name",
        patch.target().name(),
        "path",
        patch.target().path(),
        "header",
        patch.target().header());
  }

  public static Patch readPatch(Node node) {
    Target target =
        new Target(
            node.get("target_kind").word(Target.Kind.class),
            node.get("target_name").text(),
            node.get("path").path(),
            node.get("header").text());
    return new Patch(
        node.get("id").text(),
        target,
        node.get("op").word(Patch.Op.class),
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
        trial.patches().stream().map(TrialJson::patchJson).toList(),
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
        "harmful",
        trial.harmful(),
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
        node.get("night").integer(),
        node.get("edits").items(TrialJson::readPatch),
        node.get("outcome").word(Trial.Outcome.class),
        node.get("reason").text(),
        node.get("quotes").items(TrialJson::readQuote),
        node.get("task_deltas").items(TrialJson::readScore),
        readGain(node.get("gain")),
        node.get("test").isPresent() ? readGain(node.get("test")) : null,
        node.get("tasks_needed").integer(),
        node.get("blocked_by_regression").flag(),
        node.get("harmful").flag(),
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
        node.get("repeats").integer());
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
        node.get("tasks").integer(),
        node.get("baseline").number().doubleValue(),
        node.get("candidate").number().doubleValue(),
        node.get("low").number().doubleValue(),
        node.get("high").number().doubleValue());
  }

  static Map<String, @Nullable Object> quoteJson(Quote quote) {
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

  static Quote readQuote(Node node) {
    return new Quote(
        node.get("session_id").text(),
        Instant.parse(node.get("time").text()),
        node.get("request").text(),
        node.get("words").text());
  }
}
