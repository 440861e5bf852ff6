package io.skillopt.internal.split;

import io.skillopt.internal.archive.Correction;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.model.Criterion;
import io.skillopt.internal.model.Quote;
import io.skillopt.internal.model.Task;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The corrections that say the same thing, oldest first. */
record Lesson(String id, List<Statement> statements) {
  /** A correction with the request that it answered. */
  record Statement(Entry entry, Correction correction) {
    Task task() {
      return entry.task().judgedBy(Criterion.rubric(correction.instruction()));
    }
  }

  /** Returns the lessons: said in most sessions first, then conventions, then the latest. */
  static List<Lesson> in(List<Entry> entries) {
    Map<String, List<Statement>> byId = new LinkedHashMap<>();
    for (Entry entry : entries) {
      for (Correction correction : entry.corrections()) {
        if (correction.isStanding()) {
          byId.computeIfAbsent(correction.lesson(), id -> new ArrayList<>())
              .add(new Statement(entry, correction));
        }
      }
    }
    record Ranked(Lesson lesson, long sessions, boolean convention, Instant latest) {}
    List<Ranked> ranked = new ArrayList<>();
    byId.forEach(
        (id, statements) -> {
          statements.sort(
              Comparator.comparing((Statement s) -> s.correction().time())
                  .thenComparing(s -> s.entry().id()));
          List<Correction> all = statements.stream().map(Statement::correction).toList();
          ranked.add(
              new Ranked(
                  new Lesson(id, statements),
                  all.stream().map(Correction::session).distinct().count(),
                  all.stream().anyMatch(c -> c.kind() != Correction.Kind.REMARK),
                  all.get(all.size() - 1).time()));
        });
    return ranked.stream()
        .sorted(
            Comparator.comparingLong(Ranked::sessions)
                .thenComparing(Ranked::convention)
                .thenComparing(Ranked::latest)
                .thenComparing(rank -> rank.lesson().id())
                .reversed())
        .map(Ranked::lesson)
        .toList();
  }

  /** Returns the first statement on each of the requests that pass. */
  List<Statement> on(Predicate<Entry> requests) {
    Set<Entry> seen = new HashSet<>();
    return statements.stream()
        .filter(statement -> requests.test(statement.entry()) && seen.add(statement.entry()))
        .toList();
  }

  List<Quote> quotes() {
    return statements.stream()
        .map(
            said ->
                new Quote(
                    said.correction().session(),
                    said.correction().time(),
                    said.entry().task().intent(),
                    said.correction().words()))
        .distinct()
        .toList();
  }
}
