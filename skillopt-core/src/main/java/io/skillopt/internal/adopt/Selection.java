package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.RuleBook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which pending rules a command means.
 *
 * @param staging one night's folder, or empty for every night
 * @param legacy the managed documents only, and none of the user's own skills
 */
public record Selection(
    Optional<Path> staging,
    List<String> ids,
    List<String> skills,
    boolean allSkills,
    boolean legacy) {

  public static final Selection ALL =
      new Selection(Optional.empty(), List.of(), List.of(), false, false);

  public boolean wantsSkills() {
    return allSkills || !skills.isEmpty();
  }

  /** Returns whether the user said which rules or which documents. */
  public boolean isExplicit() {
    return wantsSkills() || legacy || !ids.isEmpty();
  }

  /** Returns the rules meant, proven or not, oldest first. */
  public List<Rule> from(PendingRules pending, Consumer<String> warn) throws IOException {
    if (Stream.of(allSkills, legacy, !skills.isEmpty()).filter(given -> given).count() > 1) {
      throw SkilloptException.refused(
          "invalid_selection", "pass only one of --skill, --all-skills and --legacy");
    }
    List<Rule> rules = new ArrayList<>(inFolder(pending, warn));
    rules.removeIf(rule -> rule.isOwnSkill() ? legacy : wantsSkills());
    if (wantsSkills() && rules.isEmpty()) {
      throw SkilloptException.refused(
          "no_staged_skills", "no proposal for a skill of your own is pending");
    }
    keepNamed(rules, skills, rule -> rule.target().name(), "skill");
    keepNamed(rules, ids, Rule::id, "rule");
    return rules;
  }

  /**
   * Keeps real, simulated and foreign rules apart: unless they are named, only those of the same
   * origin as the newest are taken, and never a simulated one while a real one waits.
   */
  public List<Rule> ofOneOrigin(PendingRules pending, List<Rule> rules) {
    if (rules.isEmpty() || !ids.isEmpty()) {
      return rules;
    }
    Rule newest =
        rules.stream()
            .filter(rule -> !rule.simulated())
            .reduce((first, last) -> last)
            .orElse(rules.get(rules.size() - 1));
    return rules.stream()
        .filter(
            rule ->
                rule.simulated() == newest.simulated()
                    && pending.isForeign(rule) == pending.isForeign(newest))
        .toList();
  }

  private List<Rule> inFolder(PendingRules pending, Consumer<String> warn) throws IOException {
    if (staging.isEmpty()) {
      Optional<SkilloptException> problem = pending.problem();
      if (problem.isPresent() && pending.rules().isEmpty()) {
        throw problem.get();
      }
      problem.ifPresent(refusal -> warn.accept(String.valueOf(refusal.getMessage())));
      return pending.rules();
    }
    Path folder = staging.get();
    pending.include(folder);
    List<String> proposed =
        pending
            .book()
            .folder(StagingArea.name(folder))
            .map(RuleBook.Folder::ruleIds)
            .orElse(List.of());
    return pending.rules().stream().filter(rule -> proposed.contains(rule.id())).toList();
  }

  private static void keepNamed(
      List<Rule> rules, List<String> names, Function<Rule, String> nameOf, String noun) {
    List<String> known = rules.stream().map(nameOf).distinct().toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw SkilloptException.refused(
            "invalid_selection",
            "no %s %s is pending; %s"
                .formatted(
                    noun,
                    name,
                    known.isEmpty() ? "there is none" : "choose from " + String.join(", ", known)));
      }
    }
    rules.removeIf(rule -> !names.isEmpty() && !names.contains(nameOf.apply(rule)));
  }

  public Selection naming(List<String> others) {
    return new Selection(staging, others, skills, allSkills, legacy);
  }
}
