package io.skillopt.internal.domain;

import io.skillopt.support.Hashes;
import io.skillopt.support.text.Terms;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Something that the agent should know, with the evidence for it. Its id outlives a rewording.
 *
 * @param rule the wish as one instruction, in the person's language
 * @param quotes oldest first, each checked against the message that it is from
 * @param wordedFrom the sessions that gave it its wording, and so are no evidence for it
 * @param line what the agent's instructions already say about it, if anything
 * @param replaces the id of the lesson that the person changed their mind about, or empty text
 * @param agent the source of the session in which it was last said, or empty text
 */
public record Lesson(
    String id,
    String rule,
    Basis basis,
    Scope scope,
    List<Quote> quotes,
    Set<String> wordedFrom,
    Optional<Line> line,
    String replaces,
    Author author,
    State state,
    String agent) {
  private static final int MOST_QUOTES = 50;
  private static final String FAILURE = "failure_";

  /** By sessions, which count double for a stated wish, as it is surer than an inferred habit. */
  public static final Comparator<Lesson> BEST_FIRST =
      Comparator.comparingInt(
              (Lesson lesson) -> lesson.sessions() * (lesson.basis == Basis.SAID ? 2 : 1))
          .thenComparing(lesson -> lesson.basis == Basis.SAID)
          .thenComparing(Lesson::lastSaid)
          .reversed()
          .thenComparing(Lesson::id);

  /** Why we believe that the person wants it. */
  public enum Basis {
    /** They stated it. */
    SAID,
    /** They keep asking for it. */
    REPEATED,
    /** The agent keeps making the same wrong call. Its quotes are errors, after the call. */
    FAILURE
  }

  /** Who found and worded it. */
  public enum Author {
    MODEL,
    CUES,
    STEPS
  }

  /** Whether it is believed. */
  public enum State {
    /** The cue miner has too little to go on so far. */
    TENTATIVE,
    ACTIVE,
    /** The person changed their mind. */
    REPLACED,
    /** A model has read the cue miner's quotes, and found no lesson in them. */
    DISMISSED
  }

  /** Where a lesson holds. */
  public enum Reach {
    PROJECT,
    /** In this project, and worded so that it could hold in any other. */
    GENERAL,
    /** In all of the person's projects. */
    USER,
    FOLDER,
    /** A procedure, which an agent loads when it is needed. */
    WORKFLOW
  }

  /**
   * Where it holds.
   *
   * @param name the folder, from the project's root, or the workflow's name; else empty text
   * @param occasion the kind of request that a workflow is for, or empty text
   */
  public record Scope(Reach reach, String name, String occasion) {
    public static Scope of(Reach reach) {
      return new Scope(reach, "", "");
    }
  }

  /** An item of an instruction file that says the same as a lesson, or else contradicts it. */
  public record Line(Path file, String text, boolean contradicted) {}

  /** Returns a lesson that is new, worded from all of its quotes. */
  public static Lesson of(
      String id, String rule, Basis basis, Scope scope, List<Quote> quotes, Author author) {
    return new Lesson(
            id,
            rule,
            basis,
            scope,
            List.of(),
            Set.of(),
            Optional.empty(),
            "",
            author,
            State.ACTIVE,
            "")
        .quoting(quotes)
        .reworded(rule, quotes);
  }

  /** Returns the id for a lesson that is first worded so. */
  public static String idFor(String rule) {
    return "lesson_" + Hashes.sha256(Terms.fold(rule)).substring(0, 12);
  }

  /** Returns the id for the lesson of a kind of wrong call. */
  public static String idForFailure(String key) {
    return FAILURE + Hashes.sha256(key).substring(0, 12);
  }

  /**
   * Returns whether the lesson with this id rests on failed calls, and not on the person's words.
   */
  public static boolean isFailure(String id) {
    return id.startsWith(FAILURE);
  }

  /** Returns in how many sessions it was said. */
  public int sessions() {
    return (int) quotes.stream().map(Quote::sessionId).distinct().count();
  }

  public Instant lastSaid() {
    return quotes.isEmpty() ? Instant.EPOCH : quotes.get(quotes.size() - 1).time();
  }

  public boolean isActive() {
    return state == State.ACTIVE;
  }

  /** Returns it with further quotes. A turn is quoted once, and the oldest quotes give way. */
  public Lesson quoting(List<Quote> more) {
    List<Quote> all = new ArrayList<>(quotes);
    more.stream()
        .filter(quote -> all.stream().noneMatch(quote::isOfSameTurn))
        .forEachOrdered(all::add);
    all.sort(Comparator.comparing(Quote::time));
    List<Quote> kept = List.copyOf(all.subList(Math.max(0, all.size() - MOST_QUOTES), all.size()));
    return new Lesson(
        id, rule, basis, scope, kept, wordedFrom, line, replaces, author, state, agent);
  }

  /** Returns it without one session's quotes. */
  public Lesson without(String session) {
    return new Lesson(
        id,
        rule,
        basis,
        scope,
        quotes.stream().filter(quote -> !quote.sessionId().equals(session)).toList(),
        wordedFrom.stream()
            .filter(other -> !other.equals(session))
            .collect(Collectors.toCollection(TreeSet::new)),
        line,
        replaces,
        author,
        state,
        agent);
  }

  /** Returns it in other words, which these quotes had a part in. */
  public Lesson reworded(String other, List<Quote> from) {
    Set<String> sessions = new TreeSet<>(wordedFrom);
    from.forEach(quote -> sessions.add(quote.sessionId()));
    return new Lesson(
        id,
        other,
        basis,
        scope,
        quotes,
        Collections.unmodifiableSet(sessions),
        line,
        replaces,
        author,
        state,
        agent);
  }

  public Lesson with(Basis other) {
    return new Lesson(
        id, rule, other, scope, quotes, wordedFrom, line, replaces, author, state, agent);
  }

  public Lesson with(Scope other) {
    return new Lesson(
        id, rule, basis, other, quotes, wordedFrom, line, replaces, author, state, agent);
  }

  public Lesson with(Line other) {
    return with(Optional.of(other));
  }

  public Lesson with(Optional<Line> other) {
    return new Lesson(
        id, rule, basis, scope, quotes, wordedFrom, other, replaces, author, state, agent);
  }

  public Lesson with(State other) {
    return new Lesson(
        id, rule, basis, scope, quotes, wordedFrom, line, replaces, author, other, agent);
  }

  public Lesson saidTo(String source) {
    return new Lesson(
        id, rule, basis, scope, quotes, wordedFrom, line, replaces, author, state, source);
  }

  public Lesson replacing(String other) {
    return new Lesson(
        id, rule, basis, scope, quotes, wordedFrom, line, other, author, state, agent);
  }
}
