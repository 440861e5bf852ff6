package io.skillopt.internal.stage;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One edit that waits for the user.
 *
 * @param evidence the gate's verdict, in words
 * @param folder the name of the staging folder that last proposed it
 * @param realPath where the target's path led when it was staged
 * @param blockHash the block it was measured against; our own adoptions keep this up to date
 * @param maxRules the cap it was staged under
 * @param sop the settings that choose the memory store, if it is also to be an SOP there
 */
public record Proposal(
    Edit edit,
    Trial.Outcome outcome,
    String evidence,
    String studyId,
    String folder,
    boolean simulated,
    Path realPath,
    String blockHash,
    int maxRules,
    @Nullable Map<String, String> sop) {

  public String id() {
    return edit.id();
  }

  public Target target() {
    return edit.target();
  }

  public boolean isUnproven() {
    return outcome == Trial.Outcome.UNDECIDED;
  }

  public boolean isOwnSkill() {
    return target().kind() == Target.Kind.OWN_SKILL;
  }

  /** Returns this proposal as it stands once skillopt itself has changed a file's block. */
  public Proposal following(Path file, String hashBefore, String hashAfter) {
    return realPath.equals(file) && blockHash.equals(hashBefore)
        ? new Proposal(
            edit, outcome, evidence, studyId, folder, simulated, realPath, hashAfter, maxRules, sop)
        : this;
  }

  /** Returns what {@code --json} shows of it. */
  public Map<String, @Nullable Object> summary() {
    return Json.object(
        "id", id(),
        "target", word(target().kind()),
        "name", target().name(),
        "path", target().path().toString(),
        "op", word(edit.op()),
        "content", edit.content(),
        "anchor", edit.anchor(),
        "rationale", edit.rationale(),
        "triggers", edit.triggers(),
        "outcome", word(outcome),
        "evidence", evidence,
        "staging", folder,
        "simulated", simulated);
  }

  Map<String, @Nullable Object> json() {
    Map<String, @Nullable Object> json = summary();
    json.putAll(
        Json.object(
            "study",
            studyId,
            "real_path",
            realPath,
            "block",
            blockHash,
            "max_rules",
            maxRules,
            "sop",
            sop));
    return json;
  }

  static Proposal read(Node node) {
    Target target =
        new Target(
            node.get("target").word(Target.Kind.class),
            node.get("name").text(),
            Path.of(node.get("path").text()));
    return new Proposal(
        new Edit(
            target,
            node.get("op").word(Edit.Op.class),
            node.get("content").text(),
            node.get("anchor").text(),
            node.get("rationale").text(),
            node.get("triggers").text()),
        node.get("outcome").word(Trial.Outcome.class),
        node.get("evidence").text(),
        node.get("study").text(),
        node.get("staging").text(),
        node.get("simulated").flag(),
        Path.of(node.get("real_path").text()),
        node.get("block").text(),
        node.get("max_rules").number().intValue(),
        node.get("sop").isPresent() ? Ledger.texts(node.get("sop")) : null);
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
