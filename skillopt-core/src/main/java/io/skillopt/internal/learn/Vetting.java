package io.skillopt.internal.learn;

import io.skillopt.api.Context;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.text.Similarity;
import io.skillopt.internal.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps rules few: turns away edits that are unsafe, known, turned down or over the budget. */
final class Vetting {
  private static final double SAME_RULE = 0.85;
  private static final int SHORTEST_RECITAL = 30;

  private final Context context;
  private final Predicate<String> refused;
  private final List<Edit> rejected;

  /** Tonight's edits that are staged or may yet be, and those among them that are new. */
  private final List<Edit> standing = new ArrayList<>();

  private final List<Edit> spent = new ArrayList<>();
  private boolean overBudget;

  Vetting(Context context, Predicate<String> refused, List<Edit> rejected) {
    this.context = context;
    this.refused = refused;
    this.rejected = rejected;
  }

  /** Returns whether an earlier night's edit can still be made and is still wanted. */
  boolean isOpen(Edit edit, Documents live) {
    return live.editable().contains(edit.target())
        && !refused.test(edit.id())
        && live.of(edit.target()).objection(edit, context.get(Keys.MAX_RULES)).isEmpty();
  }

  boolean hasBudget(Documents live) {
    return live.editable().stream().anyMatch(target -> room(target, List.of()) > 0);
  }

  /** Returns whether an edit was turned away tonight only for want of budget. */
  boolean isSpent() {
    return overBudget;
  }

  void stands(List<Edit> edits, boolean isNew) {
    standing.addAll(edits);
    if (isNew) {
      spent.addAll(edits);
    }
  }

  /** Returns the edits that may go on, and notes why each other may not. */
  List<Edit> vet(List<Edit> proposed, Study study, Documents live, Findings findings) {
    List<Edit> passed = new ArrayList<>();
    for (Edit edit : proposed) {
      if (standing.stream()
          .anyMatch(
              other -> other.id().equals(edit.id()) && other.target().equals(edit.target()))) {
        continue; // Another study has staged it tonight.
      }
      Documents soFar = live.with(standing).with(passed);
      objection(edit, study, soFar, passed)
          .ifPresentOrElse(
              reason -> findings.drop(edit, reason),
              () -> passed.add(withoutRecitedTriggers(edit, study)));
    }
    return passed;
  }

  private Optional<String> objection(Edit edit, Study study, Documents soFar, List<Edit> passed) {
    if (refused.test(edit.id())) {
      return Optional.of("refused: you turned this rule down or took it out");
    }
    if (rejected.stream().anyMatch(other -> other.id().equals(edit.id()))) {
      return Optional.of("rejected before: it did harm, or no good in a fair trial");
    }
    Optional<String> unfit = soFar.of(edit.target()).objection(edit, context.get(Keys.MAX_RULES));
    if (unfit.isPresent()) {
      return unfit;
    }
    if (edit.op() == Edit.Op.ADD
        && Stream.of(soFar.memory(), soFar.of(edit.target()))
            .flatMap(document -> document.rules().stream())
            .anyMatch(rule -> Similarity.of(rule, edit.content()) >= SAME_RULE)) {
      return Optional.of("duplicate: a learned rule says nearly the same");
    }
    if (requests(study).anyMatch(edit.content()::contains)) {
      return Optional.of("too narrow: it recites one request");
    }
    if (room(edit.target(), passed) > 0) {
      return Optional.empty();
    }
    overBudget = true;
    return Optional.of("over the budget: edit_budget is " + context.get(Keys.EDIT_BUDGET));
  }

  /** Triggers become a skill's description, where one past request would match no later one. */
  private static Edit withoutRecitedTriggers(Edit edit, Study study) {
    return requests(study).map(Terms::letters).anyMatch(Terms.letters(edit.triggers())::contains)
        ? new Edit(edit.target(), edit.op(), edit.content(), edit.anchor(), edit.rationale(), "")
        : edit;
  }

  /** Returns the training requests that no edit has a reason to repeat. */
  private static Stream<String> requests(Study study) {
    return study.train().stream()
        .map(Task::intent)
        .filter(intent -> intent.length() >= SHORTEST_RECITAL && !study.lesson().contains(intent));
  }

  private long room(Target target, List<Edit> passed) {
    return context.get(Keys.EDIT_BUDGET)
        - Stream.concat(spent.stream(), passed.stream())
            .filter(edit -> edit.target().equals(target))
            .count();
  }
}
