package io.skillopt.internal.stage;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the user decided.
 *
 * @param number counts from 1
 * @param undoes for a rollback, the number of its adoption; else 0
 */
public record Event(
    int number,
    Instant time,
    Action action,
    int undoes,
    List<Proposal> rules,
    List<FileChange> files) {

  /** What was done to the rules. */
  public enum Action {
    ADOPT,
    AUTO_ADOPT,
    REJECT,
    ROLLBACK
  }

  public boolean isAdoption() {
    return action == Action.ADOPT || action == Action.AUTO_ADOPT;
  }

  public boolean concerns(String ruleId) {
    return rules.stream().anyMatch(rule -> rule.id().equals(ruleId));
  }

  public Map<String, @Nullable Object> json() {
    return Json.object(
        "number", number,
        "time", time,
        "action", action,
        "undoes", undoes,
        "rules", rules.stream().map(Proposal::json).toList(),
        "files", files.stream().map(FileChange::json).toList());
  }

  public static Event read(Node node) {
    return new Event(
        node.get("number").number().intValue(),
        Instant.parse(node.get("time").text()),
        node.get("action").word(Action.class),
        node.get("undoes").number().intValue(),
        node.get("rules").items(Proposal::read),
        node.get("files").items(FileChange::read));
  }
}
