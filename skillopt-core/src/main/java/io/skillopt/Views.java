package io.skillopt;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.report.Standing;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns core's values into the public ones. */
final class Views {
  private Views() {}

  static List<Lesson> lessons(Host host) throws IOException {
    return new Nights(host)
        .lessons().stream()
            .map(
                lesson ->
                    new Lesson(
                        lesson.id(),
                        lesson.rule(),
                        Lesson.Basis.valueOf(lesson.basis().name()),
                        lesson.quotes().stream()
                            .map(
                                quote ->
                                    new Lesson.Quote(
                                        quote.sessionId(), quote.time(), quote.words()))
                            .toList()))
            .toList();
  }

  static List<Offer> offers(Host host) throws IOException {
    Map<String, List<Lesson.Quote>> quotes =
        lessons(host).stream().collect(Collectors.toMap(Lesson::id, Lesson::quotes));
    return Standing.group(new Rules(host).pending().rules()).values().stream()
        .flatMap(List::stream)
        .collect(Collectors.groupingBy(Rule::id, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(copies -> offer(host.workspace(), copies, quotes))
        .toList();
  }

  private static Offer offer(
      Workspace workspace, List<Rule> copies, Map<String, List<Lesson.Quote>> quotes) {
    Rule rule = copies.get(0);
    StringBuilder diff = new StringBuilder();
    for (Rule copy : copies) {
      Document live = Document.read(copy.target());
      diff.append(Diffs.unified(workspace, live, live.apply(List.of(copy.patch()))));
    }
    Offer.Verdict verdict =
        switch (rule.outcome()) {
          case ACCEPTED -> Offer.Verdict.PROVEN;
          case UNGATED -> Offer.Verdict.UNSCORED;
          case UNDECIDED -> Offer.Verdict.UNPROVEN;
          case REJECTED -> Offer.Verdict.HARMFUL;
        };
    return new Offer(
        rule.id(),
        rule.patch().removes() ? "" : rule.patch().content(),
        rule.patch().anchor(),
        Diffs.shown(workspace, rule.target().path()),
        verdict,
        rule.evidence(),
        rule.simulated(),
        quotes.getOrDefault(rule.lesson(), List.of()),
        diff.toString());
  }

  static AuditedRule audited(Audit.Entry rule) {
    Map<LocalDate, AuditedRule.Counts> weeks = new LinkedHashMap<>();
    rule.weeks().forEach((week, counts) -> weeks.put(week, counts(counts)));
    return new AuditedRule(
        rule.id(),
        rule.text(),
        rule.learned(),
        AuditedRule.Verdict.valueOf(rule.verdict().name()),
        counts(rule.before()),
        counts(rule.after()),
        Collections.unmodifiableMap(weeks));
  }

  private static AuditedRule.Counts counts(Audit.Counts counts) {
    return new AuditedRule.Counts(counts.said(), counts.chances(), counts.violations());
  }
}
