package io.skillopt.internal.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.call.Model;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.prompt.Prompts;
import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Gist;
import io.skillopt.internal.text.Neighbours;
import io.skillopt.internal.text.Similarity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans what a night studies: lessons first, then the tasks that bring their own criteria. All
 * studies together use at most {@code max_tasks} different tasks, apart from recalled ones.
 */
public final class Studies {
  /** Bounds the work of planning when many lessons are not wanted. */
  private static final int MOST_LESSONS = 60;

  /**
   * A further lesson with less room than this could prove nothing, so it waits for a later night.
   */
  private static final int LEAST_ROOM = 6;

  private final Context context;
  private final List<Entry> entries;
  private final List<Study> planned = new ArrayList<>();
  private final Set<String> used = new HashSet<>();

  private Studies(Context context, List<Entry> entries) {
    this.context = context;
    this.entries = entries;
  }

  /** Returns tonight's studies, most promising first. */
  public static List<Study> plan(Host host, Archive archive, Optional<Model> model)
      throws InterruptedException {
    return plan(host, archive, model, study -> true);
  }

  /**
   * Like {@link #plan(Host, Archive, Optional)}, leaving out the studies that are not wanted, such
   * as those already settled, so that they use up none of {@code max_tasks}.
   */
  public static List<Study> plan(
      Host host, Archive archive, Optional<Model> model, Predicate<Study> wanted)
      throws InterruptedException {
    Context context = host.context();
    Studies studies = new Studies(context, archive.entries());
    LessonStudies maker = new LessonStudies(studies.entries);
    for (Lesson lesson : studies.lessons()) {
      Optional<Study> study = studies.draft(maker, lesson).filter(wanted);
      if (study.isPresent() && model.isPresent() && context.get(Keys.LLM_MINE)) {
        maker.consult(new Chooser(model.get(), Prompts.of(context)), lesson, study.get());
        study = studies.draft(maker, lesson);
      }
      study.ifPresent(studies::addLesson);
    }
    OwnStudies.of(studies.withOwnCriteria(), context.get(Keys.FANOUT)).stream()
        .filter(own -> !own.train().isEmpty() && wanted.test(own))
        .forEach(studies.planned::add);
    return studies.recalling(studies.entries);
  }

