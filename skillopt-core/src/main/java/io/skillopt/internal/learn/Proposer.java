package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Contradictions;
import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Duplicates;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Turns lessons into patches, each in the place where its agent will read it. A lesson that
 * contradicts a line, or sharpens one, replaces that line and adds no second. It asks no model.
 */
public final class Proposer {
  private static final String AGAIN = "Written, and said again";

  private final Workspace workspace;
  private final Targets targets;
  private final RuleBook rules;
  private final int maxRules;
  private final Findings findings;
  private final Documents live;

  /** The documents with the offers so far in them. */
  private Documents draft;

  public Proposer(
      Workspace workspace,
      Targets targets,
      Documents live,
      RuleBook rules,
      int maxRules,
      Findings findings) {
    this.workspace = workspace;
    this.targets = targets;
    this.live = live;
    this.rules = rules;
    this.maxRules = maxRules;
    this.findings = findings;
    draft = live;
  }

  /**
   * Returns an offer for each lesson that the user has not settled, in order.
   *
   * @param saidTonight the lessons of which it is news that they are written down already
   */
  public List<Offer> offers(List<Lesson> lessons, Set<String> saidTonight) {
    List<Offer> offers = new ArrayList<>();
    for (Lesson lesson : lessons) {
      List<Rule> own = rules.ofLesson(lesson.id());
      if (own.stream()
          .anyMatch(rule -> rule.state() == Rule.State.REFUSED || rules.isRolledBack(rule.id()))) {
        continue;
      }
      Optional<Rule> adopted = liveRule(lesson.id());
      if (adopted.isEmpty()
          && own.stream()
              .anyMatch(
                  rule ->
                      rules.wasAdopted(rule.id()) && !lesson.lastSaid().isAfter(rule.since()))) {
        continue; // Its rule was pruned, or gave way to another.
      }
      Consumer<String> written =
          place -> {
            if (saidTonight.contains(lesson.id()) && lesson.author() != Lesson.Author.STEPS) {
              findings
                  .notes()
                  .add(
                      AGAIN
                          + " ("
                          + place
                          + "): "
                          + adopted.map(rule -> rule.patch().content()).orElse(lesson.rule()));
            }
          };
      Optional<Offer> offer =
          adopted.isPresent() ? sharpened(lesson, adopted.get(), written) : fresh(lesson, written);
      offer
          .map(found -> keepingItsId(found, own))
          .ifPresent(
              found -> {
                offers.add(found);
                draft = draft.with(List.of(found.patch()));
              });
    }
    return offers;
  }

  private Optional<Rule> liveRule(String lesson) {
    return rules.ofLesson(lesson).stream()
        .filter(rule -> rule.state() == Rule.State.LIVE && !lesson.isEmpty())
        .reduce((first, last) -> last);
  }

  /** A live rule that was taken out by hand stays out. */
  private Optional<Offer> sharpened(Lesson lesson, Rule rule, Consumer<String> written) {
    String text = rule.patch().content();
    if (!rule.isSaidAgainIn(lesson) || !live.of(rule.target()).says(text)) {
      return Optional.empty();
    }
    // The user may have reworded the rule as they adopted it; the lesson's own words are no news
    // then.
    boolean sharper =
        lesson.author() == Lesson.Author.MODEL
            && rules
                .find(Patch.ruleId(lesson.rule()))
                .filter(known -> known.state() == Rule.State.LIVE)
                .isEmpty();
    Optional<Offer> offer =
        sharper ? replacing(lesson, rule.target(), text, false) : Optional.empty();
    if (offer.isEmpty()) {
      written.accept(shown(rule.target()));
    }
    return offer;
  }

