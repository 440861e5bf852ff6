package io.skillopt.internal.mine;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.llm.Model;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.settings.MiningOptions;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Enters what new sessions hold in a lesson book and a request archive, and saves neither. Mining
 * the same turns again changes nothing.
 */
public final class Miner {
  private final Workspace workspace;
  private final MiningOptions options;
  private final LessonBook book;
  private final RequestArchive archive;
  private final Mined result;

  public Miner(
      Workspace workspace,
      MiningOptions options,
      LessonBook book,
      RequestArchive archive,
      Mined result) {
    this.workspace = workspace;
    this.options = options;
    this.book = book;
    this.archive = archive;
    this.result = result;
  }

  /** Returns whether a book has lessons of the cue miner that no model has read yet. */
  public static boolean awaitsAModel(LessonBook book, Set<String> decided) {
    return book.all().stream().anyMatch(lesson -> ModelMiner.isUnreadCueLesson(lesson, decided));
  }

  /** Finds lessons by cue phrases. */
  public void byCues(List<NewSession> sessions) throws InterruptedException {
    fileByCues(sessions);
    result.lessons().addAll(CueLessons.update(book, archive.entries()));
    noteAgents(sessions);
    archive.trim();
  }

  /** Files the requests with the corrections that cue phrases show, and leaves the book alone. */
  public void fileByCues(List<NewSession> sessions) throws InterruptedException {
    List<NewSession> fresh = worthMining(sessions);
    RequestFiler filer = new RequestFiler(archive, options.split());
    CorrectionGroups groups = new CorrectionGroups(archive.entries());
    List<List<RequestFiler.Draft>> read =
        Parallel.map(
            workspace.executor(),
            Runtime.getRuntime().availableProcessors(),
            fresh,
            each -> drafts(each, each.session().turns().size()));
    for (int i = 0; i < fresh.size(); i++) {
      filer.file(fresh.get(i).session().id(), read.get(i), groups::file);
      result.turns().put(fresh.get(i), fresh.get(i).session().turns().size());
    }
  }

  /**
   * Has a model find the lessons. Only its lessons count: it reads the quotes of the cue miner's
   * too, and those that it does not take up are dismissed.
   *
   * @param tries how often to ask for a reply that cannot be read
   * @throws NightStopped if the backend is dead, or waits for answers
   */
  public void byModel(
      List<NewSession> sessions, Model model, Prompts prompts, int tries, Background background)
      throws InterruptedException {
    RequestFiler filer = new RequestFiler(archive, options.split());
    Consumer<Passage> done =
        passage -> {
          passage
              .source()
              .ifPresent(
                  source -> {
                    filer.file(
                        source.session().session().id(),
                        drafts(source.session(), source.turns()),
                        this::withModelsLesson);
                    result.turns().put(source.session(), source.turns());
                  });
          book.find(passage.cueLesson())
              .filter(lesson -> lesson.author() == Lesson.Author.CUES)
              .ifPresent(lesson -> book.put(lesson.with(Lesson.State.DISMISSED)));
        };
    try {
      new ModelMiner(
              new ModelMiner.Asking(model, prompts, tries),
              options,
              book,
              background,
              new EarlierMessages(archive.entries()),
              result,
              done)
          .read(worthMining(sessions));
    } finally {
      noteAgents(sessions);
    }
    archive.trim();
  }

  private void noteAgents(List<NewSession> sessions) {
    Map<String, String> sources = new HashMap<>();
    sessions.forEach(fresh -> sources.put(fresh.session().id(), fresh.source()));
    for (Lesson lesson : book.active()) {
      lesson.quotes().stream()
          .reduce((first, last) -> last)
          .map(quote -> sources.get(quote.sessionId()))
          .ifPresent(source -> book.put(lesson.saidTo(source)));
    }
  }

  private Correction withModelsLesson(Correction correction) {
    Quote turn = new Quote(correction.session(), correction.time(), "", "");
    return book.all().stream()
        .filter(
            lesson ->
                lesson.author() == Lesson.Author.MODEL
                    && lesson.quotes().stream().anyMatch(turn::isOfSameTurn))
        .findFirst()
        .map(lesson -> correction.inLesson(lesson.id()).saying(lesson.rule()))
        .orElse(correction);
  }

  private List<RequestFiler.Draft> drafts(NewSession fresh, int turns) {
    return Conversation.read(
            new Conversation.Reader(options.objections(), options.approvals()),
            fresh.session(),
            turns)
        .stream()
        .filter(each -> each.lastTurn >= result.turnsRead(fresh) || each.rated)
        .map(each -> RequestFiler.Draft.of(fresh.session(), each))
        .toList();
  }

  /**
   * Returns them oldest first. A script's single prompt says nothing of what a person wants, unless
   * a person rated it.
   */
  private List<NewSession> worthMining(List<NewSession> sessions) {
    List<NewSession> worth = new ArrayList<>();
    for (NewSession fresh : sessions) {
      SessionDigest session = fresh.session();
      int said =
          session.turns().stream()
              .mapToInt(turn -> turn.prompts().size() + turn.feedback().size())
              .sum();
      if (said > (session.isHeadless() ? 1 : 0)) {
        worth.add(fresh);
      } else {
        result.turns().put(fresh, session.turns().size());
      }
    }
    worth.sort(
        Comparator.comparing((NewSession each) -> each.session().turns().get(0).time())
            .thenComparing(each -> each.session().id()));
    return worth;
  }
}