  /** Returns the studies of a tasks file: its lessons as on a night, and all its other tasks. */
  public static List<Study> ofFile(Host host, List<Entry> entries) {
    Context context = host.context();
    Studies studies = new Studies(context, entries);
    LessonStudies maker = new LessonStudies(entries);
    for (Lesson lesson : studies.lessons()) {
      studies.draft(maker, lesson).ifPresent(studies::addLesson);
    }
    List<Entry> own =
        entries.stream()
            .filter(entry -> entry.origin() != Entry.Origin.MINED || entry.hasOwnCriterion())
            .toList();
    studies.planned.addAll(
        OwnStudies.of(OwnStudies.withoutRepeats(own, host::warn), context.get(Keys.FANOUT)));
    if (context.get(Keys.RECALL_K) == 0) {
      return List.copyOf(studies.planned);
    }
    Map<String, Entry> known = new LinkedHashMap<>();
    try {
      Archive.open(host, host.stateDir()).entries().forEach(entry -> known.put(entry.id(), entry));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    entries.forEach(entry -> known.put(entry.id(), entry));
    return studies.recalling(List.copyOf(known.values()));
  }

  /** Returns a study's held-out and test tasks. */
  public static List<Task> unseen(Study study) {
    return Stream.concat(study.heldOut().stream().map(Study.HeldOut::task), study.test().stream())
        .toList();
  }

  private int room() {
    return context.get(Keys.MAX_TASKS) - used.size();
  }

  private Optional<Study> draft(LessonStudies maker, Lesson lesson) {
    return planned.isEmpty() || room() >= LEAST_ROOM ? maker.of(lesson, room()) : Optional.empty();
  }

  private List<Lesson> lessons() {
    List<Lesson> lessons =
        onTarget(
            Lesson.in(entries),
            lesson ->
                lesson.on(LessonStudies::trains).stream()
                    .map(
                        said ->
                            said.entry().task().intent() + " " + said.correction().instruction())
                    .collect(Collectors.joining(" ")));
    return lessons.subList(0, Math.min(MOST_LESSONS, lessons.size()));
  }

  /** With fan-out, a lesson taught only while one skill was in use is tried on that skill too. */
  private void addLesson(Study study) {
    study.train().forEach(task -> used.add(task.id()));
    unseen(study).forEach(task -> used.add(task.id()));
    planned.add(study);
    String skill = study.train().get(0).skillHint();
    if (context.get(Keys.FANOUT)
        && !skill.isEmpty()
        && study.train().stream().allMatch(task -> task.skillHint().equals(skill))) {
      planned.add(
          new Study(
              study.id() + "@" + skill,
              study.lesson(),
              study.procedure(),
              study.quotes(),
              skill,
              study.train(),
              study.heldOut(),
              study.test()));
    }
  }

  /**
   * Returns the archived tasks with criteria of their own that fit in the night. A model's rubric
   * counts only on a recurring task, and no session that is evidence for a lesson may train.
   */
  private List<Entry> withOwnCriteria() {
    Set<String> evidence = new HashSet<>();
    planned.forEach(study -> unseen(study).forEach(task -> evidence.add(task.id())));
    Set<String> spared = new HashSet<>();
    entries.stream().filter(e -> evidence.contains(e.id())).forEach(e -> spared.add(e.session()));
    Ranking ranking = new Ranking(entries);
    List<Entry> own =
        entries.stream()
            .filter(e -> e.isGiven() || (e.hasOwnCriterion() && ranking.recurrence(e) > 1))
            .filter(e -> !(LessonStudies.trains(e) && spared.contains(e.session())))
            .toList();
    own = onTarget(ranking.sorted(own), entry -> entry.task().intent());
    List<Entry> chosen = new ArrayList<>();
    Neighbours<Entry> twins = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    int heldOut = (int) own.stream().filter(entry -> !LessonStudies.trains(entry)).count();
    own.stream()
        .filter(LessonStudies::trains)
        .limit(Math.max(0, room() - Math.min(heldOut, room() / 2)))
        .forEach(chosen::add);
    own.stream().filter(LessonStudies::trains).forEach(entry -> twins.add(entry.identity(), entry));
    for (Entry entry : own) {
      if (chosen.size() < room()
          && !LessonStudies.trains(entry)
          && twins.nearest(entry.identity()).isEmpty()) {
        twins.add(entry.identity(), entry);
        chosen.add(entry);
      }
    }
    return chosen;
  }

  /** Keeps what shares a word with the target skill, or everything if nothing does. */
  private <T> List<T> onTarget(List<T> items, Function<T, String> text) {
    Optional<Path> skill = context.find(Keys.TARGET_SKILL_PATH).filter(Files::isRegularFile);
    if (items.isEmpty() || skill.isEmpty() || !context.get(Keys.TARGET_TASK_FILTER)) {
      return items;
    }
    Bag words;
    try {
      words = Bag.of(Gist.of(new String(Files.readAllBytes(skill.get()), UTF_8)));
    } catch (IOException e) {
      throw SkilloptException.failed("unreadable_document", "cannot read " + skill.get(), e);
    }
    List<T> kept =
        items.stream().filter(item -> words.sharedWeight(Bag.of(text.apply(item))) > 0).toList();
    return kept.isEmpty() ? items : kept;
  }

  private List<Study> recalling(List<Entry> archived) {
    int count = context.get(Keys.RECALL_K);
    return planned.stream()
        .map(study -> count == 0 ? study : Recall.into(study, archived, count, planned))
        .toList();
  }
}
