package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.llm.Model;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.settings.MiningOptions;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.support.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Has a model read many sessions' typed messages together, a call at a time, so that each call
 * knows the lessons of the one before. Not thread-safe.
 */
final class ModelMiner {
  static final String STAGE = "mine";

  /** Few texts take less than this for a token; code and Chinese come close. */
  private static final int BYTES_PER_TOKEN = 3;

  private static final int LEAST_ROOM = 1200;
  private static final int FAILURES_A_NIGHT = 3;

  private final Model model;
  private final Prompts prompts;
  private final int tries;
  private final MiningOptions options;
  private final LessonBook book;
  private final Background background;
  private final EarlierMessages earlier;
  private final Consumer<Passage> done;
  private final Set<String> found;
  private final Set<String> notes;
  private final Set<NewSession> left = new HashSet<>();
  private final List<Passage> refused = new ArrayList<>();
  private boolean answered;
  private int failures;
  private int largestBatch = Integer.MAX_VALUE;

  /** The model, its prompts, and how often to ask for a reply that cannot be read. */
  record Asking(Model model, Prompts prompts, int tries) {}

  ModelMiner(
      Asking asking,
      MiningOptions options,
      LessonBook book,
      Background background,
      EarlierMessages earlier,
      Mined result,
      Consumer<Passage> done) {
    model = asking.model();
    prompts = asking.prompts();
    tries = asking.tries();
    this.options = options;
    this.book = book;
    this.background = background;
    this.earlier = earlier;
    this.done = done;
    found = result.lessons();
    notes = result.notes();
  }

  /**
   * Reads as much as the budget allows: marked sessions first, then the others from both ends, so
   * that the latest words are heard and a backlog still shrinks.
   *
   * @throws NightStopped if the backend is dead, or waits for answers
   */
  void read(List<NewSession> oldestFirst) throws InterruptedException {
    Deque<Passage> queue = new ArrayDeque<>();
    int size = Math.max(LEAST_ROOM, (int) Math.min(contextBytes(), model.room()) / 4);
    byUrgency(oldestFirst).forEach(session -> queue.addAll(Passage.of(session, size)));
    book.all().stream()
        .filter(lesson -> isUnreadCueLesson(lesson, background.decided()))
        .map(Passage::of)
        .forEach(queue::add);
    List<Passage> resting =
        queue.stream().filter(passage -> model.keepsFailingOn(passage.text())).toList();
    if (!resting.isEmpty()) {
      queue.removeAll(new HashSet<>(resting));
      leave(
          resting,
          "The model has failed on part of a session three times, so that session waits for up to 30 days or another model.");
    }
    try {
      while (!queue.isEmpty() && failures < FAILURES_A_NIGHT) {
        List<Passage> batch = nextBatch(queue);
        if (batch.isEmpty() && !queue.isEmpty()) {
          notes.add(
              answered || failures > 0
                  ? "Mining has used its half of max_tokens_per_night; the other sessions wait for the next night."
                  : "No session was read: half of max_tokens_per_night has no room for one mining call. Raise it to 20,000 or more.");
          return;
        }
        ask(batch);
      }
      if (!refused.isEmpty()) {
        notes.add("Every mining call was refused or cut off, so its sessions come again.");
      }
    } catch (NightStopped stop) {
      if (stop.why() != NightStopped.Cause.CAP) {
        throw stop;
      }
      notes.add("Mining stopped at its half of a cap: " + stop.reason() + ".");
    }
  }

  static boolean isUnreadCueLesson(Lesson lesson, Set<String> decided) {
    return lesson.author() == Lesson.Author.CUES
        && !decided.contains(lesson.id())
        && lesson.state() != Lesson.State.DISMISSED;
  }

  private static List<NewSession> byUrgency(List<NewSession> oldestFirst) {
    Deque<NewSession> rest = new ArrayDeque<>(oldestFirst);
    List<NewSession> order = new ArrayList<>();
    while (!rest.isEmpty()) {
      order.add(order.size() % 2 == 0 ? rest.removeLast() : rest.removeFirst());
    }
    order.sort(Comparator.comparing(session -> !session.isMarked()));
    return order;
  }

  private List<Passage> nextBatch(Deque<Passage> queue) {
    List<Passage> batch = new ArrayList<>();
    int room = Math.min(room().messages(), largestBatch);
    queue.removeIf(this::followsAFailure);
    // One passage is always tried if the budget allows, however little the context leaves.
    while (!queue.isEmpty()
        && (queue.getFirst().bytes() <= room
            || (batch.isEmpty() && model.room() >= contextBytes()))) {
      room -= queue.getFirst().bytes();
      batch.add(queue.removeFirst());
    }
    return batch;
  }

  private boolean followsAFailure(Passage passage) {
    return passage.source().filter(source -> left.contains(source.session())).isPresent();
  }

  /** A quarter of the context is left for the reply. */
  private long contextBytes() {
    return options.contextTokens() * 3L / 4 * BYTES_PER_TOKEN;
  }

