package io.skillopt.skills;

import io.skillopt.api.backend.BackendException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

  private static final Pattern NONE = Prose.pattern("\\b(?:none|no skill)\\b|没有|无");

  /** Unless the replies are listed, a small model makes up a name, or says none to everything. */
  private static final String PROMPT =
      """
      You are an agent with these skills:
      %s

      The user's request is: "%s"

      Which skill would you load for it, if any? Reply with only one of these words: %s, none
      """;

  private final Model model;
  private final SkillHost host;
  private final String name;
  private final List<InstalledSkill> others;

  TriggerProbe(Model model, SkillHost host, String name, List<InstalledSkill> others) {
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
    ExecutorService pool = Executors.newFixedThreadPool(model.concurrency());
    try {
      // All are asked before a failure counts, so that a person can answer them in one round.
      List<Future<Outcome>> running =
          pool.invokeAll(
              queries.stream()
                  .<Callable<Outcome>>map(query -> () -> ask(catalogue, query))
                  .toList());
      List<Outcome> outcomes = new ArrayList<>();
      for (Future<Outcome> each : running) {
        outcomes.add(each.get());
      }
      return outcomes;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof BackendException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  private Outcome ask(String catalogue, Query query) throws BackendException, InterruptedException {
    String prompt = PROMPT.formatted(catalogue, query.text(), names(", "));
    try {
      return new Outcome(query, choice(model.ask("skill_trigger", prompt, 0)));
    } catch (BackendException e) {
      if (e.isFatal() || e.isPending()) {
        throw e;
      }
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
        Prose.pattern("(?<![a-z0-9-])(" + names("|") + ")(?![a-z0-9-])|" + NONE.pattern())
            .matcher(reply);
    return first.find() ? Optional.of(name.equalsIgnoreCase(first.group(1))) : Optional.empty();
  }
}
