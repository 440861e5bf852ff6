package io.skillopt.skills;

import io.skillopt.api.backend.BackendException;
import io.skillopt.support.Parallel;
import io.skillopt.support.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures a description: shows a model the catalogue as the host would, and sees which skill it
 * picks for each query. A failed call or an unreadable reply is an error, and is in no rate.
 */
final class TriggerProbe {
  record Query(String text, boolean shouldTrigger) {}

  /** What came of one query: whether the skill was picked, or empty after an error. */
  record Outcome(Query query, Optional<Boolean> triggered) {
    boolean isRight() {
      return triggered.equals(Optional.of(query.shouldTrigger()));
    }
  }

  private static final Pattern NONE = Texts.pattern("\\b(?:none|no skill)\\b|没有|无");

  /** Unless the replies are listed, a small model makes up a name, or says none to everything. */
  private static final String PROMPT = Resources.text(TriggerProbe.class, "trigger-prompt.txt");

  private final ModelClient model;
  private final SkillHost host;
  private final String name;
  private final List<InstalledSkill> others;

  TriggerProbe(ModelClient model, SkillHost host, String name, List<InstalledSkill> others) {
    this.model = model;
    this.host = host;
    this.name = name;
    this.others = others;
  }

  /** Returns an outcome for each query, in order; throws only if every call would fail. */
  List<Outcome> run(String description, List<Query> queries)
      throws BackendException, InterruptedException {
    String catalogue =
        Stream.concat(others.stream(), Stream.of(new InstalledSkill(name, description)))
            .sorted(Comparator.comparing(InstalledSkill::name))
            .map(skill -> "- " + skill.name() + ": " + host.shown(skill.description()))
            .collect(Collectors.joining("\n"));
    // All are asked before a failure counts, so that a person can answer them in one round.
    Queue<BackendException> failures = new ConcurrentLinkedQueue<>();
    List<Outcome> outcomes =
        Parallel.map(
            work -> new Thread(work).start(),
            model.concurrency(),
            queries,
            query -> ask(catalogue, query, failures));
    for (BackendException failure : failures) {
      if (failure.isFatal() || failure.isPending()) {
        throw failure;
      }
    }
    return outcomes;
  }

  private Outcome ask(String catalogue, Query query, Queue<BackendException> failures)
      throws InterruptedException {
    String prompt = PROMPT.formatted(catalogue, query.text(), names(", "));
    try {
      return new Outcome(query, choice(model.ask("skill_trigger", prompt, 0)));
    } catch (BackendException e) {
      failures.add(e);
      return new Outcome(query, Optional.empty());
    }
  }

  private String names(String separator) {
    return Stream.concat(Stream.of(name), others.stream().map(InstalledSkill::name))
        .sorted()
        .collect(Collectors.joining(separator));
  }

  /** Reads a reply by whichever comes first in it: a skill's name, or "none". */
  private Optional<Boolean> choice(String reply) {
    Matcher first =
        Texts.pattern("(?<![a-z0-9-])(" + names("|") + ")(?![a-z0-9-])|" + NONE.pattern())
            .matcher(reply);
    return first.find() ? Optional.of(name.equalsIgnoreCase(first.group(1))) : Optional.empty();
  }
}
