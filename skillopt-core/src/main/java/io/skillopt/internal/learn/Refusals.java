package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.RuleBook;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the user has said no to.
 *
 * @param includes tests a rule's id
 * @param patches those that they rejected outright, to show reflection
 */
public record Refusals(Predicate<String> includes, List<Patch> patches) {
  public static Refusals none() {
    return new Refusals(id -> false, List.of());
  }

  /** Taking an adopted rule out of its file, by a rollback or by hand, is a refusal too. */
  public static Refusals in(RuleBook rules, Documents live) {
    Predicate<Rule> gone =
        rule ->
            rule.state() == Rule.State.LIVE && !live.of(rule.target()).says(rule.patch().content());
    return new Refusals(
        id ->
            rules.is(Rule.State.REFUSED, id)
                || rules.isRolledBack(id)
                || rules.find(id).filter(gone).isPresent(),
        rules.in(Rule.State.REFUSED).stream().map(Rule::patch).toList());
  }
}
