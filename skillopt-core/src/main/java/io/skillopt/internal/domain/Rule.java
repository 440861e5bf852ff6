package io.skillopt.internal.domain;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A lesson's text as a patch to a file that an agent loads, and what has become of it.
 *
 * @param lesson the id of its lesson, or empty text if it was learned from a tasks file
 * @param offered when it was first offered
 * @param since when it came into its state, or as an offer was last said again
 * @param said in how many sessions the user has said it
 * @param outcome the gate's verdict; a rule that is offered although rejected was found to do harm
 * @param evidence what was said and measured, in words
 */
public record Rule(
    Patch patch,
    String lesson,
    State state,
    Instant offered,
    Instant since,
    int said,
    Trial.Outcome outcome,
    String evidence,
    Staged staged) {

  /** What has become of a rule. */
  public enum State {
    OFFERED,
    LIVE,
    REFUSED,
    /** Passed over for too long, or replaced by another rule. */
    RETIRED
  }

  /**
   * The circumstances in which a rule was last offered.
   *
   * @param folder the name of the night's staging folder
   * @param agent the source whose agent it is for; empty text means the first
   * @param realPath where the target's path led
   * @param blockHash the block it was offered against; our own adoptions keep this up to date
   * @param maxRules the cap it was offered under
   * @param sop the settings that choose the memory store, if it is also to be an SOP there
   */
  public record Staged(
      String folder,
      String agent,
      boolean simulated,
      Path realPath,
      String blockHash,
      int maxRules,
      @Nullable Map<String, String> sop) {}

  /** Returns an undated offer that comes from no lesson, and that no gate has seen. */
  public static Rule unmeasured(Patch patch, String why, Staged staged) {
    return new Rule(
        patch,
        "",
        State.OFFERED,
        Instant.EPOCH,
        Instant.EPOCH,
        0,
        Trial.Outcome.UNGATED,
        why,
        staged);
  }

  /** A rule's copies are one offer, but each of the user's own skills is asked about by itself. */
  public static List<List<Rule>> byOffer(List<Rule> rules) {
    return List.copyOf(
        rules.stream()
            .collect(
                Collectors.groupingBy(
                    rule -> rule.id() + (rule.isOwnSkill() ? rule.realPath() : ""),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  public String id() {
    return patch.id();
  }

  public Target target() {
    return patch.target();
  }

  public String folder() {
    return staged.folder();
  }

  public boolean simulated() {
    return staged.simulated();
  }

  public Path realPath() {
    return staged.realPath();
  }

  public String blockHash() {
    return staged.blockHash();
  }

  public boolean isUnproven() {
    return !outcome.isKept();
  }

  public boolean isHarmful() {
    return outcome == Trial.Outcome.REJECTED;
  }

  public boolean isOwnSkill() {
    return target().kind() == Target.Kind.OWN_SKILL;
  }

  /** Returns whether only a person may adopt it, whatever the gate found. */
  public boolean needsAPerson() {
    return isOwnSkill()
        || target().kind() == Target.Kind.PERSONAL
        || patch.op() == Patch.Op.REWRITE;
  }

  /**
   * Returns whether its lesson has been said in a way that was not known when it came into its
   * state.
   */
  public boolean isSaidAgainIn(Lesson known) {
    return known.lastSaid().isAfter(since)
        || (known.sessions() > said && known.lastSaid().isAfter(offered));
  }

  /** Returns whether the other is this rule for the same file, in whatever state. */
  public boolean isSameAs(Rule other) {
    return id().equals(other.id()) && realPath().equals(other.realPath());
  }

  /** Returns it in another state. A rule from before dates were kept counts as offered now. */
  public Rule in(State other, Instant time) {
    return new Rule(
        patch,
        lesson,
        other,
        offered.equals(Instant.EPOCH) ? time : offered,
        time,
        said,
        outcome,
        evidence,
        staged);
  }

  /** Returns it as another patch, against a file as that is now. */
  public Rule as(Patch other, Path file, String block) {
    return new Rule(
        other,
        lesson,
        state,
        offered,
        since,
        said,
        outcome,
        evidence,
        new Staged(
            folder(), staged.agent(), simulated(), file, block, staged.maxRules(), staged.sop()));
  }

  /** Returns it without the gate's verdict, which was of other words or another place. */
  public Rule unproven(String why) {
    return new Rule(
        patch,
        lesson,
        state,
        offered,
        since,
        said,
        Trial.Outcome.UNDECIDED,
        why,
        new Staged(
            folder(),
            staged.agent(),
            simulated(),
            realPath(),
            blockHash(),
            staged.maxRules(),
            null));
  }

  /** Returns it as it stands once skillopt itself has changed a file's block. */
  public Rule following(Path file, String hashBefore, String hashAfter) {
    return realPath().equals(file) && blockHash().equals(hashBefore)
        ? as(patch, file, hashAfter)
        : this;
  }
}
