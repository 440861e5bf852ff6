package io.skillopt.skills;

import io.skillopt.api.backend.BackendException;
import io.skillopt.skills.DescriptionEditor.Proposal;
import io.skillopt.skills.TriggerProbe.Outcome;
import io.skillopt.skills.TriggerProbe.Query;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import io.skillopt.support.Resources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses a description by measuring it with a model.
 *
 * <p>The queries are split before anything is written. Those for choosing shape the candidates (the
 * original, the offline extension and the model's rewrite) and pick among them. The held-out ones
 * are asked only once the choice is made, so the rates reported are not those of a best of three.
 */
final class DescriptionTuner {
  /** The choice, and the held-out outcomes of the original and of the choice. */
  record Tuned(Proposal proposal, List<Outcome> before, List<Outcome> after, int modelLabelled) {}

  private static final int WRITTEN_OF_EACH_KIND = 8;
  private static final int FEWEST_TO_SPLIT = 4;
  private static final String QUERIES =
      Resources.text(DescriptionTuner.class, "queries-prompt.txt");
  private static final String REWRITE =
      Resources.text(DescriptionTuner.class, "rewrite-prompt.txt");

  private final ModelClient model;
  private final SkillHost host;
  private final InstalledSkill skill;
  private final TriggerProbe probe;
  private final List<Query> choosing = new ArrayList<>();
  private final List<Query> heldOut = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();

  DescriptionTuner(
      ModelClient model, SkillHost host, InstalledSkill skill, List<InstalledSkill> others) {
    this.model = model;
    this.host = host;
    this.skill = skill;
    probe = new TriggerProbe(model, host, skill.name(), others);
  }

  /** Tunes the description, or throws with the reason why nothing could be measured. */
  Tuned tune(List<String> usage, List<String> nearMisses)
      throws BackendException, InterruptedException {
    divide(usage, true, usage.size() < FEWEST_TO_SPLIT ? 0 : 3);
    List<String> examples = texts(choosing, true);
    if (!heldOut.isEmpty()) {
      reasons.add(
          "Kept " + heldOut.size() + " of your examples out of the rewrite, to measure it on.");
    }
    divide(nearMisses, false, 2);
    int given = heldOut.size();
    List<String> ownNearMisses = texts(choosing, false);
    addWrittenQueries(examples);
    if (texts(heldOut, true).isEmpty()) {
      throw BackendException.failed(
          "it wrote no test queries; give at least " + FEWEST_TO_SPLIT + " examples");
    }
    Proposal chosen = choose(examples, ownNearMisses);
    List<Outcome> before = probe.run(skill.description(), heldOut);
    List<Outcome> after =
        chosen.description().equals(skill.description())
            ? before
            : probe.run(chosen.description(), heldOut);
    if (lead(before, after) > 0) {
      reasons.add("Take care: the proposal did worse than the original on the held-out queries.");
    }
    return new Tuned(chosen.with(reasons), before, after, heldOut.size() - given);
  }

  /** Holds out every nth query; none if n is 0. */
  private void divide(List<String> texts, boolean shouldTrigger, int nth) {
    for (int i = 0; i < texts.size(); i++) {
      (nth > 0 && (i + 1) % nth == 0 ? heldOut : choosing)
          .add(new Query(texts.get(i), shouldTrigger));
    }
  }

  private void addWrittenQueries(List<String> examples)
      throws BackendException, InterruptedException {
    try {
      Node written =
          model.askForObject(
              "skill_queries",
              QUERIES.formatted(skill.name(), skill.description(), bullets(examples)),
              "should");
      divide(fresh(written.get("should")), true, 2);
      divide(fresh(written.get("should_not")), false, 2);
    } catch (BackendException e) {
      if (e.isFatal() || e.isPending()) {
        throw e;
      }
      reasons.add("The model wrote no further queries (" + model.reason(e) + ").");
    }
  }

  private List<String> fresh(Node list) {
    Set<Set<String>> known =
        Stream.concat(choosing.stream(), heldOut.stream())
            .map(query -> Keywords.of(query.text()).keySet())
            .collect(Collectors.toCollection(HashSet::new));
    return ModelClient.texts(list).stream()
        .filter(text -> known.add(Keywords.of(text).keySet()))
        .limit(WRITTEN_OF_EACH_KIND)
        .toList();
  }

  /** A tie goes to a candidate that covers the examples, and then to the offline one. */
  private Proposal choose(List<String> examples, List<String> nearMisses)
      throws BackendException, InterruptedException {
    List<Outcome> original = probe.run(skill.description(), choosing);
    if (original.stream().filter(outcome -> outcome.triggered().isEmpty()).count() * 2
        > original.size()) {
      throw BackendException.failed("most calls failed or named no skill");
    }
    Proposal best = DescriptionEditor.extend(skill.description(), examples, host);
    List<Outcome> bestOutcomes =
        best.description().equals(skill.description())
            ? original
            : probe.run(best.description(), choosing);
    List<Outcome> all = new ArrayList<>(original);
    all.addAll(bestOutcomes);
    Optional<String> rewrite =
        bestOutcomes.stream().allMatch(Outcome::isRight)
            ? Optional.empty()
            : rewrite(examples, nearMisses, original);
    if (rewrite.isPresent()) {
      List<Outcome> outcomes = probe.run(rewrite.get(), choosing);
      all.addAll(outcomes);
      if (lead(outcomes, bestOutcomes) > 0) {
        best =
            new Proposal(
                rewrite.get(),
                List.of(
                    "The model's rewrite led to more right decisions than adding the examples did."));
        bestOutcomes = outcomes;
      }
    }
    if (all.stream().noneMatch(outcome -> outcome.triggered().orElse(false))) {
      throw BackendException.failed(
          "it never picked the skill under any description, so a rate would mean nothing");
    }
    if (lead(original, bestOutcomes) > 0) {
      return new Proposal(
          skill.description(),
          List.of("The original led to more right decisions than any rewrite, so it stays."));
    }
    return best;
  }

  /**
   * Only the user says what a skill is not for. A model's near misses are often requests for the
   * very job, and its rewrite would forbid them.
   */
  private Optional<String> rewrite(
      List<String> examples, List<String> nearMisses, List<Outcome> original)
      throws InterruptedException {
    List<String> wrong =
        original.stream()
            .filter(outcome -> outcome.triggered().isPresent() && !outcome.isRight())
            .map(Outcome::query)
            .filter(query -> query.shouldTrigger() || nearMisses.contains(query.text()))
            .map(Query::text)
            .toList();
    String prompt =
        REWRITE.formatted(
            skill.name(),
            skill.description(),
            bullets(examples),
            bullets(nearMisses),
            bullets(wrong),
            Math.min(host.shownChars, DescriptionEditor.MAX_CHARS));
    try {
      String written =
          Texts.oneLine(
              ReplyJson.text(
                      model.askForObject("skill_description", prompt, "description"), "description")
                  .replaceAll("[<>]", ""));
      String whole = DescriptionEditor.restore(written, skill.description());
      return Optional.of(whole)
          .filter(
              text ->
                  !written.isEmpty()
                      && text.length() <= DescriptionEditor.MAX_CHARS
                      && Keywords.missing(skill.description(), text).isEmpty());
    } catch (BackendException e) {
      reasons.add("The model wrote no rewrite (" + model.reason(e) + ").");
      return Optional.empty();
    }
  }

  /** Returns how many more queries the first got right, among those that both had answered. */
  private static int lead(List<Outcome> first, List<Outcome> second) {
    return IntStream.range(0, first.size())
        .filter(i -> first.get(i).triggered().isPresent() && second.get(i).triggered().isPresent())
        .map(i -> Boolean.compare(first.get(i).isRight(), second.get(i).isRight()))
        .sum();
  }

  private static List<String> texts(List<Query> queries, boolean shouldTrigger) {
    return queries.stream()
        .filter(query -> query.shouldTrigger() == shouldTrigger)
        .map(Query::text)
        .toList();
  }

  private static String bullets(List<String> texts) {
    return texts.isEmpty() ? "(nothing)" : "- " + String.join("\n- ", texts);
  }
}
