package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.stage.Ledger;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import io.skillopt.internal.stage.StagingArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which pending rules a command means.
 *
 * @param staging one night's folder, or empty text for every night
 * @param legacy the managed documents only, and none of the user's own skills
 */
record Selection(
    String staging, List<String> ids, List<String> skills, boolean allSkills, boolean legacy) {

  static Selection of(Arguments arguments) {
    return new Selection(
        arguments.text("staging"),
        arguments.list("rule").stream()
            .flatMap(ids -> Stream.of(ids.split("[,\\s]+")))
            .filter(id -> !id.isEmpty())
            .map(id -> id.toLowerCase(Locale.ROOT))
            .toList(),
        arguments.list("skill"),
        arguments.flag("allSkills"),
        arguments.flag("legacy"));
  }

  boolean wantsSkills() {
    return allSkills || !skills.isEmpty();
  }

  /** Returns whether the user said which rules or which documents. */
  boolean isExplicit() {
    return wantsSkills() || legacy || !ids.isEmpty();
  }

  /** Returns the folder that was named, or else the latest. */
  Optional<Path> folder(Host host) throws IOException {
    StagingArea area = StagingArea.of(host);
    return staging.isEmpty() ? area.latest() : Optional.of(area.find(host, staging));
  }

  /** Returns the rules meant, proven or not, oldest first. */
  List<Proposal> from(Host host, Pending pending) throws IOException {
    if (Stream.of(allSkills, legacy, !skills.isEmpty()).filter(given -> given).count() > 1) {
      throw SkilloptException.refused(
          "invalid_selection", "pass only one of --skill, --all-skills and --legacy");
    }
    List<Proposal> rules = new ArrayList<>(inFolder(host, pending));
    rules.removeIf(rule -> rule.isOwnSkill() ? legacy : wantsSkills());
    if (wantsSkills() && rules.isEmpty()) {
      throw SkilloptException.refused(
          "no_staged_skills", "no proposal for a skill of your own is pending");
    }
    keepNamed(rules, skills, rule -> rule.target().name(), "skill");
    keepNamed(rules, ids, Proposal::id, "rule");
    return rules;
  }

  /**
   * Keeps real, simulated and foreign rules apart: unless they are named, only those of the same
   * origin as the newest are taken.
   */
  List<Proposal> ofOneOrigin(Pending pending, List<Proposal> rules) {
    if (rules.isEmpty() || !ids.isEmpty()) {
      return rules;
    }
    Proposal newest = rules.get(rules.size() - 1);
    return rules.stream()
        .filter(
            rule ->
                rule.simulated() == newest.simulated()
                    && pending.isForeign(rule) == pending.isForeign(newest))
        .toList();
  }

  private List<Proposal> inFolder(Host host, Pending pending) throws IOException {
    if (staging.isEmpty()) {
      Optional<SkilloptException> problem = pending.problem();
      if (problem.isPresent() && pending.rules().isEmpty()) {
        throw problem.get();
      }
      problem.ifPresent(refusal -> host.warn(String.valueOf(refusal.getMessage())));
      return pending.rules();
    }
    Path folder = StagingArea.of(host).find(host, staging);
    pending.include(folder);
    List<String> proposed =
        pending
            .ledger()
            .folder(StagingArea.name(folder))
            .map(Ledger.Folder::ruleIds)
            .orElse(List.of());
    return pending.rules().stream().filter(rule -> proposed.contains(rule.id())).toList();
  }

  private static void keepNamed(
      List<Proposal> rules, List<String> names, Function<Proposal, String> nameOf, String noun) {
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
}
