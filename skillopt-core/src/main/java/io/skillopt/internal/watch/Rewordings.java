package io.skillopt.internal.watch;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.RuleBook;
import java.util.List;

/** Lets a sharper wording keep the check, the counts and the enforcement of the one it replaced. */
public final class Rewordings {
  private Rewordings() {}

  /** Returns the adopted replacements that the book has not been told of, oldest first. */
  public static List<Rule> unfiled(RuleBook rules, CheckBook checks) {
    return rules.adoptions().stream()
        .flatMap(decision -> decision.rules().stream())
        .filter(rule -> !rule.patch().anchor().isEmpty() && !rule.patch().removes())
        .filter(rule -> !checks.isFiled(rule.id()))
        .toList();
  }

  /** Decides once for each, since its lesson may later come to be about another line. */
  public static void file(RuleBook rules, CheckBook checks, List<Lesson> lessons) {
    for (Rule rule : unfiled(rules, checks)) {
      String former = rules.idOf(rule.patch().anchor());
      boolean ownLesson =
          !rule.lesson().isEmpty()
              && rules.find(former).filter(it -> it.lesson().equals(rule.lesson())).isPresent();
      boolean saysTheSame =
          lessons.stream()
              .filter(lesson -> lesson.id().equals(rule.lesson()) && lesson.replaces().isEmpty())
              .flatMap(lesson -> lesson.line().stream())
              .anyMatch(line -> !line.contradicted());
      checks.file(rule.id(), ownLesson || saysTheSame ? former : rule.id());
    }
  }
}
