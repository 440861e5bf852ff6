package io.skillopt.internal.watch;

import io.skillopt.api.source.Step;
import io.skillopt.internal.documents.Mentions;
import io.skillopt.internal.documents.Wording;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.support.text.Sentences;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Counts how often each rule was said again, kept and broken. It calls no model. */
public final class Auditor {
  private static final int FIRINGS = 3;

  private final Workspace workspace;
  private final CheckBook checks;
  private final List<Lesson> lessons;
  private final List<SessionSteps> sessions;
  private final Predicate<String> hooked;

  /**
   * Takes the sessions oldest first.
   *
   * @param hooked whether a source's agent runs its hook
   */
  public Auditor(
      Workspace workspace,
      CheckBook checks,
      List<Lesson> lessons,
      List<SessionSteps> sessions,
      Predicate<String> hooked) {
    this.hooked = hooked;
    this.workspace = workspace;
    this.checks = checks;
    this.lessons = lessons;
    this.sessions = sessions;
  }

  /**
   * Returns the audit, the most broken rule first, and enters its counts in the book without saving
   * that.
   */
  public Audit audit(List<Watched> rules) {
    List<Audit.Entry> entries =
        rules.stream()
            .map(this::entry)
            .sorted(
                Comparator.comparing(Audit.Entry::verdict)
                    .thenComparing(entry -> -entry.after().violations() - entry.after().said()))
            .toList();
    List<Audit.MissingPath> missing =
        rules.stream()
            .filter(
                rule ->
                    rule.file().startsWith(workspace.project())
                        && rule.adopted().filter(it -> Lesson.isFailure(it.lesson())).isEmpty())
            .flatMap(
                rule ->
                    Mentions.missingPaths(workspace, rule.text()).stream()
                        .map(path -> new Audit.MissingPath(rule.file(), path)))
            .distinct()
            .toList();
    return new Audit(entries, missing);
  }

  public Audit.Entry entry(Watched rule) {
    Optional<StepCheck> check = rule.check(checks);
    Map<String, List<CheckBook.Tally>> tallies = new HashMap<>();
    List<Audit.Firing> firings = new ArrayList<>();
    Instant written = rule.adopted().map(Rule::since).orElse(checks.of(rule.id()).seen());
    for (SessionSteps session : check.isEmpty() ? List.<SessionSteps>of() : sessions) {
      List<Chance> chances = Chance.in(check.orElseThrow(), rule.text(), session.steps());
      List<Step> broken = chances.stream().filter(Chance::broken).map(Chance::step).toList();
      broken.forEach(
          step ->
              firings.add(
                  new Audit.Firing(
                      session.id(),
                      step.time(),
                      Sentences.line(step.subject(), SessionSteps.LONGEST_QUOTE))));
      if (!chances.isEmpty()) {
        tallies.put(session.id(), tally(chances, written));
      }
    }
    CheckBook.Entry kept = checks.of(rule.id()).counting(check, tallies);
    checks.put(rule.id(), kept);

    List<Map.Entry<Instant, Audit.Counts>> events = new ArrayList<>();
    kept.tallies().values().stream()
        .flatMap(List::stream)
        .forEach(
            it ->
                events.add(
                    Map.entry(it.time(), new Audit.Counts(0, it.chances(), it.violations()))));
    lessons.stream()
        .filter(lesson -> isOf(lesson, rule))
        .flatMap(
            lesson ->
                lesson.quotes().stream()
                    .map(
                        quote ->
                            Map.entry(
                                quote.time(),
                                lesson.basis() == Lesson.Basis.FAILURE
                                    ? new Audit.Counts(0, 1, 1)
                                    : new Audit.Counts(1, 0, 0))))
        .forEach(events::add);
    SortedMap<LocalDate, Audit.Counts> weeks = new TreeMap<>();
    Map<Boolean, Audit.Counts> byAfter = new HashMap<>();
    for (Map.Entry<Instant, Audit.Counts> event : events) {
      weeks.merge(week(event.getKey()), event.getValue(), Audit.Counts::plus);
      byAfter.merge(event.getKey().isAfter(written), event.getValue(), Audit.Counts::plus);
    }
    return new Audit.Entry(
        rule.id(),
        rule.text(),
        rule.file(),
        rule.adopted().isPresent(),
        Optional.of(written).filter(time -> !time.equals(Instant.EPOCH)),
        check,
        kept.enforcedIn().stream().anyMatch(hooked),
        byAfter.getOrDefault(false, Audit.Counts.ZERO),
        byAfter.getOrDefault(true, Audit.Counts.ZERO),
        weeks,
        List.copyOf(firings.subList(Math.max(0, firings.size() - FIRINGS), firings.size())));
  }

  /** A session may run on past the rule's date, or into another week. */
  private static List<CheckBook.Tally> tally(List<Chance> chances, Instant written) {
    Map<Map.Entry<Boolean, LocalDate>, CheckBook.Tally> parts = new LinkedHashMap<>();
    for (Chance chance : chances) {
      Instant time = chance.step().time();
      parts.merge(
          Map.entry(time.isAfter(written), week(time)),
          new CheckBook.Tally(time, 1, chance.broken() ? 1 : 0),
          CheckBook.Tally::plus);
    }
    return List.copyOf(parts.values());
  }

  private static LocalDate week(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC).with(DayOfWeek.MONDAY);
  }

  static boolean isOf(Lesson lesson, Watched rule) {
    return rule.adopted().filter(it -> it.lesson().equals(lesson.id())).isPresent()
        || Wording.isSame(lesson.rule(), rule.text())
        || lesson
            .line()
            .filter(line -> !line.contradicted() && line.text().equals(rule.text()))
            .isPresent();
  }
}
