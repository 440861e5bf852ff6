package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Duplicates;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.documents.Wording;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RuleBook;
import java.nio.file.Path;
import java.util.HashSet;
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
  private static final String CONFLICT = "the gate leaves it to you while a line says otherwise";
  private static final String COPY = "the gate does not try a rule that another file already has";

  /** What the user has said and decided so far, and the cap on the live rules of a file. */
  public record Known(LessonBook lessons, RuleBook rules, int maxRules) {}

  private final Workspace workspace;
  private final Targets targets;
  private final Known known;
  private final RuleBook rules;
  private final Findings findings;
  private final Documents live;
  private final Lines lines;

  /** The documents with the offers so far in them. */
  private Documents draft;

  public Proposer(
      Workspace workspace, Targets targets, Documents live, Known known, Findings findings) {
    this.workspace = workspace;
    this.targets = targets;
    this.live = live;
    this.known = known;
    this.findings = findings;
    rules = known.rules();
    lines = new Lines(workspace, targets, live, known);
    draft = live;
  }

  /**
   * Returns a lesson's offer, unless the user has settled it.
   *
   * @param saidTonight whether it is news that it is written down already
   */
  public Optional<Offer> offer(Lesson lesson, boolean saidTonight) {
    List<Rule> own = rules.ofLesson(lesson.id());
    Optional<Rule> adopted = liveRule(lesson.id());
    if (own.stream().anyMatch(rule -> isSettled(rule, lesson, adopted))) {
      return Optional.empty();
    }
    Consumer<String> note =
        opening -> {
          if (saidTonight && lesson.author() != Lesson.Author.STEPS) {
            findings
                .notes()
                .add(
                    opening + ": " + adopted.map(it -> it.patch().content()).orElse(lesson.rule()));
          }
        };
    Optional<Offer> offer =
        (adopted.isPresent() ? again(lesson, adopted.get(), note) : fresh(lesson, note))
            .filter(found -> !isRefused(found.patch(), own))
            .map(found -> isCopy(found.patch(), own) ? found.leftToAPerson(COPY) : found)
            .map(found -> found.with(withCopies(lesson, identified(found.patch(), own), own)));
    offer.ifPresent(found -> draft = draft.with(found.patches()));
    return offer;
  }

  /** One adoption replaces a reversed rule in every file, or the agent would load both wishes. */
  private List<Patch> withCopies(Lesson lesson, Patch first, List<Rule> own) {
    Set<Path> files = new HashSet<>(Set.of(Links.realPath(first.target().path())));
    Stream<Patch> copies =
        lines
            .against(lesson)
            .flatMap(line -> inPlaceOf(lesson, line).stream())
            .map(offer -> offer.patch().withId(first.id()))
            .filter(
                copy -> !isRefused(copy, own) && files.add(Links.realPath(copy.target().path())));
    return Stream.concat(Stream.of(first), copies).toList();
  }

  /**
   * A rule that was pruned, gave way or is another agent's, is offered only if it is said again.
   */
  private boolean isSettled(Rule rule, Lesson lesson, Optional<Rule> adopted) {
    boolean saidAgain =
        rule.state() == Rule.State.LIVE
            ? rule.isSaidAgainIn(lesson)
            : lesson.lastSaid().isAfter(rule.since());
    boolean elsewhere = adopted.filter(it -> !it.realPath().equals(rule.realPath())).isPresent();
    return (rule.state() == Rule.State.REFUSED && !elsewhere)
        || (rule.state() == Rule.State.OFFERED && rules.isRolledBack(rule.id()))
        || (adopted.isEmpty() && rules.wasAdopted(rule.id()) && !saidAgain);
  }

  private boolean isRefused(Patch patch, List<Rule> own) {
    return rules.is(Rule.State.REFUSED, patch.textId())
        || (rules.is(Rule.State.OFFERED, patch.textId()) && rules.isRolledBack(patch.textId()))
        || own.stream()
            .anyMatch(rule -> rule.state() == Rule.State.REFUSED && isInFileOf(rule, patch));
  }

  /** A replay would load the other file too, and so could show no gain. */
  private static boolean isCopy(Patch patch, List<Rule> own) {
    List<Rule> adopted = own.stream().filter(rule -> rule.state() == Rule.State.LIVE).toList();
    return !adopted.isEmpty() && adopted.stream().noneMatch(rule -> isInFileOf(rule, patch));
  }

  private static boolean isInFileOf(Rule rule, Patch patch) {
    return rule.realPath().equals(Links.realPath(patch.target().path()));
  }

  /** Returns a lesson's latest live rule, unless that is in a file of another agent's. */
  private Optional<Rule> liveRule(String lesson) {
    return rules.ofLesson(lesson).stream()
        .filter(rule -> rule.state() == Rule.State.LIVE && !lesson.isEmpty())
        .filter(rule -> !targets.isAnotherAgents(rule, live))
        .reduce((first, last) -> last);
  }

  /** A live rule that was taken out by hand stays out. */
  private Optional<Offer> again(Lesson lesson, Rule rule, Consumer<String> note) {
    Target target = rule.target();
    String text = rule.patch().content();
    Optional<Offer> leftOver =
        lines.against(lesson).flatMap(line -> inPlaceOf(lesson, line).stream()).findFirst();
    if (leftOver.isPresent() || !rule.isSaidAgainIn(lesson)) {
      return leftOver;
    }
    if (!live.of(target).says(text)) {
      note.accept(
          "Said again, though its rule was changed or taken out by hand (" + shown(target) + ")");
      return Optional.empty();
    }
    // The user may have reworded the rule as they adopted it; the lesson's own words are no news
    // then.
    boolean sharper =
        lesson.author() == Lesson.Author.MODEL
            && !rules.is(Rule.State.LIVE, Patch.ruleId(wording(lesson, target)));
    Optional<Offer> offer =
        targets
            .widerThan(rule, lesson.scope())
            .flatMap(place -> adding(lesson, place))
            .map(
                patch ->
                    new Offer(
                        lesson,
                        patch,
                        List.of("It holds beyond " + shown(target) + ", which has it."),
                        ""))
            .or(
                () ->
                    sharper
                        ? replacing(lesson, new Lines.Found(target, text, false))
                        : Optional.empty());
    if (offer.isEmpty()) {
      note.accept(written(target));
    }
    return offer;
  }

  private Optional<Offer> fresh(Lesson lesson, Consumer<String> note) {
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
      note.accept(written(has.get().target()));
      return Optional.empty();
    }
    Optional<Lines.Found> line = lines.of(lesson);
    if (line.isEmpty()) {
      return added(lesson, List.of());
    }
    Lines.Found found = line.get();
    if (live.of(found.target()).says(found.text())
        && !draft.of(found.target()).says(found.text())) {
      note.accept(
          "Another offer changes the same line, so this waits until you have decided on that");
      return Optional.empty();
    }
    Optional<Offer> offer = inPlaceOf(lesson, found);
    if (offer.isEmpty() && found.contradicted()) {
      return added(
              lesson,
              List.of("It contradicts " + shown(found.target()) + ", which says: " + found.text()))
          .map(beside -> beside.leftToAPerson(CONFLICT));
    }
    if (offer.isEmpty()) {
      note.accept(written(found.target()));
    }
    return offer;
  }

  private Optional<Offer> inPlaceOf(Lesson lesson, Lines.Found line) {
    return mayReplace(lesson, line) ? replacing(lesson, line) : Optional.empty();
  }

  /** A wish changes no line that holds further than it does, or that others go by. */
  private boolean mayReplace(Lesson lesson, Lines.Found line) {
    Target target = line.target();
    boolean personal = target.kind() == Target.Kind.PERSONAL;
    Lesson.Scope scope = lesson.scope();
    boolean learned = live.of(target).has(line.text());
    return (targets.mayPatch(target) || (learned && !personal))
        && (learned
            || lesson.author() == Lesson.Author.STEPS
            || live.of(target).isProse(line.text()))
        && switch (scope.reach()) {
          case USER -> personal || learned || !line.contradicted();
          case FOLDER -> isItsFolders(lesson, target) || line.text().contains(scope.name());
          default -> !personal || !line.contradicted();
        };
  }

  /** A lesson's wording keeps the rest of the line that it saw, so later changes are merged in. */
  private Optional<Offer> replacing(Lesson lesson, Lines.Found line) {
    Target target = line.target();
    Patch.Op op = live.of(target).has(line.text()) ? Patch.Op.REPLACE : Patch.Op.REWRITE;
    Patch patch = patch(lesson, target, op, line.text());
    String remark =
        line.contradicted()
            ? "It takes the place of a line that says otherwise."
            : AGAIN + ", so this is a sharper wording.";
    return (line.seen().equals(line.text())
            ? Optional.of(patch)
            : Wording.merged(line.seen(), line.text(), patch.content()).map(patch::saying))
        .filter(it -> objection(it).isEmpty())
        .map(it -> new Offer(lesson, it, List.of(remark), ""));
  }

  /** Falls back on the instruction file, never on a skill: an agent may not load that. */
  private Optional<Offer> added(Lesson lesson, List<String> remarks) {
    List<Target> places = targets.placesFor(lesson.scope());
    Optional<Patch> patch =
        places.stream()
            .filter(target -> target.equals(places.get(0)) || !target.isSkill())
            .flatMap(target -> adding(lesson, target).stream())
            .findFirst();
    if (patch.isEmpty() && !places.isEmpty()) {
      Patch refused = patch(lesson, places.get(0), Patch.Op.ADD, "");
      findings.drop(refused, objection(refused).orElse(""));
    }
    return patch.map(it -> new Offer(lesson, it, remarks, ""));
  }

  private Optional<Patch> adding(Lesson lesson, Target target) {
    return Optional.of(patch(lesson, target, Patch.Op.ADD, ""))
        .filter(patch -> objection(patch).isEmpty());
  }

  /** The cap on rules counts what is live, since not every offer will be taken. */
  private Optional<String> objection(Patch patch) {
    Document document = draft.of(patch.target());
    return live.of(patch.target())
        .objection(patch, known.maxRules())
        .or(() -> document.objection(patch, Integer.MAX_VALUE))
        .or(
            () ->
                targets
                    .objection(document.apply(List.of(patch)))
                    .map(reason -> "unread: " + reason));
  }

  private Patch patch(Lesson lesson, Target target, Patch.Op op, String anchor) {
    boolean inItsPlace = op == Patch.Op.REWRITE && lesson.scope().reach() == Lesson.Reach.WORKFLOW;
    String text = inItsPlace ? lesson.rule() : wording(lesson, target);
    return new Patch(target, op, text, anchor, "", lesson.scope().occasion());
  }

  /** Outside a file of its own, a rule must say which folder or occasion it is for. */
  private String wording(Lesson lesson, Target target) {
    String occasion = lesson.scope().occasion().replaceFirst("[.:。]$", "");
    String name = lesson.scope().name();
    if (!occasion.isEmpty() && (name.isEmpty() || !target.name().startsWith(name))) {
      return occasion + ": " + lesson.rule();
    }
    return lesson.scope().reach() != Lesson.Reach.FOLDER
            || lesson.rule().contains(name)
            || isItsFolders(lesson, target)
        ? lesson.rule()
        : "In `" + name + "/`: " + lesson.rule();
  }

  private boolean isItsFolders(Lesson lesson, Target target) {
    return targets
        .folderFile(lesson.scope().name())
        .filter(file -> file.path().equals(target.path()))
        .isPresent();
  }

  /** An offer keeps its id when it is reworded, and never shares that of a live rule. */
  private static Patch identified(Patch patch, List<Rule> own) {
    boolean taken =
        own.stream()
            .anyMatch(rule -> rule.state() == Rule.State.LIVE && rule.id().equals(patch.id()));
    return patch.withId(
        own.stream()
            .filter(
                rule ->
                    rule.state() == Rule.State.OFFERED
                        && rule.isUnproven()
                        && !rule.patch().removes())
            .findFirst()
            .map(Rule::id)
            .orElse(taken ? Patch.ruleId(patch.content() + patch.target().path()) : patch.id()));
  }

  private String written(Target target) {
    return AGAIN + " (" + shown(target) + ")";
  }

  private String shown(Target target) {
    return Diffs.shown(workspace, target.path());
  }
}
