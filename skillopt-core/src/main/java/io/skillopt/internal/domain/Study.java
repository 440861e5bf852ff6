package io.skillopt.internal.domain;

import java.util.List;
import java.util.stream.Stream;

/**
 * One thing to learn, with the tasks to learn it from and the tasks that can prove it. Nothing but
 * {@code train} and {@code lesson} may reach reflection.
 *
 * @param id the same on every night
 * @param lesson the lesson as a criterion, made of no held-out session's words; empty for the study
 *     of tasks that bring their own criteria
 * @param procedure whether the lesson is a procedure for a skill, and not a standing correction
 * @param quotes every time the user said it, for the report
 * @param skillHint the user's own skill that this study is about, or empty text
 * @param train most telling first
 * @param heldOut chosen before any score is known, and never two near-duplicates
 * @param test scored for the report only
 * @param draft the candidate, if the lesson is already well worded; else reflection writes one
 */
public record Study(
    String id,
    String lesson,
    boolean procedure,
    List<Quote> quotes,
    String skillHint,
    List<Task> train,
    List<HeldOut> heldOut,
    List<Task> test,
    List<Patch> draft) {
  /** The id of the one study of bare thumbs-downs. */
  public static final String THUMBS_DOWN = "thumbs-down";

  /** A rule from bare thumbs-downs stands for a lesson of its own, by which it is forgotten. */
  public static String thumbsDownLesson(Patch rule) {
    return THUMBS_DOWN + "/" + rule.id();
  }

  /** A task that reflection has never seen, and why it counts as evidence. */
  public record HeldOut(Task task, Role role) {}

  /** The kinds of evidence that a report tells apart. */
  public enum Role {
    /** The user corrected this very request, or it has a criterion of its own. */
    DIRECT,
    /** Nobody corrected it, but the lesson's criterion applies to it. */
    APPLIES,
    /** The lesson has nothing to do with it, so it checks for harm. */
    UNRELATED
  }

  /** Returns the held-out and test tasks. */
  public List<Task> unseen() {
    return Stream.concat(heldOut.stream().map(HeldOut::task), test.stream()).toList();
  }

  /** Returns how many held-out tasks could show a gain. */
  public int aimedAt() {
    return (int) heldOut.stream().filter(held -> held.role() != Role.UNRELATED).count();
  }

  public Study training(List<Task> other) {
    return new Study(id, lesson, procedure, quotes, skillHint, other, heldOut, test, draft);
  }

  public Study withoutEvidence() {
    return new Study(id, lesson, procedure, quotes, skillHint, train, List.of(), List.of(), draft);
  }
}
