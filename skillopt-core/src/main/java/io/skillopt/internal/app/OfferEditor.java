package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Changes an offer's words or its place before it is adopted. It writes nothing. */
public final class OfferEditor {
  private final Wiring wiring;
  private final Redactor redactor;

  public OfferEditor(Host host) {
    wiring = host.wiring();
    redactor = host.workspace().redactor();
  }

  /**
   * Returns an offer in the user's own words, or for another file. What the gate found no longer
   * holds of it.
   *
   * @throws SkilloptException if it could not be adopted so
   */
  private Rule changed(Rule rule, String text, Target target) {
    if (rule.patch().removes()) {
      throw SkilloptException.refused(
          "adoption_refused",
          rule.id() + " only removes text, so it has no wording or place to change");
    }
    Patch reworded = rule.patch().saying(RuleText.oneLine(text));
    if (!redactor.find(text).isEmpty() || !redactor.find(reworded.content()).isEmpty()) {
      throw SkilloptException.refused(
          "adoption_refused",
          "that wording holds what looks like a secret; say where the secret is kept instead");
    }
    Patch patch =
        target.path().equals(rule.target().path())
            ? reworded
            : reworded.at(target, Patch.Op.ADD, "");
    Rule changed =
        patch.equals(rule.patch())
            ? rule
            : rule.as(patch, Links.realPath(target.path()), Document.read(target).blockHash())
                .unproven("changed by you, so not tried by the gate");
    check(changed, List.of());
    return changed;
  }

  /**
   * Returns an offer in the user's own words, in each of its files or else in another place.
   *
   * @param text empty to keep the words
   * @param place project, personal, skill, or a folder of the project; empty to keep the files
   * @throws SkilloptException if it could not be adopted so
   */
  public List<Rule> changed(List<Rule> copies, Optional<String> text, Optional<String> place) {
    return copies.stream()
        .filter(rule -> rule.isOwnSkill() == copies.get(0).isOwnSkill())
        .limit(place.isPresent() ? 1 : copies.size())
        .map(
            rule ->
                changed(
                    rule,
                    text.orElse(rule.patch().content()),
                    place.map(name -> place(rule, name)).orElse(rule.target())))
        .toList();
  }

  /**
   * Checks that a rule could be adopted after some others.
   *
   * @throws SkilloptException naming what stands in the way
   */
  public void check(Rule rule, List<Rule> others) {
    Document document = withAdopted(rule.target(), others);
    Optional<String> objection =
        document
            .objection(
                rule.patch(), Math.max(rule.staged().maxRules(), wiring.adoption().maxRules()))
            .or(
                () ->
                    rule.patch().removes()
                        ? Optional.empty()
                        : wiring
                            .targets(rule.staged().agent())
                            .objection(document.apply(List.of(rule.patch()))));
    if (objection.isPresent()) {
      throw SkilloptException.refused("adoption_refused", objection.get());
    }
  }

  /** Returns a file as it would be with some rules adopted. */
  public Document withAdopted(Target target, List<Rule> rules) {
    Path file = Links.realPath(target.path());
    return Document.read(target)
        .apply(
            rules.stream().filter(rule -> rule.realPath().equals(file)).map(Rule::patch).toList());
  }

  /**
   * Returns a place that the user names for a rule: project, personal, skill, or a folder of the
   * project.
   */
  private Target place(Rule rule, String name) {
    Targets targets = wiring.targets(rule.staged().agent());
    Optional<Target> place =
        switch (name.strip().toLowerCase(Locale.ROOT)) {
          case "project" -> Optional.of(targets.instructionFile());
          case "personal" -> targets.personalFile();
          case "skill" -> targets.skill();
          default -> targets.folderFile(name.strip());
        };
    return place.orElseThrow(
        () ->
            SkilloptException.refused(
                "invalid_selection",
                "this agent has no place for \""
                    + RuleText.visible(name)
                    + "\"; name project, personal, skill, or a folder of the project"));
  }
}
