package io.skillopt.internal.store;

import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rules and decisions as they are stored. The first version's lack the dates and the state. */
public final class RuleJson {
  private RuleJson() {}

  /** Returns what {@code --json} shows of a rule. */
  public static Map<String, @Nullable Object> summary(Rule rule) {
    Patch patch = rule.patch();
    return Json.object(
        "id",
        rule.id(),
        "target",
        word(rule.target().kind()),
        "name",
        rule.target().name(),
        "path",
        rule.target().path().toString(),
        "op",
        word(patch.op()),
        "content",
        patch.content(),
        "anchor",
        patch.anchor(),
        "rationale",
        patch.rationale(),
        "triggers",
        patch.triggers(),
        "outcome",
        word(rule.outcome()),
        "evidence",
        rule.evidence(),
        "staging",
        rule.folder(),
        "simulated",
        rule.simulated(),
        "said",
        rule.said());
  }

  static Map<String, @Nullable Object> write(Rule rule) {
    Map<String, @Nullable Object> json = summary(rule);
    json.putAll(
        Json.object(
            "header",
            rule.target().header(),
            "study",
            rule.lesson(),
            "state",
            rule.state(),
            "offered",
            rule.offered(),
            "since",
            rule.since(),
            "agent",
            rule.staged().agent(),
            "real_path",
            rule.realPath(),
            "block",
            rule.blockHash(),
            "max_rules",
            rule.staged().maxRules(),
            "sop",
            rule.staged().sop()));
    return json;
  }

  static Rule readRule(Node node) {
    return new Rule(
        new Patch(
            node.get("id").text(),
            target(node),
            node.get("op").word(Patch.Op.class),
            node.get("content").text(),
            node.get("anchor").text(),
            node.get("rationale").text(),
            node.get("triggers").text()),
        node.get("study").text(),
        node.get("state").isPresent()
            ? node.get("state").word(Rule.State.class)
            : Rule.State.OFFERED,
        node.get("offered").time(),
        node.get("since").time(),
        node.get("said").integer(),
        node.get("outcome").word(Trial.Outcome.class),
        node.get("evidence").text(),
        new Rule.Staged(
            node.get("staging").text(),
            node.get("agent").text(),
            node.get("simulated").flag(),
            node.get("real_path").path(),
            node.get("block").text(),
            node.get("max_rules").integer(),
            node.get("sop").isPresent() ? texts(node.get("sop")) : null));
  }

  public static Map<String, @Nullable Object> write(Decision decision) {
    return Json.object(
        "number",
        decision.number(),
        "time",
        decision.time(),
        "action",
        decision.action(),
        "undoes",
        decision.undoes(),
        "rules",
        decision.rules().stream().map(RuleJson::write).toList(),
        "files",
        decision.files().stream().map(RuleJson::write).toList());
  }

  public static Decision readDecision(Node node) {
    return new Decision(
        node.get("number").integer(),
        node.get("time").time(),
        node.get("action").word(Decision.Action.class),
        node.get("undoes").integer(),
        node.get("rules").items(RuleJson::readRule),
        node.get("files").items(RuleJson::readChange));
  }

  private static Map<String, @Nullable Object> write(FileChange change) {
    Target target = change.target();
    return Json.object(
        "target",
        target.kind(),
        "name",
        target.name(),
        "path",
        target.path(),
        "header",
        target.header(),
        "real_path",
        change.realPath(),
        "before",
        change.before(),
        "after",
        change.after(),
        "new_folders",
        change.newFolders());
  }

  private static FileChange readChange(Node node) {
    return new FileChange(
        target(node),
        node.get("real_path").path(),
        node.get("before").text(),
        node.get("after").text(),
        node.get("new_folders").integer());
  }

  private static Target target(Node node) {
    return new Target(
        node.get("target").word(Target.Kind.class),
        node.get("name").text(),
        node.get("path").path(),
        node.get("header").text());
  }

  static Map<String, String> texts(Node object) {
    Map<String, String> texts = new LinkedHashMap<>();
    object.fields().forEach((key, value) -> texts.put(key, value.text()));
    return texts;
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
