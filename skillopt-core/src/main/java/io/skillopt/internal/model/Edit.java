package io.skillopt.internal.model;

import io.skillopt.internal.io.Hashes;
import java.util.Locale;

/**
 * A change to one rule in a managed block.
 *
 * @param content the new rule; empty for a deletion
 * @param anchor text of the rule to replace or delete; empty for an addition
 * @param triggers when a skill with this rule should be loaded, for its description; may be empty
 */
public record Edit(
    Target target, Op op, String content, String anchor, String rationale, String triggers) {
  /** What the edit does. */
  public enum Op {
    ADD,
    REPLACE,
    DELETE
  }

  public static Edit add(Target target, String content, String rationale) {
    return new Edit(target, Op.ADD, content, "", rationale, "");
  }

  /** Returns the id users see. A live rule has the id of the edit that wrote it. */
  public String id() {
    return ruleId(op == Op.DELETE ? "delete " + anchor : content);
  }

  /** Returns a rule's id, which ignores letter case and spacing. */
  public static String ruleId(String rule) {
    String plain = rule.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    return "r" + Hashes.sha256(plain).substring(0, 7);
  }
}