  private MiningPrompt.Room room() {
    long bytes =
        Math.min(contextBytes(), model.room())
            - prompts.size(MiningPrompt.TEMPLATE)
            - options.preferences().getBytes(UTF_8).length;
    return MiningPrompt.Room.of(
        (int) Math.max(0, Math.min(bytes, Integer.MAX_VALUE)), background, known());
  }

  private List<Lesson> known() {
    return Stream.concat(
            book.active().stream()
                .filter(
                    lesson ->
                        lesson.author() == Lesson.Author.MODEL
                            || background.decided().contains(lesson.id())),
            background.elsewhere().stream().filter(lesson -> book.find(lesson.id()).isEmpty()))
        .toList();
  }

  /**
   * Returns whether one call read a batch. If it gets no reply it is halved, until the one passage
   * at fault is passed over (if it was refused) or left for another night.
   */
  private boolean ask(List<Passage> passages) throws InterruptedException {
    List<Passage> batch = passages.stream().filter(passage -> !followsAFailure(passage)).toList();
    List<TypedMessage> messages =
        batch.stream().flatMap(passage -> passage.messages().stream()).toList();
    if (messages.isEmpty()) {
      batch.stream().filter(passage -> !followsARefusal(passage)).forEach(done);
      return false;
    }
    if (failures >= FAILURES_A_NIGHT) {
      leave(
          batch,
          "Mining stopped after three failures; the other sessions wait for the next night.");
      return false;
    }
    MiningPrompt prompt =
        MiningPrompt.of(messages, earlier.like(messages, known()), known(), background, room());
    boolean garbled = false;
    for (int triesBefore = 0; triesBefore < tries; triesBefore++) {
      Request request = prompt.request(prompts, options.preferences(), triesBefore);
      Optional<Reply> reply = model.ask(STAGE, request);
      if (reply.isEmpty() && (batch.size() > 1 || model.isHopeless(request))) {
        halve(batch);
        return false;
      }
      if (reply.isEmpty()) {
        fail(batch, "A mining call failed; its sessions come again on the next night.");
        return false;
      }
      Optional<List<Node>> lessons = LessonReply.parse(reply.get().text());
      garbled = LessonReply.isTorn(reply.get().text(), lessons.map(List::size).orElse(0));
      if (lessons.isPresent() && (!garbled || triesBefore == tries - 1)) {
        enter(prompt, lessons.get(), garbled);
        messages.forEach(earlier::add);
        answered = true;
        passOver();
        batch.forEach(done);
        return true;
      }
      model.forget(request);
    }
    // A model may decline one passage in prose. A person who answers is not asked again.
    if (tries > 1 && (batch.size() > 1 || (answered && !garbled))) {
      halve(batch);
    } else {
      fail(
          batch,
          "A mining reply held no list of lessons, so its sessions come again; lower context_tokens, or choose a more capable optimizer_model.");
    }
    return false;
  }

  private void enter(MiningPrompt prompt, List<Node> lessons, boolean garbled) {
    LessonReply reader =
        new LessonReply(prompt, book, options.preferencesTrusted(), background.now());
    if (garbled || lessons.stream().anyMatch(reader::isUnfounded)) {
      notes.add(
          "Some of the model's lessons were dropped, for "
              + (garbled ? "broken JSON." : "quoting nothing that you typed."));
    }
    lessons.forEach(object -> reader.enter(object).ifPresent(lesson -> found.add(lesson.id())));
  }

  private void fail(List<Passage> batch, String note) {
    if (batch.size() == 1 && tries > 1) {
      model.failedOn(batch.get(0).text());
    }
    failures++;
    leave(batch, note);
  }

  private void halve(List<Passage> batch) throws InterruptedException {
    if (batch.size() == 1) {
      refused.addAll(batch);
      passOver();
      return;
    }
    boolean first = ask(batch.subList(0, batch.size() / 2));
    boolean second = ask(batch.subList(batch.size() / 2, batch.size()));
    // No passage was at fault, so the size may have been.
    if (first && second) {
      largestBatch = Math.min(largestBatch, batch.stream().mapToInt(Passage::bytes).sum() / 2);
    }
  }

  /** Until some call has been answered, the fault may lie in a setting and not in the text. */
  private void passOver() {
    if (answered && !refused.isEmpty()) {
      notes.add(
          "The model refused part of a session or was cut off on it, so that part was passed over.");
      refused.forEach(done);
      refused.clear();
    }
  }

  private boolean followsARefusal(Passage passage) {
    Optional<NewSession> session = passage.source().map(source -> source.session());
    return refused.stream()
        .anyMatch(it -> it.source().map(source -> source.session()).equals(session));
  }

  private void leave(List<Passage> batch, String note) {
    notes.add(note);
    batch.forEach(passage -> passage.source().ifPresent(source -> left.add(source.session())));
  }
}
