package io.skillopt.internal.app;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.learn.evidence.Studies;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.mine.CueLessons;
import io.skillopt.internal.mine.Mined;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.peer.TasksExport;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.internal.settings.MiningOptions;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.internal.store.RequestArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs a project's nights. */
public final class Nights {
  private final Host host;

  public Nights(Host host) {
    this.host = host;
  }

  /** Reads and checks a tasks file. */
  public TasksFile tasks(Path file) {
    return TasksFile.read(host.workspace(), host.wiring().mining().split(), file);
  }

  /**
   * Runs a night, on the new sessions or else on a tasks file, and adopts what it proves if {@code
   * auto_adopt} is on.
   *
   * @throws SkilloptException if another run is at work, or a real model would see an unreviewed
   *     file
   */
  public Night.Ending run(Night.Mode mode, Optional<TasksFile> file)
      throws IOException, InterruptedException {
    file.ifPresent(this::requireReviewed);
    return run(mode, file, UnaryOperator.identity());
  }

  /** Returns the first requests that a real backend would get, and sends nothing. */
  public List<Request> firstRequests(Optional<TasksFile> file)
      throws IOException, InterruptedException {
    List<Request> shown = new ArrayList<>();
    run(Night.Mode.DRY_RUN, file, calls -> calls.showingIn(shown));
    return shown;
  }

  private Night.Ending run(Night.Mode mode, Optional<TasksFile> file, UnaryOperator<ModelCalls> how)
      throws IOException, InterruptedException {
    String skillKey = Keys.TARGET_SKILL_PATH.key();
    Optional<Path> skill =
        file.flatMap(TasksFile::targetSkillPath)
            .filter(named -> !host.explicitSettings().containsKey(skillKey));
    try (Host withSkill =
        skill.isEmpty() ? null : host.with(Map.of(skillKey, host.context().resolve(skill.get())))) {
      Host chosen = withSkill == null ? host : withSkill;
      Night.Stages stages = chosen.wiring().night(how.apply(chosen.wiring().calls()));
      Rules rules = new Rules(chosen);
      return rules.locked(
          pending -> {
            Night.Ending ending = new Night(stages, pending, mode, file).run();
            if (mode != Night.Mode.DRY_RUN) {
              Relocation.remember(chosen);
              new RecordedSessions(chosen.workspace(), chosen.state()).forgetOldSessions();
            }
            boolean automatic =
                mode == Night.Mode.RUN
                    && stages.adoption().automatic()
                    && ending.report().failure().isEmpty()
                    && ending.waiting().isEmpty();
            boolean adopted =
                automatic
                    && ending.staging().isPresent()
                    && rules.adoption(pending).automatically(ending.staging().get());
            return new Night.Ending(
                ending.report(), ending.staging(), adopted, ending.waiting(), ending.cause());
          });
    }
  }

  /** Refuses a file that nobody has read, unless only the mock would. */
  public void requireReviewed(TasksFile tasks) {
    if (!tasks.reviewed()
        && !(host.target().backend().isSimulated() && host.optimizer().backend().isSimulated())) {
      throw SkilloptException.refused(
          "unreviewed_tasks_file",
          "the tasks file is not reviewed, so only the mock may read it; check that it holds nothing private, then set \"reviewed\": true in it");
    }
  }

  /**
   * Returns what the nights so far believe, best first: the real ones, or the previews if there was
   * no other.
   */
  public List<Lesson> lessons() throws IOException {
    return books().lessons().active();
  }

  /** Returns the books of the real nights, or those of the mock's if there was no other. */
  public ProjectBooks books() throws IOException {
    ProjectBooks real = host.wiring().books(false);
    NightLog log = real.log();
    return log.model().isEmpty() && real.lessons().all().isEmpty()
        ? host.wiring().books(true)
        : real;
  }

  /**
   * Returns the tasks that the cue miner finds in some sessions, for review. It changes no state.
   */
  public TasksExport export(List<NewSession> sessions) throws InterruptedException {
    Context context = host.context();
    MiningOptions mining = host.wiring().mining();
    LessonBook book = LessonBook.inMemory();
    RequestArchive archive = RequestArchive.inMemory(mining.archiveSize());
    new Miner(host.workspace(), mining, book, archive, Mined.nothing()).fileByCues(sessions);
    archive.trim();
    LearningOptions learning = LearningOptions.of(context);
    List<Lesson> lessons = CueLessons.in(archive.entries());
    List<Demand> demands =
        lessons.stream().map(lesson -> new Demand(lesson, List.of(), 1, true)).toList();
    // Studies only tell which of the requests beyond max_tasks to keep.
    List<Study> studies =
        archive.entries().size() <= learning.maxTasks()
            ? List.of()
            : new Studies(learning, archive.entries())
                .lessons(demands, Optional.empty(), false)
                .recalling(archive.entries());
    TasksExport.Header header =
        new TasksExport.Header(
            host.workspace().redact(context.project().toString()),
            String.join(",", context.get(Keys.SOURCE)),
            sessions.size(),
            learning.skillPath().map(Path::toString).orElse(""),
            learning.maxTasks());
    return TasksExport.of(header, archive.entries(), lessons, studies);
  }
}
