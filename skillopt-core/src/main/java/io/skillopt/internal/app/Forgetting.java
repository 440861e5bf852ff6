package io.skillopt.internal.app;

import io.skillopt.api.Provider;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.adopt.Erasure;
import io.skillopt.internal.adopt.ForgottenRules;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.StoredFile;
import io.skillopt.support.Node;
import io.skillopt.support.SessionIds;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Removes a session with all that was drawn from it: its requests, quotes and memory entries, the
 * lessons and rules that rest on it alone, and the reports, logs, prompts and replies, any of which
 * may repeat it.
 *
 * <p>Doing it again finishes one that was cut short. For that, whatever says what is to go is
 * itself deleted late: the rules after all that repeats them, and their lessons and requests after
 * the rules.
 */
public final class Forgetting {
  private final Host host;
  private final String session;

  /** Takes the session's own id, or the one that is shown for it. */
  public Forgetting(Host host, String sessionId) {
    this.host = host;
    session = shown(sessionId);
  }

  /** Returns the ids of the live rules that went with it. */
  public List<String> run() throws IOException {
    return new Rules(host).locked(this::run);
  }

  private List<String> run(PendingRules pending) throws IOException {
    List<ProjectBooks> books = List.of(host.wiring().books(false), host.wiring().books(true));
    Set<String> gone = new HashSet<>(lessonsOfItAlone(books));
    gone.addAll(trainedByItAlone(books, pending.book()));
    ForgottenRules rules = new ForgottenRules(pending.book(), gone);
    for (Path night : pending.area().nights()) {
      pending.area().delete(night);
    }
    Files.deleteIfExists(host.jobFiles().log());
    forgetCalls();
    forgetChecks(books.get(0).checks(host.workspace().now()), rules);
    forgetMemory(rules);
    for (ProjectBooks each : books) {
      forgetRepeats(each, gone, rules);
    }
    List<String> removed = new Erasure(host.state(), pending.book(), rules).run();
    for (ProjectBooks each : books) {
      forgetLessons(each.lessons());
      forgetRequests(each.archive());
      each.saveMined();
      each.trials().forgetTraining(session);
      each.saveTrials();
    }
    StoredFile.dropEarlierCopies(host.state());
    StoredFile.dropEarlierCopies(host.state().simulated());
    new RecordedSessions(host.workspace(), host.state()).forget(session);
    return removed;
  }

  private String shown(String sessionId) {
    return SessionIds.shown(sessionId, host.workspace().redact(sessionId));
  }

  private Set<String> lessonsOfItAlone(List<ProjectBooks> books) throws IOException {
    Map<String, Boolean> alone = new HashMap<>();
    for (ProjectBooks each : books) {
      each.lessons()
          .all()
          .forEach(lesson -> alone.merge(lesson.id(), restsOnItAlone(lesson), Boolean::logicalAnd));
    }
    alone.values().removeIf(it -> !it);
    return alone.keySet();
  }

  /** Rules from bare thumbs-downs have no quote; they rest on the sessions that a model saw. */
  private Set<String> trainedByItAlone(List<ProjectBooks> books, RuleBook rules)
      throws IOException {
    Map<String, Set<String>> trainedBy = new HashMap<>(books.get(1).trials().trainedBy());
    trainedBy.putAll(books.get(0).trials().trainedBy());
    for (Rule rule : rules.all()) {
      if (rule.lesson().startsWith(Study.THUMBS_DOWN) && !trainedBy.containsKey(rule.lesson())) {
        trainedBy.put(rule.lesson(), mayHaveTrained(rule, books.get(0).archive()));
      }
    }
    trainedBy.values().removeIf(sessions -> !sessions.equals(Set.of(session)));
    return trainedBy.keySet();
  }

