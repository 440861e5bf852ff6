package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.adopt.Adoption;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.peer.Receipts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out the user's decisions on a project's rules. */
public final class Decisions {
  /**
   * What {@link #adopt} did.
   *
   * @param decision empty if there was nothing to take
   * @param left the rules that still wait
   */
  public record Adopted(Optional<Decision> decision, PendingRules left) {}

  private final Host host;
  private final Rules project;

  public Decisions(Host host) {
    this.host = host;
    project = new Rules(host);
  }

  /**
   * Makes pending rules live, all or none: those named, or else the proven ones.
   *
   * @param unproven whether to take those too that the gate has not proved, unless it found harm
   * @param force whether to go on although a managed block was edited by hand
   */
  public Adopted adopt(Selection selection, boolean unproven, boolean force) throws IOException {
    return project.locked(
        pending -> {
          Optional<Path> folder =
              selection.staging().isPresent() ? selection.staging() : pending.area().latest();
          if (folder.isEmpty() && pending.rules().isEmpty()) {
            throw SkilloptException.failed(
                "no_staging",
                "nothing to adopt: no night has been staged here; run `skillopt run` first");
          }
          List<Rule> meant = selection.from(pending, host::warn);
          List<Rule> rules =
              selection.ofOneOrigin(
                  pending,
                  meant.stream()
                      .filter(
                          rule ->
                              !rule.isUnproven()
                                  || !selection.ids().isEmpty()
                                  || (unproven && !rule.isHarmful()))
                      .toList());
          if (meant.isEmpty()
              && folder.isPresent()
              && new Receipts(pending.area()).exist(folder.get())) {
            throw SkilloptException.refused(
                "adoption_refused", "this night was already adopted; `skillopt history` lists it");
          }
          List<String> ownSkills =
              rules.stream()
                  .filter(Rule::isOwnSkill)
                  .map(rule -> rule.target().name())
                  .distinct()
                  .toList();
          if (!selection.isExplicit() && !ownSkills.isEmpty()) {
            throw SkilloptException.refused(
                "selection_required",
                "some rules are for your own skills (%s); pass --skill NAME or --all-skills for those, or --legacy for the rest"
                    .formatted(String.join(", ", ownSkills)));
          }
          Adoption adoption = project.adoption(pending);
          List<Rule> taken = selection.ids().isEmpty() ? adoption.fitting(rules) : rules;
          return new Adopted(
              rules.isEmpty()
                  ? Optional.empty()
                  : Optional.of(adoption.adopt(taken, Decision.Action.ADOPT, force)),
              pending);
        });
  }

  /** Adopts one offer after {@link OfferEditor#changed(List, Optional, Optional)}. */
  public Adopted adoptChanged(Selection selection, Optional<String> text, Optional<String> place)
      throws IOException {
    if (selection.ids().size() != 1) {
      throw SkilloptException.refused(
          "invalid_selection", "--text and --to change one rule; name it with --rule");
    }
    List<Rule> changed =
        new OfferEditor(host).changed(selection.from(project.pending(), host::warn), text, place);
    return new Adopted(decide(changed, List.of()).stream().findFirst(), project.read());
  }

  /**
   * Carries out a review: one adoption, which a rollback undoes, and then the refusals.
   *
   * @param taken pending rules, each as it is or after {@link OfferEditor#changed}
   */
  public List<Decision> decide(List<Rule> taken, List<Rule> refused) throws IOException {
    return project.locked(
        pending -> {
          for (Rule rule : Stream.concat(taken.stream(), refused.stream()).toList()) {
            if (!pending.book().is(Rule.State.OFFERED, rule.id())) {
              throw SkilloptException.refused(
                  "adoption_refused",
                  rule.id() + " is no longer pending, so nothing was changed; review again");
            }
          }
          List<Decision> decisions = new ArrayList<>();
          // The user has just seen each diff against the file as it is, so an edited block is no
          // conflict.
          if (!taken.isEmpty()) {
            decisions.add(project.adoption(pending).adopt(taken, Decision.Action.ADOPT, true));
          }
          if (!refused.isEmpty()) {
            decisions.add(project.adoption(pending).reject(refused));
          }
          return decisions;
        });
  }

  /** Refuses the pending rules meant, and takes out of their files the live ones that are named. */
  public List<Decision> reject(Selection selection) throws IOException {
    return project.locked(
        pending -> {
          List<String> notPending =
              selection.ids().stream()
                  .filter(id -> !pending.book().is(Rule.State.OFFERED, id))
                  .toList();
          List<Rule> removals =
              notPending.isEmpty()
                  ? List.of()
                  : project.live(pending.book()).stream()
                      .filter(patch -> notPending.contains(patch.id()))
                      .map(this::removal)
                      .toList();
          List<String> rest =
              selection.ids().stream()
                  .filter(id -> removals.stream().noneMatch(rule -> rule.id().equals(id)))
                  .toList();
          List<Rule> rules =
              rest.isEmpty() && !removals.isEmpty()
                  ? List.of()
                  : selection.naming(rest).from(pending, host::warn);
          if (rules.isEmpty() && removals.isEmpty()) {
            throw SkilloptException.failed("no_staging", "nothing to reject: no rule is pending");
          }
          List<Decision> decisions = new ArrayList<>();
          if (!removals.isEmpty()) {
            decisions.add(project.adoption(pending).adopt(removals, Decision.Action.REMOVE, false));
          }
          if (!rules.isEmpty()) {
            decisions.add(project.adoption(pending).reject(rules));
          }
          return decisions;
        });
  }

  /** Undoes the last adoption that is in force. */
  public Decision rollback(boolean force) throws IOException {
    return project.locked(pending -> project.adoption(pending).rollback(force));
  }

  /** A learned rule is deleted, and a rewritten line gets its own words back. */
  private Rule removal(Patch live) {
    Target target = live.target();
    Patch patch =
        live.op() == Patch.Op.REWRITE
            ? new Patch(
                live.id(),
                target,
                Patch.Op.REWRITE,
                /* content= */ live.anchor(),
                /* anchor= */ live.content(),
                "",
                "")
            : new Patch(live.id(), target, Patch.Op.DELETE, "", live.content(), "", "");
    Rule.Staged staged =
        new Rule.Staged(
            "",
            "",
            false,
            Links.realPath(target.path()),
            Document.read(target).blockHash(),
            0,
            null);
    return Rule.unmeasured(patch, "you rejected it", staged)
        .in(Rule.State.OFFERED, host.workspace().now());
  }
}
