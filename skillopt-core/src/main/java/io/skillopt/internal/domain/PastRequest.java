package io.skillopt.internal.domain;

import io.skillopt.support.text.TermSet;
import io.skillopt.support.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One request with all that is known of it. It changes as the request recurs or is corrected. */
public final class PastRequest {
  /** How the request went at the time; the peer's {@code outcome}. */
  public enum Outcome {
    SUCCESS,
    FAIL,
    MIXED,
    UNKNOWN
  }

  /** Where the request came from. */
  public enum Origin {
    /** Found in a session by us. */
    MINED,
    /** Written in a tasks file, or found by the peer. */
    REAL,
    /** A reworded copy of another task, which only ever trains. */
    DREAM
  }

  /** What starts each of the user's turns in a mined context. */
  public static final String USER = "User: ";

  private static final int MOST_SESSIONS = 50;
  private static final int MOST_CORRECTIONS = 12;
  private static final int TERMS_OF_A_FULL_REQUEST = 3;

  private final Instant time;
  private final Origin origin;
  private final Set<String> sessions = new LinkedHashSet<>();
  private final List<Correction> corrections = new ArrayList<>();
  private final Map<String, Boolean> verdicts = new TreeMap<>();
  private Task task;
  private Outcome outcome = Outcome.UNKNOWN;
  private Side side = Side.TRAIN;
  private boolean shown;
  private @Nullable TermSet identity;

  /** Starts an entry. The session is empty text when it is not known. */
  public PastRequest(Task task, Origin origin, String session, Instant time) {
    this.task = task;
    this.origin = origin;
    this.time = time;
    recurIn(session);
  }

  public String id() {
    return task.id();
  }

  /** Returns the task, with a criterion only if it has one apart from its corrections. */
  public Task task() {
    return task;
  }

  /** Returns the task under its own criterion, or else under its corrections. */
  public Task judged() {
    String rubric = rubric();
    return hasOwnCriterion() || rubric.isEmpty() ? task : task.judgedBy(Criterion.rubric(rubric));
  }

  /** Returns its corrections as one rubric, a line each. */
  public String rubric() {
    Set<String> lines = new LinkedHashSet<>();
    corrections.forEach(correction -> lines.add(correction.instruction()));
    lines.remove("");
    return String.join("\n", lines);
  }

  public boolean hasOwnCriterion() {
    return task.criterion().kind() != Criterion.Kind.NONE;
  }

  public void judgeBy(Criterion criterion) {
    task = task.judgedBy(criterion);
  }

  /** Returns whether it brought its criterion with it, from a tasks file or from the peer. */
  public boolean isGiven() {
    return origin != Origin.MINED && hasOwnCriterion();
  }

  public void reword(String intent, String context) {
    update(
        new Task(
            id(),
            intent,
            context,
            task.system(),
            task.attempted(),
            task.criterion(),
            task.tags(),
            task.skillHint()));
  }

  /** Takes the texts of a later reading. Its id and its criterion stay. */
  public void update(Task later) {
    task =
        new Task(
            id(),
            later.intent(),
            later.context(),
            task.system(),
            later.attempted(),
            task.criterion(),
            later.tags(),
            later.skillHint());
    identity = null;
  }

  public Origin origin() {
    return origin;
  }

  public Instant time() {
    return time;
  }

  /** Returns the session that its text is from, or a name of its own if there is none. */
  public String session() {
    return sessions.isEmpty() ? "task:" + id() : sessions.iterator().next();
  }

  /** Returns the sessions in which it was asked, its own first. */
  public Set<String> sessions() {
    return Collections.unmodifiableSet(sessions);
  }

  public void recurIn(String session) {
    if (!session.isEmpty() && sessions.size() < MOST_SESSIONS) {
      sessions.add(session);
    }
  }

  /** Takes out what a session added to another's request. */
  public void forget(String session) {
    sessions.remove(session);
    corrections.removeIf(said -> said.session().equals(session));
  }

  public List<Correction> corrections() {
    return Collections.unmodifiableList(corrections);
  }

  /** Adds a correction, unless it already has it. One that has no lesson yet may gain one. */
  public void correct(Correction correction) {
    outcome = Outcome.FAIL;
    Predicate<Correction> same =
        known ->
            known.session().equals(correction.session())
                && known.words().equals(correction.words());
    corrections.removeIf(same.and(known -> !known.isStanding() && correction.isStanding()));
    if (corrections.stream().anyMatch(same)) {
      return;
    }
    if (corrections.size() == MOST_CORRECTIONS && correction.isStanding()) {
      corrections.removeIf(known -> !known.isStanding());
    }
    if (corrections.size() < MOST_CORRECTIONS) {
      corrections.add(correction);
    }
  }

  /** Returns whether one of its corrections belongs to a lesson. */
  public boolean teaches() {
    for (Correction correction : corrections) {
      if (correction.isStanding()) {
        return true;
      }
    }
    return false;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** Records how it went. A failure is never forgotten, and no news changes nothing. */
  public void went(Outcome how) {
    outcome = outcome == Outcome.FAIL || how == Outcome.UNKNOWN ? outcome : how;
  }

  public Side side() {
    return side;
  }

  public void place(Side side) {
    this.side = side;
  }

  /** Returns whether reflection has seen it. */
  public boolean isShown() {
    return shown;
  }

  public void markShown() {
    shown = true;
  }

  /** Returns, by lesson, whether a model found that the lesson applies to this request. */
  public Map<String, Boolean> verdicts() {
    return Collections.unmodifiableMap(verdicts);
  }

  public void remember(String lesson, boolean applies) {
    verdicts.put(lesson, applies);
  }

  /** Returns whether all that is known against it is a thumbs-down with no words. */
  public boolean hasBareThumbsDown() {
    return !hasOwnCriterion()
        && rubric().isEmpty()
        && corrections.stream().anyMatch(said -> said.words().isEmpty());
  }

  /** Returns its first correction that belongs to a lesson, if it has one. */
  public Optional<Correction> correctionFor(String lesson) {
    for (Correction said : corrections) {
      if (said.lesson().equals(lesson)) {
        return Optional.of(said);
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the terms by which near-duplicates are known. "Commit this" is a different task after
   * each piece of work, so a very short request takes in the one before it.
   */
  public TermSet identity() {
    if (identity == null) {
      Set<String> terms = Terms.of(task.intent());
      int before = task.context().lastIndexOf(USER);
      if (terms.size() < TERMS_OF_A_FULL_REQUEST && before >= 0) {
        String turn = task.context().substring(before + USER.length());
        terms.addAll(Terms.of(turn.lines().findFirst().orElse("")));
      }
      identity = TermSet.of(terms);
    }
    return identity;
  }
}
