package io.skillopt.internal.domain;

import java.time.Instant;
import java.util.List;

/**
 * One thing that the user decided.
 *
 * @param number counts from 1
 * @param undoes for a rollback, the number of its adoption; else 0
 */
public record Decision(
    int number, Instant time, Action action, int undoes, List<Rule> rules, List<FileChange> files) {

  /** What was done to the rules. */
  public enum Action {
    ADOPT,
    AUTO_ADOPT,
    REJECT,
    /** A live rule was rejected, and taken out of its file. */
    REMOVE,
    ROLLBACK,
    /** All of its rules went with a forgotten session. It keeps the others' numbers true. */
    FORGOTTEN
  }

  /** Returns whether it wrote live files in a way that a rollback undoes. */
  public boolean isAdoption() {
    return action == Action.ADOPT || action == Action.AUTO_ADOPT || action == Action.REMOVE;
  }

  public boolean concerns(String ruleId) {
    return rules.stream().anyMatch(rule -> rule.id().equals(ruleId));
  }
}
