package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Contradictions;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.text.Sentences;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the lines that a lesson repeats or contradicts, as they stand tonight. */
final class Lines {
  private static final int LONGEST_CHAIN = 20;

  /**
   * An item of a document.
   *
   * @param seen its words when the lesson was worded, which another rule may since have changed
   */
  record Found(Target target, String text, boolean contradicted, String seen) {
    Found(Target target, String text, boolean contradicted) {
      this(target, text, contradicted, text);
    }
  }

  private final Workspace workspace;
  private final Targets targets;
  private final Documents live;
  private final Proposer.Known known;

  Lines(Workspace workspace, Targets targets, Documents live, Proposer.Known known) {
    this.workspace = workspace;
    this.targets = targets;
    this.live = live;
    this.known = known;
  }

  /** Returns the line that a lesson would take the place of, among those that its agent loads. */
  Optional<Found> of(Lesson lesson) {
    return reversed(lesson, rule -> !targets.isAnotherAgents(rule, live))
        .findFirst()
        .or(() -> lesson.line().flatMap(this::locate))
        .or(() -> lesson.line().flatMap(this::rewritten))
        .or(() -> opposite(lesson));
  }

  /** Returns what still says otherwise: a reversed rule may be in several files, of any agent. */
  Stream<Found> against(Lesson lesson) {
    return Stream.concat(
        reversed(lesson, rule -> true),
        lesson.line().filter(Lesson.Line::contradicted).flatMap(this::locate).stream());
  }

  /** Returns the lines of the wishes that this one reverses, however many came between. */
  private Stream<Found> reversed(Lesson lesson, Predicate<Rule> wanted) {
    List<Found> found = new ArrayList<>();
    String id = lesson.replaces();
    for (int i = 0; i < LONGEST_CHAIN && !id.isEmpty() && !id.equals(lesson.id()); i++) {
      for (Rule rule : known.rules().ofLesson(id)) {
        String text = rule.patch().content();
        if (rule.state() == Rule.State.LIVE
            && wanted.test(rule)
            && live.of(rule.target()).says(text)) {
          found.add(new Found(rule.target(), text, true));
        }
      }
      Optional<Lesson> old = known.lessons().find(id);
      old.flatMap(Lesson::line)
          .flatMap(this::locate)
          .ifPresent(line -> found.add(new Found(line.target(), line.text(), true)));
      // Another project may have adopted it.
      old.flatMap(it -> targets.personalFile().map(file -> new Found(file, it.rule(), true)))
          .filter(line -> live.of(line.target()).has(line.text()))
          .ifPresent(found::add);
      id = old.map(Lesson::replaces).orElse("");
    }
    return found.stream();
  }

  /**
   * The model saw a long line cut, one with a secret redacted, and a line that several agents'
   * files have under one of their names.
   */
  private Optional<Found> locate(Lesson.Line line) {
    Path file = Links.realPath(line.file());
    Predicate<Document> isItsFile =
        document -> Links.realPath(document.target().path()).equals(file);
    boolean altered = line.text().endsWith("…") || line.text().contains("[REDACTED");
    return Stream.concat(live.all().filter(isItsFile), live.all())
        .filter(document -> document.says(line.text()) || (altered && isItsFile.test(document)))
        .findFirst()
        .map(document -> new Found(document.target(), line.text(), line.contradicted()));
  }

  /** Finds what an adopted rule has made of a line. */
  private Optional<Found> rewritten(Lesson.Line line) {
    return known.rules().in(Rule.State.LIVE).stream()
        .filter(rule -> rule.patch().anchor().equals(line.text()))
        .filter(rule -> live.of(rule.target()).says(rule.patch().content()))
        .map(
            rule ->
                new Found(rule.target(), rule.patch().content(), line.contradicted(), line.text()))
        .findFirst();
  }

  /** Looks for a one-sentence line that asks for just what the lesson rules out. */
  private Optional<Found> opposite(Lesson lesson) {
    return live.all()
        .flatMap(
            document ->
                Stream.concat(document.rules().stream(), document.handWrittenItems().stream())
                    .filter(
                        item ->
                            Contradictions.areOpposed(item, lesson.rule())
                                && Sentences.of(item).size() == 1
                                && workspace.redact(item).equals(item))
                    .map(item -> new Found(document.target(), item, true)))
        .findFirst();
  }
}
