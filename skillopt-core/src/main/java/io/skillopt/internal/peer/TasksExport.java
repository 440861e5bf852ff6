package io.skillopt.internal.peer;

import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.learn.evidence.Ranking;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.Json;
import io.skillopt.support.text.Sentences;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks file that {@code harvest} makes. {@code tasks} are the most telling requests, up to
 * {@code max_tasks}. {@code evidence} holds any others that a night's studies would use, so that a
 * run on the file studies the same.
 */
public record TasksExport(Map<String, @Nullable Object> json, String text) {
  private static final int LINE = 100;

  /** What the file says of itself, and the most tasks that it lists. */
  public record Header(
      String project, String sources, int sessions, String targetSkillPath, int maxTasks) {}

  public static TasksExport of(
      Header header, List<PastRequest> all, List<Lesson> lessons, List<Study> studies) {
    Ranking ranking = new Ranking(all);
    List<PastRequest> ranked = ranking.sorted(all, lessons);
    int count = Math.min(ranked.size(), header.maxTasks());
    Predicate<PastRequest> studied = usedBy(studies);
    List<PastRequest> tasks = ranked.subList(0, count);
    // A training task keeps the rest of its session from being evidence, so it must come along.
    Set<String> listed = new HashSet<>();
    tasks.forEach(entry -> listed.addAll(entry.sessions()));
    List<PastRequest> evidence =
        ranked.subList(count, ranked.size()).stream()
            .filter(
                studied.or(
                    entry ->
                        entry.teaches()
                            && entry.side() == Side.TRAIN
                            && !Collections.disjoint(listed, entry.sessions())))
            .toList();

    Map<String, Side> sides = new HashMap<>();
    all.forEach(entry -> sides.put(entry.session(), entry.side()));
    String project = header.project();
    Function<PastRequest, Map<String, @Nullable Object>> write =
        entry -> {
          Map<String, @Nullable Object> task =
              TaskJson.write(
                  entry,
                  project,
                  ranking.theme(entry),
                  session -> sides.computeIfAbsent(session, none -> entry.side()) == entry.side());
          task.put("recurrence", ranking.recurrence(entry));
          return task;
        };
    Map<String, @Nullable Object> json =
        Json.object(
            "format", TasksFile.FORMAT,
            "project", project,
            "transcript_source", header.sources(),
            "n_sessions", header.sessions(),
            "target_skill_path", header.targetSkillPath(),
            "reviewed", false,
            "tasks", tasks.stream().map(write).toList());
    if (!evidence.isEmpty()) {
      json.put("evidence", evidence.stream().map(write).toList());
    }
    return new TasksExport(json, describe(header.sessions(), all, tasks, ranking));
  }

  private static Predicate<PastRequest> usedBy(List<Study> studies) {
    Set<String> ids = new HashSet<>();
    Set<String> lessons = new HashSet<>();
    for (Study study : studies) {
      lessons.add(study.id());
      study.train().forEach(task -> ids.add(task.id()));
      study.unseen().forEach(task -> ids.add(task.id()));
    }
    return entry ->
        ids.contains(entry.id())
            || ids.contains(RequestArchive.RECALLED + entry.id())
            || entry.corrections().stream().anyMatch(said -> lessons.contains(said.lesson()));
  }

  private static String describe(
      int sessions, List<PastRequest> all, List<PastRequest> tasks, Ranking ranking) {
    long corrected = all.stream().filter(entry -> !entry.corrections().isEmpty()).count();
    StringBuilder text =
        new StringBuilder(
            "Sessions: %s. Requests: %s, of which %s corrected.\n"
                .formatted(sessions, all.size(), corrected));
    if (sessions == 0) {
      text.append(
          "`skillopt doctor` shows where sessions are looked for; --source names another agent.\n");
    }
    for (PastRequest entry : tasks) {
      int times = ranking.recurrence(entry);
      text.append('\n')
          .append(padded(entry.outcome(), 8))
          .append(padded(entry.side(), 6))
          .append(Sentences.line(entry.task().intent(), LINE))
          .append(times > 1 ? " (its kind in " + times + " sessions)" : "");
      for (Correction correction : entry.corrections().stream().limit(3).toList()) {
        String words = correction.words().isEmpty() ? "(thumbs down)" : correction.words();
        text.append("\n              you said: ").append(Sentences.line(words, LINE));
      }
    }
    if (tasks.size() < all.size()) {
      text.append("\n\n%s more; --max-tasks lists them.".formatted(all.size() - tasks.size()));
    }
    return text.toString().strip();
  }

  private static String padded(Enum<?> word, int width) {
    return word.name().toLowerCase(Locale.ROOT) + " ".repeat(width - word.name().length());
  }
}
