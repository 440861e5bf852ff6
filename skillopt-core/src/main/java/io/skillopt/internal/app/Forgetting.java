package io.skillopt.internal.app;

import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.internal.store.RequestArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes a session with all that was drawn from it: its requests and quotes, the lessons and rules
 * that rest on it alone, and the reports and cached replies, any of which may repeat it. Doing it
 * again finishes one that was cut short.
 */
public final class Forgetting {
  private final Host host;
  private final String sessionId;
  private final String session;

  public Forgetting(Host host, String sessionId) {
    this.host = host;
    this.sessionId = sessionId;
    session = RecordedSessions.shownId(sessionId, host.workspace().redact(sessionId));
  }

  /** Returns the ids of the live rules that went with it. */
  public List<String> run() throws IOException {
    Rules rules = new Rules(host);
    return rules.locked(
        pending -> {
          List<ProjectBooks> books = List.of(host.wiring().books(false), host.wiring().books(true));
          Set<String> gone = new HashSet<>();
          for (ProjectBooks each : books) {
            each.lessons().all().stream()
                .filter(this::restsOnItAlone)
                .forEach(lesson -> gone.add(lesson.id()));
          }
          List<Rule> removals =
              rules.live(pending.book()).stream()
                  .filter(
                      patch ->
                          pending
                              .book()
                              .find(patch.id())
                              .filter(rule -> gone.contains(rule.lesson()))
                              .isPresent())
                  .map(rules::removal)
                  .toList();
          if (!removals.isEmpty()) {
            rules.adoption(pending).adopt(removals, Decision.Action.REMOVE, true);
          }
          pending.book().withdraw(rule -> gone.contains(rule.lesson()));
          pending.book().save();
          for (Path night : pending.area().nights()) {
            pending.area().delete(night);
          }
          Files.deleteIfExists(host.state().calls());
          for (ProjectBooks each : books) {
            takeOut(each, gone);
          }
          new RecordedSessions(host.workspace(), host.state()).forget(sessionId);
          return removals.stream().map(Rule::id).toList();
        });
  }

  private boolean restsOnItAlone(Lesson lesson) {
    return !lesson.quotes().isEmpty() && lesson.without(session).quotes().isEmpty();
  }

  private void takeOut(ProjectBooks books, Set<String> gone) throws IOException {
    RequestArchive archive = books.archive();
    LessonBook lessons = books.lessons();
    Set<String> tasks = new HashSet<>();
    for (PastRequest request : archive.entries()) {
      if (request.session().equals(session)) {
        tasks.add(request.id());
        archive.remove(request);
      }
      request.forget(session);
    }
    books
        .trials()
        .forget(
            trial ->
                trial.quotes().stream().anyMatch(quote -> quote.sessionId().equals(session))
                    || trial.scores().stream().anyMatch(score -> tasks.contains(score.taskId())),
            trial -> gone.contains(trial.studyId()));
    books.saveTrials();
    lessons.all().forEach(lesson -> lessons.put(lesson.without(session)));
    gone.forEach(lessons::remove);
    books.saveMined();
  }
}
