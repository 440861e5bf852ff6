package io.skillopt.internal.night;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.mine.FailureLessons;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.watch.Auditor;
import io.skillopt.internal.watch.CheckWriter;
import io.skillopt.internal.watch.Watched;
import io.skillopt.support.text.Sentences;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A night's look at what the agent did: the wrong calls that it repeats, and whether its rules were
 * kept.
 */
final class NightWatch {
  private static final String BROKEN = "Broken on ";

  private final Night.Stages stages;
  private final Findings findings;
  private final CheckBook checks;
  private List<SessionSteps> steps = List.of();
  private List<Watched> rules = List.of();

  NightWatch(Night.Stages stages, Findings findings) throws IOException {
    this.stages = stages;
    this.findings = findings;
    checks = stages.books().checks(stages.workspace().now());
  }

  /**
   * Reads the steps, if they are switched on, and returns the ids of the lessons that they have
   * changed.
   */
  Set<String> look(Documents live, RuleBook book) throws IOException {
    steps = stages.harvester().steps();
    rules = Watched.in(stages.workspace(), live, book);
    checks.markWatched();
    return stages.harvester().readsSteps()
        ? new FailureLessons(stages.workspace(), live, steps).update(stages.books().lessons())
        : Set.of();
  }

  void writeChecks() throws IOException, InterruptedException {
    if (steps.stream().anyMatch(session -> !session.steps().isEmpty())) {
      new CheckWriter(checks, stages.books().lessons().active(), steps)
          .write(undisputed(), stages.calls().optimizer(), stages.prompts());
    }
  }

  /** A line that a lesson would put right gets no check, and nobody is advised to enforce it. */
  private List<Watched> undisputed() throws IOException {
    Set<String> disputed = new HashSet<>();
    for (Lesson lesson : rules.isEmpty() ? List.<Lesson>of() : stages.books().lessons().active()) {
      lesson.line().filter(Lesson.Line::contradicted).ifPresent(line -> disputed.add(line.text()));
    }
    return rules.stream().filter(rule -> !disputed.contains(rule.text())).toList();
  }

  /** Returns the audit, and notes each rule that keeps being broken and could be enforced. */
  Audit audit() throws IOException {
    Audit audit =
        new Auditor(
                stages.workspace(),
                checks,
                rules.isEmpty() ? List.of() : stages.books().lessons().active(),
                steps,
                stages.books()::isHooked)
            .audit(rules);
    findings.notes().removeIf(note -> note.startsWith(BROKEN));
    Set<String> sound = undisputed().stream().map(Watched::id).collect(Collectors.toSet());
    for (Audit.Entry rule : audit.rules()) {
      if (rule.check().isPresent()
          && !rule.enforced()
          && rule.after().violations() > 1
          && sound.contains(rule.id())) {
        findings
            .notes()
            .add(
                BROKEN
                    + "%d of %d chances: %s `skillopt enforce %s` would stop that."
                        .formatted(
                            rule.after().violations(),
                            rule.after().chances(),
                            Sentences.line(rule.text(), 120),
                            rule.id()));
      }
    }
    return audit;
  }

  void save() throws IOException {
    checks.save();
  }
}
