package io.skillopt.internal.domain;

import io.skillopt.support.Hashes;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A change to one rule, or to one hand-written item, of one document.
 *
 * @param id what users see; it comes from the first wording and outlives later ones
 * @param content the new text; empty for a deletion
 * @param anchor the text to replace or delete; empty for an addition
 * @param triggers when a skill with this rule should be loaded, for its description; may be empty
 */
public record Patch(
    String id,
    Target target,
    Op op,
    String content,
    String anchor,
    String rationale,
    String triggers) {

  /** What the patch does. All but the last work on the managed block. */
  public enum Op {
    ADD,
    REPLACE,
    DELETE,
    /** Replaces a hand-written item, or removes it if there is no content. */
    REWRITE
  }

  public Patch(
      Target target, Op op, String content, String anchor, String rationale, String triggers) {
    this(textId(op, content, anchor), target, op, content, anchor, rationale, triggers);
  }

  public static Patch add(Target target, String content, String rationale) {
    return new Patch(target, Op.ADD, content, "", rationale, "");
  }

  /** Returns the id of a rule's text, which ignores letter case and spacing. */
  public static String ruleId(String rule) {
    String plain = rule.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    return "r" + Hashes.sha256(plain).substring(0, 7);
  }

  /** Returns the id of its present wording. A trial is of a wording, never of a rule's id. */
  public String textId() {
    return textId(op, content, anchor);
  }

  private static String textId(Op op, String content, String anchor) {
    return ruleId(
        op == Op.DELETE || (op == Op.REWRITE && content.isEmpty()) ? "delete " + anchor : content);
  }

  /** Returns whether it only takes text away. */
  public boolean removes() {
    return op == Op.DELETE || (op == Op.REWRITE && content.isEmpty());
  }

  public Patch withId(String other) {
    return new Patch(other, target, op, content, anchor, rationale, triggers);
  }

  public Patch saying(String other) {
    return new Patch(id, target, op, other, anchor, rationale, triggers);
  }

  /** Returns a patch that puts the same words somewhere else. */
  public Patch at(Target otherTarget, Op otherOp, String otherAnchor) {
    return new Patch(id, otherTarget, otherOp, content, otherAnchor, rationale, triggers);
  }

  /** Written out for the same reason as {@link Target#equals}. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Patch that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<Object> parts() {
    return List.of(id, target, op, content, anchor, rationale, triggers);
  }
}
