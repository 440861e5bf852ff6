package io.skillopt.internal.tasks;

import io.skillopt.api.Context;
import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.archive.Correction;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.archive.EntryJson;
import io.skillopt.internal.archive.Side;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.harvest.Fresh;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.split.Ranking;
import io.skillopt.internal.split.Studies;
import io.skillopt.internal.text.Sentences;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks file that {@code harvest} makes. {@code tasks} are the most telling requests, up to
 * {@code max_tasks}. {@code evidence} holds any others that a night's studies would use, so that a
 * run on the file studies the same.
 */
record Export(Map<String, @Nullable Object> json, String text) {
  private static final int LINE = 100;

  static Export of(Host host, List<Fresh> sessions) throws InterruptedException {
    Context context = host.context();
    Archive archive = Archive.inMemory(host);
    Miner.mine(host, sessions, archive, Optional.empty());
    List<Entry> all = archive.entries();
    Ranking ranking = new Ranking(all);
    List<Entry> ranked = ranking.sorted(all);
    int count = Math.min(ranked.size(), context.get(Keys.MAX_TASKS));
    Predicate<Entry> studied = usedBy(Studies.plan(host, archive, Optional.empty()));
    List<Entry> tasks = ranked.subList(0, count);
    // A training task keeps the rest of its session from being evidence, so it must come along.
    Set<String> listed = new HashSet<>();
    tasks.forEach(entry -> listed.addAll(entry.sessions()));
    List<Entry> evidence =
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
    String project = context.redactor().redact(context.project().toString()).text();
    Function<Entry, Map<String, @Nullable Object>> write =
        entry -> {
          Map<String, @Nullable Object> task =
              EntryJson.write(
                  entry,
                  project,
                  session -> sides.computeIfAbsent(session, none -> entry.side()) == entry.side());
          task.put("recurrence", ranking.recurrence(entry));
          return task;
        };
    Map<String, @Nullable Object> json =
        Json.object(
            "format", TasksFile.FORMAT,
            "project", project,
            "transcript_source", String.join(",", context.get(Keys.SOURCE)),
            "n_sessions", sessions.size(),
            "target_skill_path",
                context.find(Keys.TARGET_SKILL_PATH).map(Path::toString).orElse(""),
            "reviewed", false,
            "tasks", tasks.stream().map(write).toList());
    if (!evidence.isEmpty()) {
      json.put("evidence", evidence.stream().map(write).toList());
    }
    return new Export(json, describe(sessions.size(), all, tasks, ranking));
  }

  private static Predicate<Entry> usedBy(List<Study> studies) {
    Set<String> ids = new HashSet<>();
    Set<String> lessons = new HashSet<>();
    for (Study study : studies) {
      lessons.add(study.id());
      study.train().forEach(task -> ids.add(task.id()));
      Studies.unseen(study).forEach(task -> ids.add(task.id()));
    }
    return entry ->
        ids.contains(entry.id())
            || ids.contains(Archive.RECALLED + entry.id())
            || entry.corrections().stream().anyMatch(said -> lessons.contains(said.lesson()));
  }

  private static String describe(
      int sessions, List<Entry> all, List<Entry> tasks, Ranking ranking) {
    long corrected = all.stream().filter(entry -> !entry.corrections().isEmpty()).count();
    StringBuilder text =
        new StringBuilder(
            "Sessions: %d. Requests: %d, of which %d corrected.\n"
                .formatted(sessions, all.size(), corrected));
    if (sessions == 0) {
      text.append(
          "`skillopt doctor` shows where sessions are looked for; --source names another agent.\n");
    }
    for (Entry entry : tasks) {
      int times = ranking.recurrence(entry);
      text.append(
          "\n%-7s %-5s %s%s"
              .formatted(
                  entry.outcome().name().toLowerCase(Locale.ROOT),
                  entry.side().name().toLowerCase(Locale.ROOT),
                  Sentences.line(entry.task().intent(), LINE),
                  times > 1 ? " (its kind in " + times + " sessions)" : ""));
      for (Correction correction : entry.corrections().stream().limit(3).toList()) {
        String words = correction.words().isEmpty() ? "(thumbs down)" : correction.words();
        text.append("\n              you said: ").append(Sentences.line(words, LINE));
      }
    }
    if (tasks.size() < all.size()) {
      text.append("\n\n%d more; --max-tasks lists them.".formatted(all.size() - tasks.size()));
    }
    return text.toString().strip();
  }
}
