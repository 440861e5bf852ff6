package io.skillopt.internal.documents;

import io.skillopt.support.text.TermSet;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds where the agent's documents already say what a new rule says. An opposite is never a
 * duplicate.
 */
public final class Duplicates {
  private static final double SAME_RULE = 0.85;

  private Duplicates() {}

  public static Optional<Document> find(String rule, Stream<Document> documents) {
    TermSet terms = TermSet.of(rule);
    return documents
        .filter(
            document ->
                Stream.concat(document.rules().stream(), document.handWrittenItems().stream())
                    .anyMatch(
                        item ->
                            Wording.isSame(item, rule)
                                || (TermSet.of(item).jaccard(terms) >= SAME_RULE
                                    && agree(item, rule))))
        .findFirst();
  }

  /** Texts of the same words disagree if one negates more, or has another order or flag. */
  private static boolean agree(String one, String other) {
    List<String> first = new ArrayList<>(Terms.of(one));
    List<String> second = new ArrayList<>(Terms.of(other));
    first.retainAll(second);
    second.retainAll(first);
    return first.equals(second)
        && Wording.negations(one) == Wording.negations(other)
        && Wording.hasSameSymbols(one, other);
  }
}
