package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Contradictions;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Duplicates;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps rules few: turns away edits that are unsafe, known, turned down or over the budget. */
final class Vetting {

  private static final int SHORTEST_RECITAL = 30;

  private final LearningOptions options;
  private final Predicate<String> refused;
  private final Function<Document, Optional<String>> unread;
  private final List<Patch> rejected;

  /** Tonight's edits that are staged or may yet be, and those among them that are new. */
  private final List<Patch> standing = new ArrayList<>();

  private final List<Patch> spent = new ArrayList<>();
  private boolean overBudget;

  Vetting(
      LearningOptions options,
      Predicate<String> refused,
      Function<Document, Optional<String>> unread,
      List<Patch> rejected) {
    this.unread = unread;
    this.options = options;
    this.refused = refused;
    this.rejected = rejected;
  }

  /** Returns whether an earlier night's edit can still be made and is still wanted. */
  boolean isOpen(Patch patch, Documents live) {
    return live.editable().contains(patch.target())
        && !refused.test(patch.id())
        && live.of(patch.target()).objection(patch, options.maxRules()).isEmpty();
  }

  boolean hasBudget(Documents live) {
    return live.editable().stream().anyMatch(this::hasRoomFor);
  }

  boolean hasRoomFor(Target target) {
    return room(target, List.of()) > 0;
  }

  /** Returns whether an edit was turned away tonight only for want of budget. */
  boolean isSpent() {
    return overBudget;
  }

  void stands(List<Patch> patches, boolean isNew) {
    standing.addAll(patches);
    if (isNew) {
      spent.addAll(patches);
    }
  }

  /** Returns the edits that may go on, and notes why each other may not. */
  List<Patch> vet(List<Patch> proposed, Study study, Documents live, Findings findings) {
    List<Patch> passed = new ArrayList<>();
    for (Patch given : proposed) {
      Patch patch = replacingItsOpposite(given, live);
      if (standing.stream()
          .anyMatch(
              other -> other.id().equals(patch.id()) && other.target().equals(patch.target()))) {
        continue; // Another study has staged it tonight.
      }
      Documents soFar = live.with(standing).with(passed);
      objection(patch, study, soFar, passed)
          .ifPresentOrElse(
              reason -> findings.drop(patch, reason),
              () -> passed.add(withoutRecitedTriggers(patch, study)));
    }
    return passed;
  }

  private Optional<String> objection(
      Patch patch, Study study, Documents soFar, List<Patch> passed) {
    if (refused.test(patch.id())) {
      return Optional.of("refused: you turned this rule down or took it out");
    }
    if (rejected.stream().anyMatch(other -> other.textId().equals(patch.textId()))) {
      return Optional.of("rejected before: it did harm, or no good in a fair trial");
    }
    Optional<String> unfit = soFar.of(patch.target()).objection(patch, options.maxRules());
    if (unfit.isPresent()) {
      return unfit;
    }
    if (patch.op() == Patch.Op.ADD
        && Duplicates.find(
                patch.content(),
                soFar
                    .all()
                    .filter(
                        document ->
                            !document.target().isSkill()
                                || document.target().equals(patch.target())))
            .isPresent()) {
      return Optional.of("duplicate: the agent's instructions say nearly the same");
    }
    Optional<String> hidden =
        patch.removes()
            ? Optional.empty()
            : unread.apply(soFar.of(patch.target()).apply(List.of(patch)));
    if (hidden.isPresent()) {
      return Optional.of("unread: " + hidden.get());
    }
    if (requests(study).anyMatch(patch.content()::contains)) {
      return Optional.of("too narrow: it recites one request");
    }
    if (room(patch.target(), passed) > 0) {
      return Optional.empty();
    }
    overBudget = true;
    return Optional.of("over the budget: edit_budget is " + options.editBudget());
  }

  private static Patch replacingItsOpposite(Patch patch, Documents live) {
    return patch.op() != Patch.Op.ADD
        ? patch
        : live.of(patch.target()).rules().stream()
            .filter(rule -> Contradictions.areOpposed(rule, patch.content()))
            .findFirst()
            .map(rule -> patch.at(patch.target(), Patch.Op.REPLACE, rule))
            .orElse(patch);
  }

  /** Triggers become a skill's description, where one past request would match no later one. */
  private static Patch withoutRecitedTriggers(Patch patch, Study study) {
    return requests(study).map(Terms::letters).anyMatch(Terms.letters(patch.triggers())::contains)
        ? new Patch(
            patch.target(), patch.op(), patch.content(), patch.anchor(), patch.rationale(), "")
        : patch;
  }

  /** Returns the training requests that no edit has a reason to repeat. */
  private static Stream<String> requests(Study study) {
    return study.train().stream()
        .map(Task::intent)
        .filter(intent -> intent.length() >= SHORTEST_RECITAL && !study.lesson().contains(intent));
  }

  private long room(Target target, List<Patch> passed) {
    return options.editBudget()
        - Stream.concat(spent.stream(), passed.stream())
            .filter(patch -> patch.target().equals(target))
            .count();
  }
}