  private Optional<Offer> fresh(Lesson lesson, Consumer<String> written) {
    Optional<Document> has =
        Duplicates.find(
            lesson.rule(),
            live.all()
                .filter(
                    document ->
                        lesson
                            .line()
                            .filter(line -> line.contradicted() && document.says(line.text()))
                            .isEmpty()));
    if (has.isPresent()) {
      written.accept(shown(has.get().target()));
      return Optional.empty();
    }
    Optional<Offer> reversal =
        liveRule(lesson.replaces())
            .flatMap(old -> replacing(lesson, old.target(), old.patch().content(), true));
    Optional<Lesson.Line> line = lesson.line().or(() -> opposite(lesson));
    if (reversal.isPresent() || line.isEmpty()) {
      return reversal.or(() -> added(lesson, List.of()));
    }
    Lesson.Line found = line.get();
    String place = Diffs.shown(workspace, found.file());
    Optional<Document> holder =
        live.all().filter(document -> document.target().path().equals(found.file())).findFirst();
    // A wish of one project must not change what the others load.
    Optional<Offer> offer =
        holder
            .map(Document::target)
            .filter(
                target ->
                    targets.mayPatch(target)
                        && (target.kind() != Target.Kind.PERSONAL
                            || lesson.scope().reach() == Lesson.Reach.USER
                            || !found.contradicted()))
            .flatMap(target -> replacing(lesson, target, found.text(), found.contradicted()));
    if (offer.isEmpty() && found.contradicted()) {
      boolean stands = holder.filter(document -> document.says(found.text())).isPresent();
      return added(
          lesson,
          stands
              ? List.of("It contradicts " + place + ", which says: " + found.text())
              : List.of());
    }
    if (offer.isEmpty()) {
      written.accept(place);
    }
    return offer;
  }

  /** Looks for a one-sentence line that asks for just what the lesson rules out. */
  private Optional<Lesson.Line> opposite(Lesson lesson) {
    return live.all()
        .flatMap(
            document ->
                Stream.concat(document.rules().stream(), document.handWrittenItems().stream())
                    .filter(
                        item ->
                            Contradictions.areOpposed(item, lesson.rule())
                                && Sentences.of(item).size() == 1
                                && workspace.redact(item).equals(item))
                    .map(item -> new Lesson.Line(document.target().path(), item, true)))
        .findFirst();
  }

  private Optional<Offer> replacing(
      Lesson lesson, Target target, String text, boolean contradicted) {
    Patch patch =
        patch(
            lesson, target, live.of(target).has(text) ? Patch.Op.REPLACE : Patch.Op.REWRITE, text);
    String remark =
        contradicted
            ? "It takes the place of a line that says otherwise."
            : AGAIN + ", so this is a sharper wording.";
    return objection(patch).isEmpty()
        ? Optional.of(new Offer(lesson, patch, List.of(remark)))
        : Optional.empty();
  }

  /** Falls back on the instruction file, never on a skill: an agent may not load that. */
  private Optional<Offer> added(Lesson lesson, List<String> remarks) {
    List<Target> places = targets.placesFor(lesson.scope());
    for (Target target : places) {
      Patch patch = patch(lesson, target, Patch.Op.ADD, "");
      if ((target.equals(places.get(0)) || !target.isSkill()) && objection(patch).isEmpty()) {
        return Optional.of(new Offer(lesson, patch, remarks));
      }
    }
    places.stream()
        .findFirst()
        .map(target -> patch(lesson, target, Patch.Op.ADD, ""))
        .ifPresent(patch -> findings.drop(patch, objection(patch).orElse("")));
    return Optional.empty();
  }

  /** The cap on rules counts what is live, since not every offer will be taken. */
  private Optional<String> objection(Patch patch) {
    Document document = draft.of(patch.target());
    return live.of(patch.target())
        .objection(patch, maxRules)
        .or(() -> document.objection(patch, Integer.MAX_VALUE))
        .or(
            () ->
                targets
                    .objection(document.apply(List.of(patch)))
                    .map(reason -> "unread: " + reason));
  }

  private static Patch patch(Lesson lesson, Target target, Patch.Op op, String anchor) {
    return new Patch(target, op, lesson.rule(), anchor, "", lesson.scope().occasion());
  }

  private static Offer keepingItsId(Offer offer, List<Rule> own) {
    return own.stream()
        .filter(
            rule ->
                rule.state() == Rule.State.OFFERED && rule.isUnproven() && !rule.patch().removes())
        .findFirst()
        .map(
            earlier ->
                new Offer(offer.lesson(), offer.patch().withId(earlier.id()), offer.remarks()))
        .orElse(offer);
  }

  private String shown(Target target) {
    return Diffs.shown(workspace, target.path());
  }
}