  /** Where its training was not noted, any thumbs-down that came before a rule may be behind it. */
  private static Set<String> mayHaveTrained(Rule rule, RequestArchive archive) {
    return archive.entries().stream()
        .filter(request -> request.isShown() && request.hasBareThumbsDown())
        .filter(request -> !request.time().isAfter(rule.offered()))
        .map(PastRequest::session)
        .collect(Collectors.toSet());
  }

  private boolean restsOnItAlone(Lesson lesson) {
    return !lesson.quotes().isEmpty() && lesson.without(session).quotes().isEmpty();
  }

  /** Any installed backend may have served an earlier night. */
  private void forgetCalls() throws IOException {
    Files.deleteIfExists(host.state().calls());
    for (Provider<Backend> provider : host.plugins().backends().providers()) {
      if (provider instanceof BackendProvider backend) {
        backend.forget(host.context());
      }
    }
  }

  private void forgetChecks(CheckBook checks, ForgottenRules rules) throws IOException {
    CheckBook.Entry blank = checks.of("");
    rules.ids().stream()
        .filter(id -> !checks.of(id).equals(blank))
        .forEach(id -> checks.put(id, blank));
    checks.forget(session);
    checks.save();
  }

  /** It looks only where this instance's own model could: never into another tenant's memory. */
  private void forgetMemory(ForgottenRules rules) throws IOException {
    Optional<Operation> list = PluginOperations.named(host, "memory_list");
    Optional<MemoryStore> store = host.context().memoryStore();
    if (list.isEmpty() || store.isEmpty()) {
      return;
    }
    try {
      for (String namespace :
          new Node(list.get().call(Map.of()).data()).get("namespaces").items(Node::text)) {
        for (MemoryEntry entry : store.get().list(namespace)) {
          if (rules.ids().stream().anyMatch(id -> Sops.isOf(id, entry))) {
            store.get().delete(entry);
          } else {
            new MemoryErasure(store.get(), id -> shown(id).equals(session)).run(entry);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Takes its words and its rules' words out of trials and the lessons that stay. */
  private void forgetRepeats(ProjectBooks each, Set<String> gone, ForgottenRules rules)
      throws IOException {
    Set<String> tasks =
        each.archive().entries().stream()
            .filter(request -> request.session().equals(session))
            .map(PastRequest::id)
            .collect(Collectors.toSet());
    each.trials()
        .forget(
            trial ->
                trial.quotes().stream().anyMatch(quote -> quote.sessionId().equals(session))
                    || trial.scores().stream().anyMatch(score -> tasks.contains(score.taskId()))
                    || rules.areIn(trial.toString()),
            trial ->
                gone.contains(trial.studyId())
                    || trial.patches().stream()
                        .map(Study::thumbsDownLesson)
                        .anyMatch(gone::contains)
                    || rules.areIn(trial.withoutWords().toString()));
    each.saveTrials();
    LessonBook lessons = each.lessons();
    lessons
        .all()
        .forEach(it -> lessons.put(it.with(it.line().filter(line -> !rules.areIn(line.text())))));
    each.saveMined();
  }

  private void forgetRequests(RequestArchive archive) {
    for (PastRequest request : archive.entries()) {
      if (request.session().equals(session)) {
        archive.remove(request);
      }
      request.forget(session);
    }
  }

  /** A change of mind is forgotten too: what a lesson had replaced takes its place. */
  private void forgetLessons(LessonBook lessons) {
    for (String id : lessons.all().stream().filter(this::restsOnItAlone).map(Lesson::id).toList()) {
      Lesson gone = lessons.find(id).orElseThrow();
      lessons.remove(id);
      lessons
          .find(gone.replaces())
          .filter(former -> gone.isActive())
          .ifPresent(former -> lessons.put(former.with(Lesson.State.ACTIVE)));
      lessons.all().stream()
          .filter(later -> later.replaces().equals(id))
          .forEach(later -> lessons.put(later.replacing(gone.replaces())));
    }
    lessons.all().forEach(lesson -> lessons.put(lesson.without(session)));
  }
}
